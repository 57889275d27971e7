from hypothesis import given

from generated import cube_kernels, sample, vector_kernels


@sample(150)
@given(vector_kernels())
def test_vector_kernels_match_numpy(case):
    case.check()


@sample(150)
@given(cube_kernels())
def test_cube_and_mixed_kernels_match_numpy(case):
    case.check()
