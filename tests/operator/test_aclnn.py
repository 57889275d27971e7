"""`ascsim build`, and C++ callers of what it writes."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ascsim._build.toolchain import INCLUDE_DIRS, LIBRARY_DIR
from support import SCALE

HERE = Path(__file__).parent
EXPECTED = """\
null 161001
dtype 161002
format 161002
strided 161002
tiling 561002
message kept
key 561003
empty 0
empty_launch 0
used_twice 161002
host 0
host_launch 161002
good 0
destroyed 0
stale 161002
scaled 3 6 9 12
moved 3 6 9 12
workspace 16777280 161002
listed 10 13
kept 5 6
in_place 0 9 -1 9 0 9
count 102
nibbles 161002
far 1
unsupported 561003
dlsym 1
"""


def command(*words):
    return subprocess.run([sys.executable, "-m", "ascsim", *words], capture_output=True, text=True, timeout=600)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """It has been moved since it was built."""
    folder = tmp_path_factory.mktemp("package")
    built = command("build", HERE / "toolbox", "-o", folder / "first")
    assert built.returncode == 0, built.stderr
    assert "a_header_that_ascsim_lacks" in built.stderr
    return Path(shutil.move(folder / "first", folder / "second")) / "op_api"


@pytest.fixture(scope="module")
def caller(package, tmp_path_factory):
    """Runs caller.cpp, built by its own compiler."""
    program = tmp_path_factory.mktemp("caller") / "caller"
    folders = [package / "lib", LIBRARY_DIR]
    flags = ["-std=c++11", "-Wall", "-Werror", f"-I{INCLUDE_DIRS[0]}", f"-I{package}/include"]
    libraries = [*(f"-L{folder}" for folder in folders), "-lcust_opapi", "-lnnopbase", "-lascendcl", "-ldl"]
    variables = os.environ | {"LD_LIBRARY_PATH": os.pathsep.join(map(str, folders))}
    subprocess.run(["c++", *flags, HERE / "caller.cpp", *libraries, "-o", program], check=True, env=variables)
    return lambda *words: subprocess.run([program, *words], capture_output=True, text=True, env=variables, timeout=600)


def test_a_caller_gets_results_and_status_codes(caller):
    # Two at once, as test workers would build the same variants.
    with ThreadPoolExecutor() as pool:
        for done in pool.map(lambda _: caller(), range(2)):
            assert (done.returncode, done.stdout) == (0, EXPECTED), done.stderr
            assert "aclnnScaleAddGetWorkspaceSize fails with 161002: `x` of ScaleAdd cannot be int32" in done.stderr
            assert "error: x has 3 axes" in done.stderr
            assert "cannot move single elements of int4" in done.stderr


def test_any_shapes_strides_dtypes_and_nulls_give_a_status(caller):
    count = 3000 * SCALE
    done = caller(str(count))
    statuses = done.stdout.split()
    assert len(statuses) == count, done.stderr[-2000:]
    # Some calls give `probe` too small a workspace. Its address is then wild, unless an allocation is near.
    crashes = [line for line in done.stderr.splitlines() if "kernel-crash" in line]
    assert [line for line in crashes if "kernel `probe` uses address" not in line] == []
    assert set(statuses) >= {"-1", "0", "161001", "161002", "561002"}


def test_run_installs_a_project_for_a_caller():
    done = command("run", "--op", HERE / "toolbox", HERE / "caller.cpp")
    assert (done.returncode, done.stdout) == (0, EXPECTED), done.stderr


def test_build_replaces_only_its_own_files(package, tmp_path):
    shutil.copytree(package, tmp_path / "op_api")
    assert command("build", HERE / "toolbox", "-o", tmp_path).returncode == 0
    header = tmp_path / "op_api/include/aclnn_probe.h"
    header.write_text(edited := header.read_text() + "// mine\n")
    refused = command("build", HERE / "toolbox", "-o", tmp_path)
    assert (refused.returncode, "would be lost" in refused.stderr, header.read_text()) == (2, True, edited)


def test_under_a_hand_written_layer_the_functions_are_inner_ones(tmp_path):
    assert command("build", HERE / "repository/math/iota", "-o", tmp_path).returncode == 0
    header = (tmp_path / "op_api/include/aclnn_inner_iota.h").read_text()
    assert "aclnnInnerIotaGetWorkspaceSize(\n    const aclIntArray* shape" in header
    assert "aclnnInnerIotaTensorGetWorkspaceSize(\n    const aclTensor* shape" in header


def test_a_project_in_which_nothing_builds_fails(tmp_path):
    failed = command("build", HERE / "repository/math/stores", "-o", tmp_path / "out")
    assert (failed.returncode, "stores_def.cpp:2" in failed.stderr, (tmp_path / "out").exists()) == (1, True, False)
