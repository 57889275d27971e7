import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ascsim

ROOT = Path(__file__).parents[2]

KERNEL_HEADER = """\
#pragma once
#include "kernel_operator.h"
namespace space {
template <class T, int kFactor = (2 > 1)>
__global__ __mix__(0, 1) void scale(__gm__ T* x,
                                    int count) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(x);
  AscendC::LocalTensor<T> local(AscendC::TPosition::VECIN, 0, 8);
  AscendC::DataCopy(local, tensor, count);  // 把数据搬入
  AscendC::PipeBarrier<PIPE_ALL>();
  AscendC::Adds(local, local, T(kFactor * STEP), count);
  AscendC::PipeBarrier<PIPE_ALL>();
  AscendC::DataCopy(tensor, local, count);
}
}
"""

PROGRAM = """\
#include <vector>
#include "acl/acl.h"
#include "scale.h"
#include "tikicpulib.h"
#include "tiling/tiling_api.h"
#define LAUNCH(kernel, ...) kernel<<<1, nullptr, stream>>>(__VA_ARGS__)
int count_from(const char* text);
int main(int, char** argv) {
  aclrtStream stream;
  aclrtCreateStream(&stream);
  float* x;
  aclrtMalloc((void**)&x, 32, ACL_MEM_MALLOC_HUGE_FIRST);
  const char* text = "k<<<1>>>() " R"x(__global__ ")x";  // k<<<2
  if (1'000 > '\\'') ::space::scale<float, (8 >> 1)> /* >>> */ <<<
      std::vector<std::vector<int>>(1).size(), 0, stream>>>(x, 8);
  LAUNCH(space::scale, x, 8);
  ICPU_RUN_KF(space::scale, 1, x, count_from(argv[1]));
  float first;
  aclrtMemcpy(&first, 4, x, 4, ACL_MEMCPY_DEVICE_TO_HOST);
  uint32_t most, least;
  AscendC::GetCumSumMaxMinTmpSize(ge::Shape({20, 16}), 2, true, false, most, least);
  const uint32_t cores = platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAiv();
  printf("%s %g line %d, %u cores, %u..%u\\n", text, first, __builtin_LINE(), cores, least, most);
  return aclrtMemcpy(x, 96, x, 96, ACL_MEMCPY_DEVICE_TO_DEVICE) == ACL_SUCCESS ? 0 : 3;
}
"""


@pytest.fixture
def project(tmp_path):
    """With a byte order mark, CRLF, Chinese comments and spaces in its paths."""
    folder = tmp_path / "my kernels"
    (folder / "the headers").mkdir(parents=True)
    files = {
        "the headers/scale.h": KERNEL_HEADER,
        "main.asc": PROGRAM,
        "count.cpp": "#include <stdlib.h>\nint count_from(const char* text) { return atoi(text); }\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    return folder


def test_run_builds_and_runs_a_program(command, compiler, project):
    line = ["run", project / "main.asc", project / "count.cpp", "-I", project / "the headers", "-DSTEP=10", "-O0"]
    line += ["--platform", "Ascend910B3"]
    done = command(*line, "--trace", "trace.txt", "--", "8")
    assert done.stdout == 'k<<<1>>>() __global__ " 60 line 23, 40 cores, 1536..3072\n'
    assert "main.asc:24: warning: aclrtMemcpy does nothing, since its destination has 96 bytes" in done.stderr
    assert done.returncode == 3
    assert (project.parent / "trace.txt").read_text().count("add dst=UB+0") == 3

    done = command(*line, "--", "24")  # Past the 32 bytes of padding, too.
    assert "scale.h:10: error[gm-out-of-bounds]: DataCopy: it reads bytes 0 to 95 of `x`, which has 32" in done.stderr
    assert "把数据搬入" in done.stderr
    assert done.returncode == 1


def test_run_takes_a_script(command, tmp_path):
    script = "import sys, ascsim._engine as e; print(e.current_chip_name(), sys.argv[1:]); sys.exit(4)"
    (tmp_path / "script.py").write_text(script)
    done = command("run", "script.py", "--platform", "Ascend910B4", "--", "-x", "--")
    assert (done.returncode, done.stdout) == (4, "Ascend910B4 ['-x', '--']\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "missing.asc"], "missing.asc: error: there is no such file"),
        (["run", "missing.py"], "there is no file missing.py"),
        (["profile", "missing.py"], "there is no file missing.py"),
        (["profile", "a.py", "-o", f"{__file__}/out"], "test_driver.py is not a folder"),
        (["emit", __file__, "-o", __file__], "test_driver.py is not a folder"),
        (["run", "a.py", "--trace", "missing/trace.txt"], "there is no folder missing"),
        (["run", "a.py", "--json", "."], ". is not a file"),
        (["run", ROOT / "tests/ascendc/kernels/cores.asc", "-O0"], "cores.asc: error: the program has no `main`"),
        (["run", "a.asc", "-O", "12"], "invalid choice"),
        ([], "List the chips"),
        (["run", "a.asc", "--platform", "Ascend1"], "unknown platform 'Ascend1'"),
        (["cc", "--npu-arch=dav-2002", "a.asc"], "use dav-2201 or dav-3510"),
        (["cc", "-c"], "no input files"),
        (["run", "--cce-auto-sync=off", __file__], "are for sources that this command builds"),
        (["platforms", "--", "Ascend910B4"], "takes nothing after --"),
    ],
)
def test_a_wrong_command_says_why(command, words, message, tmp_path):
    done = command(*words)
    assert done.returncode != 0
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_one_folder_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError, match=r"list of folders, such as \['headers'\]"):
        ascsim.load("a.asc", include_dirs="headers")


def test_the_version(command):
    assert command("--version").stdout == f"ascsim {ascsim.__version__}\n"


def test_platforms_marks_the_current_chip(command):
    rows = [line.split() for line in command("platforms", ASCSIM_PLATFORM="Ascend910B3").stdout.splitlines()]
    assert [row[:5] for row in rows if row[0] == "*"] == [["*", "Ascend910B3", "dav-2201", "20", "40"]]


def test_a_compile_error_shows_the_users_line(tmp_path):
    (tmp_path / "bad.asc").write_text("__global__ __vector__ void bad(GM_ADDR) {\n\n  AscendC::Nothing nothing;\n}\n")
    with pytest.raises(ascsim.BuildError, match=r"bad\.asc:3:\d+: error"):
        ascsim.load(tmp_path / "bad.asc")


def build_with_cmake(project, folder, *options):
    wrapper = folder / "ascsim"
    wrapper.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m ascsim "$@"\n')
    wrapper.chmod(0o755)
    cmake = shutil.which("cmake", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    options = [f"-DASC_DIR={ROOT / 'cmake'}", f"-DCMAKE_ASC_COMPILER={wrapper}", *options]
    subprocess.run([cmake, "-S", project, "-B", folder / "build", *options], check=True)
    subprocess.run([cmake, "--build", folder / "build", "--parallel", "2"], check=True)


def test_the_examples_build_through_cmake_and_check_themselves(command, tmp_path):
    build_with_cmake(ROOT / "examples/ascendc", tmp_path, "-DCMAKE_ASC_ARCHITECTURES=dav-3510")
    for name in ("add", "cumsum", "matmul", "softmax"):
        environment = os.environ | {"ASCSIM_PLATFORM": ""}
        assert " 0 wrong" in subprocess.check_output(tmp_path / "build" / name, env=environment, text=True)

    assert command("run", "build/add", "--json", "found.json").returncode == 0
    assert json.loads((tmp_path / "found.json").read_text())["launches"] == 1
    assert command("run", "build/softmax").returncode == 0
    assert "add[8] on Ascend950PR_9599" in command("profile", "build/add").stdout
    assert "built for Ascend 950" in command("run", "build/add", "--platform", "Ascend910B1").stderr

    (tmp_path / "start.py").write_text("import subprocess\nsubprocess.run('build/add', check=True)\n")
    assert "add[8] on Ascend950PR_9599" in command("profile", "start.py").stdout
    assert "built for Ascend 950" in command("run", "start.py", "--platform", "Ascend910B1").stderr


@pytest.mark.parametrize("name", ["add", "cumsum", "matmul"])
def test_the_examples_run_on_the_default_chip(command, name):
    done = command("run", ROOT / f"examples/ascendc/{name}.asc")
    assert (done.returncode, "error[" in done.stderr) == (0, False)
    assert " 0 wrong" in done.stdout


def test_cmake_compiles_again_for_another_chip(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.20)
        find_package(ASC REQUIRED)
        project(chips LANGUAGES ASC)
        add_executable(size size.asc)""")
    (tmp_path / "size.asc").write_text("int main() { return ASC_UB_SIZE / 2048; }")
    for arch, kib in [("dav-2201", 192), ("dav-3510", 248)]:
        build_with_cmake(tmp_path, tmp_path, f"-DCMAKE_ASC_ARCHITECTURES={arch}")
        assert subprocess.run(tmp_path / "build/size").returncode == kib // 2


def test_a_cmake_project_may_have_plain_cxx11_and_linker_options(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.20)
        find_package(ASC REQUIRED)
        project(mixed LANGUAGES ASC CXX)
        set(CMAKE_CXX_STANDARD 11)
        add_library(kernels SHARED kernel.asc)
        target_link_options(kernels PRIVATE "LINKER:-z,now")
        add_executable(host host.cpp)
        target_link_libraries(host PRIVATE kernels ascendcl tiling_api)""")
    (tmp_path / "kernel.asc").write_text("""
        __global__ __vector__ void put(int* x) { *x = 7; }
        void start(void* x) { put<<<1>>>(static_cast<int*>(x)); }""")
    (tmp_path / "host.cpp").write_text("""
        #include "acl/acl.h"
        void start(void* x);
        int main() {
          void* x;
          int value;
          aclrtMalloc(&x, 4, ACL_MEM_MALLOC_HUGE_FIRST);
          start(x);
          aclrtMemcpy(&value, 4, x, 4, ACL_MEMCPY_DEVICE_TO_HOST);
          return value;
        }""")
    build_with_cmake(tmp_path, tmp_path)
    assert subprocess.run(tmp_path / "build/host").returncode == 7
