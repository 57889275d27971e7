"""The cache of `run` and `load` never gives stale code. Most sources here are plain C++, which is quick."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import ascsim
from ascsim._build.products import build_program


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch, private_cache):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path / "cache"))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def status(*flags):
    return subprocess.run(build_program([Path("main.cpp")], flags, "2201")).returncode


def use_compiler(monkeypatch, *flags):
    write("compiler", f'#!/bin/sh\necho >> calls\nexec c++ {" ".join(flags)} "$@"\n')
    os.chmod("compiler", 0o755)
    monkeypatch.setenv("ASCSIM_CXX", "./compiler")


def test_it_follows_content_and_builds_once(monkeypatch):
    use_compiler(monkeypatch)
    write("value.h", "#define VALUE 1\n")
    write("main.cpp", '#include "value.h"\nint main() { return VALUE; }')
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: status(), range(3))) == [1, 1, 1]
    assert Path("calls").read_text() == "\n" * 3  # Preprocess, compile, link.
    os.utime("value.h")
    assert status() == 1
    assert Path("calls").read_text() == "\n" * 3

    for record in Path("cache").glob("*.json"):
        record.write_text('{"vers')
    assert status() == 1
    before = os.stat("value.h")
    write("value.h", "#define VALUE 2\n")
    os.utime("value.h", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert status() == 2


def test_a_new_header_that_shadows_another(compiler, monkeypatch):
    monkeypatch.setenv("CPATH", "variable")
    write("last/a/value.h", "#define VALUE 1\n")
    write("last/b/outer.h", '#include "a/value.h"\n')
    write("main.cpp", "#include <b/outer.h>\n#include <iso646.h>\nint main() { return VALUE; }")
    flags = ["-iquote", "quoted", "-Ifirst", "-isystem", "last"]
    assert status(*flags) == 1
    for value, path in enumerate(["variable/a/value.h", "first/a/value.h", "quoted/a/value.h", "last/b/a/value.h"], 2):
        write(path, f"#define VALUE {value}\n")
        assert status(*flags) == value, path
    write("first/iso646.h", "#undef VALUE\n#define VALUE 9\n")
    assert status(*flags) == 9


@pytest.mark.parametrize("asked", ['"sub/local.h"', "<sub/local.h>", "NAME"])
def test_a_header_that_has_include_asks_for(asked):
    write("main.cpp", f'#define NAME "sub/local.h"\nint main() {{\n#if __has_include({asked})\nreturn 2;\n#endif\n}}')
    assert status("-I.") == 0
    write("sub/local.h", "")
    assert status("-I.") == 2
    os.remove("sub/local.h")
    assert status("-I.") == 0


@pytest.mark.parametrize("flags", [["value.o"], ["-L.", "-lvalue"], ["@words"], ["value.cc"]])
def test_a_changed_file_that_the_flags_name(flags):
    write("main.cpp", "int value();\nint main() { return value(); }")
    write("words", "value.o")
    for value in (1, 2):
        write("value.cc", f"int value() {{ return {value}; }}")
        subprocess.run("c++ -c value.cc && ar rcs libvalue.a value.o", shell=True, check=True)
        assert status(*flags) == value


def test_a_changed_compiler_or_search_path(monkeypatch):
    write("main.cpp", "#include <value.h>\nint main() { return VALUE + EXTRA; }")
    for value, folder in enumerate("ab", 1):
        write(f"{folder}/value.h", f"#define VALUE {value}\n")
    for extra in (10, 20):
        use_compiler(monkeypatch, f"-DEXTRA={extra}")
        for value, folder in enumerate("ab", 1):
            monkeypatch.setenv("CPLUS_INCLUDE_PATH", folder)
            assert status() == extra + value


def test_precompiled_headers_follow_the_macros_before_them(compiler):
    source = "{}#include <assert.h>\n__global__ void k(int* x) {{ assert(++*x); *x += {}; }}"
    for value, start in (10, ""), (20, ""), (30, "#define NDEBUG\n"):
        write("k.asc", source.format(start, value))
        x = np.zeros(1, np.int32)
        ascsim.load("k.asc").k[1](x)
        assert x[0] == value + (not start)
        assert bool(list(Path("cache").glob("*.pch"))) == (value > 10)
