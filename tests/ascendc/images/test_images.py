"""The host, cube and vector images of a source."""

import numpy as np
import pytest

import ascsim


@pytest.mark.parametrize(
    ("kernel", "key", "expected"),
    [
        ("only_scalars", 0, [0, 1]),
        ("lookalike", 0, [0, 1]),
        ("only_cube", 0, [1, 0]),
        ("both", 0, [1, 2]),
        ("split_with_a_copy", 0, [1, 2]),
        ("cube_in_another_file", 0, [1, 0]),
        ("marked", 0, [1, 1]),
        ("marked_by_key", 0, [0, 1]),
        ("marked_by_key", 7, [1, 2]),
    ],
)
def test_a_kernel_starts_the_cores_of_its_mark_or_of_its_calls(cores, kernel, key, expected):
    counts = np.zeros(16, np.int32)
    getattr(cores, kernel)[1](counts, tiling_key=key)
    assert counts[:2].tolist() == expected


def test_each_image_has_its_own_macros_and_functions(cores):
    seen = np.zeros((2, 32), np.int32)
    cores.see[1](seen)
    assert seen[:, :2].tolist() == [[1220, 1], [22201, 2]]


def test_images_share_variables_and_initialisers_run_once(cores):
    seen = np.zeros(3, np.int32)
    for launches in (1, 2):
        cores.read_variables[1](seen)
        assert seen.tolist() == [1, 3, launches]


def test_each_core_has_its_own_block_local_variables(cores):
    for _ in range(2):
        seen = np.zeros((8, 32), np.int32)
        cores.keep_block_local[8](seen)
        assert seen[:, 0].tolist() == list(range(5, 13))


def test_a_kernel_may_have_the_name_of_a_c_function(cores):
    x = np.ones(1, np.float32)
    cores.exp[1](x)
    assert x[0] == pytest.approx(np.e)


def test_a_static_template_with_a_pack_and_an_unnamed_parameter(cores):
    total = np.zeros(1, np.float32)
    cores.sum[1](total, 0, 1.5, 2.0)
    assert total[0] == 3.5


PROGRAM = """
#include <stdio.h>
static int scale;
#include "acl/acl.h"
#include "base/dtype.h"

template <int kCore> __global__ __vector__ void put(int* x, Dtype value) { *x = value * scale; }
__global__ __vector__ void first(int* x) { *x += 1; }
__global__ __vector__ void second(int* x) { *x += 10; }

int main(int count, char**) {
  int* x;
  int value = 0;
  aclrtMalloc((void**)&x, 4, ACL_MEM_MALLOC_HUGE_FIRST);
  scale = 100;
  put<0><<<1>>>(x, {2});
  first<<<1>>>(x);
  second<<<1>>>(x);
#if defined(__NPU_ARCH__) || defined(__CCE_AICORE__) || defined(__DAV_VEC__)
  second<<<1>>>(x);
#endif
  aclrtMemcpy(&value, 4, x, 4, ACL_MEMCPY_DEVICE_TO_HOST);
  printf("%d\\n", value);
  if (count > 1) put<g_coreType + 1><<<1>>>(x, 0);
  if (count > 1) first(x);
}
"""


def test_a_program_with_its_own_base_folder_whose_host_sees_no_device_macro(command, compiler, tmp_path):
    (tmp_path / "base").mkdir()
    (tmp_path / "base/dtype.h").write_text("typedef int Dtype;\n")
    (tmp_path / "main.asc").write_text(PROGRAM)
    line = ["run", "--no-check", "-O2", "-I", ".", "main.asc"]
    done = command(*line)
    assert (done.returncode, done.stdout) == (0, "211\n"), done.stderr
    done = command(*line, "--", "wrong")
    assert done.returncode == 1
    assert "main.asc:24: error[launch-invalid]: the host's `put` is in no device image" in done.stderr
    assert "`first` is a kernel, and the host must launch it" in done.stderr


@pytest.mark.parametrize("host_calls", [False, True])
def test_device_functions_need_not_compile_for_the_host_but_it_may_call_them(command, compiler, tmp_path, host_calls):
    (tmp_path / "main.asc").write_text(f"""
        struct Op {{
          __aicore__ Op() : a{{1}}, b{{2}} {{
        #if __NPU_ARCH__ == 2201 || {int(host_calls)}
            int only_on_a2 = 4;
        #endif
            b += only_on_a2;
          }}
          int a, b;
        }};
        #if __NPU_ARCH__ != 2201 && {int(not host_calls)}
        __simd_vf__ inline void for_the_950(__ubuf__ float* x) {{ AscendC::Reg::MaskReg mask; }}
        #endif
        __aicore__ inline int total() {{ return Op().a + Op().b; }}
        __global__ __vector__ void k() {{ if (total() != 7) __builtin_trap(); }}
        int main() {{ k<<<1>>>(); return {"total()" if host_calls else 7}; }}""")
    done = command("run", "main.asc")
    assert done.returncode == 7 and "error[" not in done.stderr, done.stderr


def test_each_side_calls_its_own_of_two_functions_with_one_signature(command, compiler, tmp_path):
    (tmp_path / "main.asc").write_text("""
        __aicore__ inline int first(int a, const char* b) { return 1; }
        int first(int x, const char *y) { return 2; }
        static int second(long n = 0) { return 10; }
        int between() { return second(); }
        __aicore__ inline int second(long count = 0) { return 20; }
        __global__ __vector__ void k() { if (first(0, "") + second() != 21) __builtin_trap(); }
        int main() { k<<<1>>>(); return first(0, "") + second() + between(); }""")
    done = command("run", "main.asc")
    assert done.returncode == 22 and "error[" not in done.stderr, done.stderr


def test_a_variable_that_no_image_would_initialise_is_refused(tmp_path):
    (tmp_path / "k.asc").write_text("""
        #include <stdlib.h>
        #ifdef __DAV_VEC__
        static const int kSize = rand();
        #endif
        __global__ __vector__ void k(int* x) { *x = kSize; }""")
    with pytest.raises(ascsim.BuildError, match=r"kSize.*not a constant"):
        ascsim.load(tmp_path / "k.asc")


@pytest.mark.parametrize("side", ["{}", "-Xaicore-start {} -Xaicore-end"])
def test_the_flags_can_name_the_core_and_split_the_workspace(tmp_path, side):
    (tmp_path / "k.cpp").write_text("""
        __global__ void k(int64_t* seen, GM_ADDR workspace, GM_ADDR) {
          seen[0] = g_coreType;
          seen[1] = workspace - ascsim::ascendc::modes().system_workspace;
        }""")
    flags = ["--cce-aicore-arch=dav-c220-cube", *side.format("-DHAVE_WORKSPACE -DHAVE_TILING").split()]
    seen = np.zeros(2, np.int64)
    ascsim.load(tmp_path / "k.cpp", flags=flags).k[1](seen, np.zeros(8, np.uint8), None)
    assert seen.tolist() == [1, 16 << 20]


def test_a_class_with_only_a_default_constructor_is_an_aggregate_as_in_cpp17(compiler, tmp_path):
    (source := tmp_path / "k.asc").write_text("""
#include <type_traits>
struct Pair {
  __aicore__ inline Pair() = default;
  ~Pair() = default;
  int first = 1, second;
};
struct Made {
  Made() = default;
  Made(int) {}
};
class Hidden {
  Hidden() = default;
};
static_assert(std::is_default_constructible_v<Made> && !std::is_default_constructible_v<Hidden>);
__global__ __vector__ void put(int* x) {
  struct Local {
    Local() = default;
    Pair pair;
  } local;
  local = {{3, 4}};
  *x = 100 * Pair{}.first + 10 * local.pair.first + local.pair.second;
}
""")
    x = np.zeros(1, np.int32)
    ascsim.load(source).put[1](x)
    assert x[0] == 134


def test_two_sources_may_each_have_a_local_array_of_one_name(tmp_path):
    for name, count in [("small", 8), ("large", 1024)]:
        (tmp_path / f"{name}.asc").write_text(f"""
            #include "kernel_operator.h"
            static __ubuf__ int tile[{count}];
            __global__ __vector__ void {name}(int* x) {{ __ubuf__ int next[8]; *x = next - tile; }}""")
    kernels = ascsim.load(tmp_path / "small.asc", tmp_path / "large.asc", flags=["-O0"])
    x = np.zeros(2, np.int32)
    kernels.small[1](x[:1])
    kernels.large[1](x[1:])
    assert x.tolist() == [8, 1024]


def test_a_member_hides_a_local_array_of_its_name(tmp_path):
    (tmp_path / "hides.asc").write_text("""
        #include "kernel_operator.h"
        __ubuf__ int tile[8];
        template <class T> struct Holder {
          T tile[1] = {1};
          __aicore__ T inside() { return tile[0]; }
          __aicore__ T outside();
        };
        template <class T> __aicore__ T Holder<T>::outside() { return tile[0]; }
        template <class T> __aicore__ T plain() { return tile[0]; }
        __global__ __vector__ void read_all(int* x) {
          tile[0] = 2;
          *x = 100 * Holder<int>().inside() + 10 * Holder<int>().outside() + plain<int>();
        }""")
    ascsim.load(tmp_path / "hides.asc").read_all[1](x := np.zeros(1, np.int32))
    assert x[0] == 112


def test_images_share_static_pointers_and_lists_of_variables(command, compiler, tmp_path):
    (tmp_path / "main.asc").write_text("""
        static int first, second;
        static int* chosen;
        __global__ __vector__ void k() { if (first + second != 3 || chosen == nullptr) __builtin_trap(); }
        int main() { first = 1, second = 2, chosen = &first; k<<<1>>>(); }""")
    done = command("run", "main.asc")
    assert done.returncode == 0, done.stderr
