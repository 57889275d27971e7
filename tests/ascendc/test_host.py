import ctypes
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from ascsim import _engine

PROGRAM = Path(__file__).parent / "programs/host.asc"
INCLUDE = Path(__file__).parents[2] / "include"
LIBRARIES = Path(_engine.__file__).parent


@pytest.mark.parametrize("language", [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]], ids=["c99", "c++11"])
def test_a_program_that_its_own_compiler_builds(compiler, language, tmp_path):
    flags = ["-pedantic-errors", "-Wall", "-Wextra", "-Werror", f"-I{INCLUDE}"]
    link = [f"-L{LIBRARIES}", "-lascendcl", f"-Wl,-rpath,{LIBRARIES}", "-o", tmp_path / "plain"]
    subprocess.run([compiler, *language, *flags, PROGRAM.with_name("plain.c"), *link], check=True)
    environment = os.environ | {"ASCSIM_PLATFORM": "Ascend910B3"}
    done = subprocess.run([tmp_path / "plain"], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == [
        "device 1 3 1 1 Ascend910B3 20 40",
        "stale context 107002",
        "rows abcdef",
        "too long 100000",
        "aclrtMemset does nothing, since its destination has 65 bytes from byte 0 of a device allocation of 6 bytes",
        "not on the device 100000",
        "null 100000",
        "not from the host's allocator 100000",
        "not recorded 100000",
        "wait 0",
        "stale stream 107003",
        "tensor 5 15 30 27",
        "buffer 1 16",
    ]
    assert done.stderr.count("warning: acl") == 7


def test_dlsym_finds_every_function_that_the_headers_declare():
    declared = [
        name
        for header in (INCLUDE / "acl").glob("*.h")
        for name in re.findall(r"^ACL_FUNC_VISIBILITY .*?(\w+)\(", header.read_text(), re.MULTILINE)
    ]
    library = ctypes.CDLL(LIBRARIES / "libascendcl.so")
    assert "aclrtMalloc" in declared
    assert [name for name in declared if not hasattr(library, name)] == []


def test_the_hosts_calls(command, compiler):
    done = command("run", PROGRAM, "-O0")
    assert done.stdout.splitlines() == [
        "memory 0 16843009 15360 -2.000000",
        "mistake 100000 100000 0",
        "events 0 1",
        "platform 24 48 196352",
        "norm 2 3 24 20",
        "tiling 240 1",
    ]
    line = next(number for number, text in enumerate(PROGRAM.read_text().splitlines(), 1) if "freed_twice =" in text)
    assert f"host.asc:{line}: warning: aclrtFree is not given a live device allocation" in done.stderr
    assert f"host.asc:{line}: error[gm-out-of-bounds]" in done.stderr
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "ascsim: 1 error and 0 warnings in 1 launch")


def test_the_host_outlives_an_assertion_but_the_program_fails(command, compiler, tmp_path):
    for options in (["--no-check", "--trace", "trace.txt"], ["--json", "found.json"]):
        done = command("run", PROGRAM, "-O0", *options, "--", "assert")
        assert done.stdout.splitlines() == ["assert 507015 1 0 0", "trap 507035"]
        assert done.stderr.count("error[assertion-failed]: `rows < 100` is false") == 1
        assert done.returncode == 1
    assert "launch traps[1]" in (tmp_path / "trace.txt").read_text()
    assert len(json.loads((tmp_path / "found.json").read_text())["findings"]) == 2


def test_a_fault_is_an_error_code_and_the_next_launch_is_right(command, compiler):
    done = command("run", PROGRAM, "-O0", "--no-check", "--", "overrun")
    assert done.stdout.splitlines() == ["copy 507035 507035", "wait 507035 1 0", "again 0 0 7"]
    assert done.stderr.count("error[gm-out-of-bounds]") == 1
    assert done.returncode == 1


def test_a_rounded_last_tile_is_only_a_warning(command, compiler, tmp_path):
    done = command("run", PROGRAM, "-O0", "--json", "found.json", "--", "padding")
    assert (done.stdout.splitlines(), done.returncode) == (["again 0 0 7"], 0)
    (finding,) = json.loads((tmp_path / "found.json").read_text())["findings"]
    assert (finding["code"], finding["severity"]) == ("gm-padding", "warning")
    assert "bytes 0 to 63 of `to`, which has 52 bytes" in finding["message"]


def test_a_kernel_that_is_compiled_while_the_program_runs(command):
    done = command("run", PROGRAM.with_name("run_time.cpp"))
    assert done.stdout.splitlines() == [
        "too early 176006",
        "undefined 176003 1",
        "compiled 0",
        "foreign 207000",
        "result 42",
        "fault 507035",
        "unloaded 100000",
    ], done.stderr
    assert "scale.asc:3: error[gm-out-of-bounds]" in done.stderr
    assert "x[index] *= kFactor + EXTRA" in done.stderr.partition("error[gm-out-of-bounds]")[2]
    assert done.returncode == 1
