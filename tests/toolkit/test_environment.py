import shutil

import pytest

from ascsim._build.compiler import Compiler
from ascsim._toolkit.unsupported import unsupported_part
from support import unless_sanitized

KERNELS = """
#include "kernel_operator.h"
namespace shop { struct Plan { int32_t count, step; }; }
#define KERNEL(name) extern "C" __global__ __aicore__ void name(GM_ADDR out, shop::Plan plan, float first)
KERNEL(ramp) {
  AscendC::GlobalTensor<float> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(out));
  for (int i = 0; i < plan.count; ++i) tensor.SetValue(i, first + SCALE * plan.step * i);
}
"""
WORKSPACE_KERNEL = """
#include "kernel_operator.h"
#if __CCE_AICORE__ >= 220
extern "C" __global__ __aicore__ void locate(__gm__ int64_t* out, GM_ADDR workspace, GM_ADDR tiling) {
  *out = workspace - GetSysWorkSpacePtr();
}
#endif
"""
UNSUPPORTED_KERNEL = """
#include "pto/pto-inst.hpp"
extern "C" __global__ __aicore__ void absent(GM_ADDR out) {}
"""
HOST = """
#include <cstdio>
#include <stdexcept>
#include "aclrtlaunch_absent.h"
#include "aclrtlaunch_locate.h"
#include "aclrtlaunch_ramp.h"
namespace shop { struct Plan { int32_t count, step; }; }
int main() {
  void *out, *workspace;
  aclrtMalloc(&out, 64, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc(&workspace, 17 << 20, ACL_MEM_MALLOC_HUGE_FIRST);
  shop::Plan plan{4, 3};
  ACLRT_LAUNCH_KERNEL(ramp)(1, nullptr, out, &plan, 0.5F);
  float last;
  aclrtSynchronizeDevice();
  aclrtMemcpy(&last, 4, static_cast<float*>(out) + 3, 4, ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtlaunch_locate(1, nullptr, out, workspace, nullptr);
  long long offset;
  aclrtSynchronizeDevice();
  aclrtMemcpy(&offset, 8, out, 8, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("last %g, offset %lld\\n", last, offset);
  try {
    aclrtlaunch_absent(1, nullptr, out);
  } catch (const std::runtime_error& error) {
    std::printf("refused: %s\\n", error.what());
  }
}
"""
PROJECT = """
cmake_minimum_required(VERSION 3.20)
project(shop CXX)
set(CMAKE_CXX_STANDARD 11)
set(SOC_VERSION Ascend910B2)
add_compile_options(-DSCALE=100)
include($ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
ascendc_library(plain STATIC kernels.cpp unsupported.cpp)
ascendc_compile_definitions(plain PRIVATE -DSCALE=2)
ascendc_library(with_workspace SHARED workspace.cpp)
ascendc_compile_definitions(with_workspace PRIVATE -DHAVE_WORKSPACE -DHAVE_TILING)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE plain with_workspace ascendcl tiling_api platform)
"""


@pytest.mark.parametrize("program", ["bisheng", "msopgen"])
def test_a_stand_in_says_whose_it_is(shell, program):
    assert "ascsim" in shell(f"{program} --version")


def test_setting_up_twice_changes_nothing(shell):
    first, second = shell(
        'echo "$PATH $PYTHONPATH"; . "$ASCEND_HOME_PATH/set_env.sh"; echo "$PATH $PYTHONPATH"'
    ).splitlines()
    assert first == second


def test_run_gives_its_program_the_toolkit(shell, tmp_path):
    (tmp_path / "where.py").write_text(
        "import os, shutil\nprint(shutil.which('bisheng'), os.environ['ASCEND_OPP_PATH'])"
    )
    output = shell('echo "$ASCEND_HOME_PATH"; PATH=${PATH#*:} ASCEND_OPP_PATH=/else python -m ascsim run where.py')
    home = output.splitlines()[0]
    assert f"{home}/bin/bisheng {home}/opp\n" in output


@unless_sanitized("the linker warns about its run time")
def test_a_c_program_builds_against_the_vendors_paths(shell, tmp_path):
    (tmp_path / "main.c").write_text('#include "acl/acl.h"\nint main(void) { return aclInit(0) + 7; }\n')
    build = 'cc main.c -I"$ASCEND_HOME_PATH/runtime/include" -L"$ASCEND_HOME_PATH/$(arch)-linux/lib64" -lacl_rt -lc_sec'
    assert shell(f"{build}; ./a.out || echo $?") == "7\n"


def test_bisheng_can_be_a_projects_c_compiler(shell, tmp_path):
    # `new` is a keyword of C++, which does not convert from `void*` either.
    (tmp_path / "main.c").write_text(
        '#include "acl/acl.h"\n#include "seven.h"\n'
        "int main(void) { int value = SEVEN; void* new = &value; int* p = new; return aclInit(0) + *p; }\n"
    )
    (tmp_path / "seven.h").write_text("#define SEVEN 7\n")
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\n"
        "set(CMAKE_C_COMPILER $ENV{ASCEND_HOME_PATH}/compiler/ccec_compiler/bin/bisheng)\n"
        "project(plain C)\nadd_executable(plain main.c)\n"
    )
    shell("export CXX=bisheng; cmake -B build -G Ninja -DCMAKE_C_STANDARD=99; cmake --build build")
    assert shell("build/plain || echo $?") == "7\n"
    assert "seven.h" in shell("ninja -C build -t deps")


def test_a_kernel_library_runs_the_kernels_that_compile(shell, tmp_path):
    files = {"kernels.cpp": KERNELS, "workspace.cpp": WORKSPACE_KERNEL, "unsupported.cpp": UNSUPPORTED_KERNEL}
    for name, text in {**files, "host.cpp": HOST, "CMakeLists.txt": PROJECT}.items():
        (tmp_path / name).write_text(text)
    built = shell("cmake -B build -G Ninja; cmake --build build")
    assert "`pto/pto-inst.hpp` is not supported, so absent will fail when called" in built
    output = shell("ascsim run build/host")
    assert f"last 18.5, offset {16 << 20}\n" in output
    assert "refused: the kernel `absent` did not compile: ascsim does not support `pto/pto-inst.hpp`" in output
    assert "0 errors and 0 warnings in 2 launches" in output


def test_a_mistake_in_a_kernel_stops_the_build_of_its_library(shell, tmp_path):
    (tmp_path / "typo.cpp").write_text(WORKSPACE_KERNEL.replace("kernel_operator.h", "kernel_operatr.h"))
    assert "kernel_operatr.h" in shell('ascsim-toolkit kernel "$PWD/typo.cpp" typo.o include', succeeds=False)
    assert not (tmp_path / "typo.o").exists()


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    "code, lacking",
    [
        ("#include <tensor_api/tensor.h>", "tensor_api/tensor.h"),
        ('#include "my_tiling.h"', None),
        ("void f() { AscendC::SetAippFunctions(); }", "SetAippFunctions"),
        ("void f() { AscendC::SetAipFunctions(); }", None),
        ("AscendC::Hccl<0> hccl;", "Hccl"),
        ("void f() { AscendC::Conv3D(); }", "Conv3D"),
        ("complex32 x;", "complex32"),
        ("int x = ; void f() { Gemm(); }", None),
    ],
)
def test_what_ascsim_lacks_is_told_from_a_mistake(compiler, code, lacking):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    has_succeeded, _, messages = Compiler([compiler]).call(
        "-fsyntax-only", "-xc++", "-", given=f"namespace AscendC {{}}\n{code}"
    )
    assert not has_succeeded and unsupported_part(messages) == lacking, messages


@unless_sanitized("the linker warns about its run time")
def test_a_program_may_declare_the_logging_calls_itself(shell, tmp_path):
    (tmp_path / "main.c").write_text(
        "void DlogRecord(int, int, const char*, ...), DlogFlush(void);\n"
        'int main(void) { DlogRecord(63, 1, "quiet"); DlogRecord(63, 3, "rank %d", 5); DlogFlush(); }\n'
    )
    assert shell('cc main.c -L"$ASCEND_HOME_PATH/lib64" -lascendalog; ./a.out') == "[ERROR] rank 5\n"
