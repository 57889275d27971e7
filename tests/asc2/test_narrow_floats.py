"""fp8, hifloat8, fp4 and MX scales in asc2."""

import ml_dtypes
import numpy as np
import pytest
import torch

import asc2
from asc2 import RoundMode
from narrow_floats import CODES, VALUES, encode, pack, random_codes, random_scales, scaled, values_and_ties
from support import apply, assert_equal, assert_gives, bfloat16, refused

E4M3, E5M2 = ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2
FORMATS = {
    "fp8_e4m3fn_t": (asc2.float8_e4m3fn, ["Rint"]),
    "fp8_e5m2_t": (asc2.float8_e5m2, ["Rint"]),
    "hifloat8_t": (asc2.hifloat8, ["Round", "Hybrid"]),
    "fp4x2_e2m1_t": (asc2.float4_e2m1, ["Rint", "Round", "Floor", "Ceil", "Trunc"]),
    "fp4x2_e1m2_t": (asc2.float4_e1m2, ["Rint", "Round", "Floor", "Ceil", "Trunc"]),
}
pytestmark = pytest.mark.usefixtures("on_950")


def as_stored(name, codes):
    return (pack(codes) if name.startswith("fp4") else codes).view(np.int8)


@pytest.mark.parametrize("name", FORMATS)
def test_casts_of_every_value_and_tie(name):
    dtype, modes = FORMATS[name]
    for source in [bfloat16] if dtype.bitwidth == 4 else [np.float32, np.float16]:
        x = values_and_ties(name, source)
        for mode in ["Default", *modes]:
            expected = as_stored(name, encode(name, x, (modes[0] if mode == "Default" else mode).upper()))
            assert_gives(lambda t, mode=mode: t.to(dtype, RoundMode[mode]).view(asc2.int8), x, expected=expected)
    codes = np.resize(CODES[: len(VALUES[name])], 256)
    for wide in (np.float32, np.float16, bfloat16):
        to, expected = getattr(asc2, np.dtype(wide).name), VALUES[name][codes].astype(wide)
        assert_gives(lambda t, to=to: t.view(dtype).to(to), as_stored(name, codes), expected=expected)


def test_an_mx_scale_is_the_exponent_of_a_number():
    scales = CODES.view(ml_dtypes.float8_e8m0fnu)
    assert_gives(lambda t: t.to(asc2.float32), scales, expected=scales.astype(np.float32))
    x = np.float32([0, 2**-130, 2**-126, 0.99999, 1, -1.99999, 3e38, -np.inf, np.nan])
    codes = np.uint8([0, 0, 1, 126, 127, 127, 254, 254, 255]).view(np.int8)
    assert_gives(lambda t: t.to(asc2.float8_e8m0fnu).view(asc2.int8), x, expected=codes)


def test_tiles_are_rearranged_as_any_others():
    x = random_codes("fp8_e4m3fn_t", (32, 64)).view(E4M3)
    assert_gives(lambda t: t.T, x, expected=x.T)
    assert_gives(
        lambda t: asc2.concat(t, asc2.full([32, 64], 1.5, t.dtype)),
        x,
        expected=np.vstack([x, x * 0 + E4M3(1.5)]).astype(E4M3),
    )
    assert_gives(lambda t: t.broadcast_to(3, 64), x[:1], expected=np.repeat(x[:1], 3, 0))
    assert_gives(lambda t: t.get_value(5).to(asc2.float32), x, expected=np.float32(x[0, 5]))


@asc2.jit
def product(a_ptr, b_ptr, c_ptr, m, n, k, transposes: asc2.ConstExpr):
    acc = asc2.zeros_acc([48, 48], asc2.float32)
    for start in asc2.range(0, k, 64):
        if transposes:
            a = asc2.copy_in(asc2.global_tensor(a_ptr, [k, m]), [start, 0], [64, 48]).T
            b = asc2.copy_in(asc2.global_tensor(b_ptr, [n, k]), [0, start], [48, 64]).T
        else:
            a = asc2.copy_in(asc2.global_tensor(a_ptr, [m, k]), [0, start], [48, 64])
            b = asc2.copy_in(asc2.global_tensor(b_ptr, [k, n]), [start, 0], [64, 48])
        asc2.matmul_acc(acc, a, b)
    asc2.copy_out(acc, asc2.global_tensor(c_ptr, [m, n]), [0, 0])


@pytest.mark.parametrize("transposes", [False, True])
def test_the_two_formats_of_fp8_multiply_as_numpy_and_torch_tensors(transposes):
    a, b = random_codes("fp8_e4m3fn_t", (40, 100)), random_codes("fp8_e5m2_t", (100, 44))
    expected = VALUES["fp8_e4m3fn_t"][a] @ VALUES["fp8_e5m2_t"][b]
    a, b = (np.ascontiguousarray(each.T if transposes else each) for each in (a, b))
    in_torch = torch.from_numpy(a).view(torch.float8_e4m3fn), torch.from_numpy(b).view(torch.float8_e5m2)
    for operands in ((a.view(E4M3), b.view(E5M2)), in_torch):
        c = np.zeros((40, 44), np.float32)
        product[1](*operands, c, 40, 44, 100, transposes)
        assert_equal(c, expected)


def test_a_product_of_tiles_that_the_kernel_has_converted():
    a = random_codes("hifloat8_t", (32, 32))
    x = np.float32(VALUES["hifloat8_t"][a])
    expected = encode("fp8_e4m3fn_t", x @ x).view(E4M3)
    assert_gives(lambda t: (t.to(asc2.hifloat8) @ t.to(asc2.hifloat8)).to(asc2.float8_e4m3fn), x, expected=expected)


def test_an_mx_product_in_bfloat16():
    codes, scales = random_codes("fp4x2_e2m1_t", (32, 64)), random_scales(32, 64)

    def square(pairs, exponents):
        blocks = pairs.view(asc2.float4_e2m1).to(asc2.bfloat16).reshape(32, 2, 32)
        values = (blocks * exponents.to(asc2.bfloat16).reshape(32, 2, 1)).reshape(32, 64)
        return (values @ values.T).to(asc2.TensorLocation.UB)

    values = scaled("fp4x2_e2m1_t", codes, scales)
    arguments = pack(codes).view(np.int8), scales.view(ml_dtypes.float8_e8m0fnu)
    assert_gives(square, *arguments, expected=np.float32(values @ values.T))


def test_print_shows_values(capfd):
    @asc2.jit
    def show(tile):
        print(tile.to(asc2.hifloat8), tile.to(asc2.float8_e5m2), tile.to(asc2.bfloat16).to(asc2.float4_e2m1))
        return tile

    apply(show, np.float32([1.3, -20]), like=np.float32([0, 0]))
    assert " ".join(capfd.readouterr().out.split()).endswith("[ 1.25 -20. ] [1.25 -20] [ 1.5 -6. ]")


@pytest.mark.parametrize(
    ("function", "phrase"),
    [
        (lambda t: t.to(asc2.float8_e5m2) + 1, ".to(asc2.float32)"),
        (lambda t: t.to(asc2.float8_e5m2).get_value(0) * 2, ".to(asc2.float32)"),
        (lambda t: t.to(asc2.float8_e4m3fn, RoundMode.Floor), "use Default or Rint"),
        (lambda t: t.to(asc2.float16, RoundMode.Hybrid), "does not apply"),
        (lambda t: t.to(asc2.float4_e2m1), "tile.to(asc2.bfloat16).to(asc2.float4_e2m1)"),
        (lambda t: t.to(asc2.bfloat16).to(asc2.float4_e2m1), ".view(asc2.int8)"),
        (lambda t: t.to(asc2.hifloat8) @ t.to(asc2.float8_e5m2), "the same dtype"),
    ],
)
def test_refusals(function, phrase):
    x = np.ones((32, 32), np.float32)
    with pytest.raises(Exception, match=r"error\[") as caught:
        apply(lambda t: (function(t).ravel(), t)[1], x, like=x)
    assert phrase in str(caught.value)


def test_an_a2_has_none_of_them():
    asc2.set_platform("Model", "Ascend910B1")
    with refused(Exception, "float8_e4m3fn", "Ascend950"):
        product[1](np.zeros(64, E4M3), np.zeros(64, E4M3), np.zeros(64, np.float32), 8, 8, 8, False)


def test_fp4_comes_as_bytes():
    c = np.zeros(64, np.float32)
    with refused(TypeError, "packs two"):
        product[1](np.zeros(64, ml_dtypes.float4_e2m1fn), c, c, 8, 8, 8, False)
    with refused(Exception, "pass it as int8"):
        product[1](torch.zeros(64, dtype=torch.uint8).view(torch.float4_e2m1fn_x2), c, c, 8, 8, 8, False)


def test_a_cast_of_mx_scales_under_mask_uses_every_lane(on_950):
    def there_and_back(x):
        with asc2.mask(count=2):
            return x.to(asc2.float8_e8m0fnu).to(asc2.float32)

    powers = np.exp2(np.arange(64, dtype=np.float32))
    assert_gives(there_and_back, powers, expected=powers)
