"""Flags, outputs, and sources as users save them."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import ascsim
from ascsim import _engine
from ascsim._build.flags import Flags
from ascsim._build.variant import Variant
from ascsim._toolkit.home import toolkit_home
from ascsim.cli import main

KERNEL = "// 求和\n__global__ __vector__ void put(int* x) { *x = 8 / *x; }  // 除法\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--cce-auto-sync=off", {"auto_sync": False}),
        ("--cce-auto-sync=false --cce-auto-sync", {}),
        ("--npu-soc=Ascend950PR_9599", {"npu_arch": "3510"}),
        ("--npu-arch=dav-2201 --npu-soc=Ascend950PR_9599", {}),
        ("--cce-aicore-arch=dav-c310-vec", {"npu_arch": "3510", "default_cores": (0, 1)}),
        ("-mllvm -cce-aicore-record-overflow=true --cce-res-usage -x asc -lascendcl", {}),
        ("-Xhost-start -D A -Xhost-end -Wall", {"host_flags": ("-DA",), "flags": ("-Wall",)}),
    ],
)
def test_the_vendors_flags(words, expected, capsys):
    flags = Flags(words.split())
    assert flags.variant("2201") == Variant("2201")._replace(**expected)
    assert (flags.inputs, capsys.readouterr().err) == ([], "")


def test_a_program_is_never_stripped_of_its_lines():
    flags = Flags(["-s", "-Wl,-s", "-Xlinker", "--strip-debug", "-Wl,-z,now,--strip-all", "-Xlinker", "-x"])
    assert flags.inputs == ["-Wl,-z,now", "-Xlinker", "-x"]


def test_a_flag_that_is_not_followed_is_not_dropped_in_silence(capsys):
    Flags(["--cce-new-rounding"])
    assert "--cce-new-rounding is not supported" in capsys.readouterr().err
    with pytest.raises(ValueError, match="=on or"):
        Flags(["--cce-auto-sync=of"])
    with pytest.raises(ValueError, match="ask for dav-3510, but the chip"):
        ascsim.load("k.asc", flags=["--npu-arch=dav-3510"])


@pytest.mark.parametrize(
    ("words", "path", "start", "has_system"),
    [
        ("-MMD -c -o out/a.o", "out/a.d", "out/a.o: a.cpp", False),
        ("-MD -MP -c", "a.d", "a.o: a.cpp", True),
        ("-MD -MQ a$.o -MT b -MF out/a.o.d -c -o out/a.o", "out/a.o.d", "a$$.o b: a.cpp", True),
        ("-MMD -o out/program", "out/program.d", "out/program: a.cpp", False),
        ("-MM -MF list", "list", "a.o: a.cpp", False),
    ],
)
def test_dependency_files(words, path, start, has_system):
    os.mkdir("out")
    Path("my size.h").write_text("#include <stddef.h>\n")
    Path("a.cpp").write_text('#include "my size.h"\nint main() {}\n')
    for _ in range(2):
        assert main(["cc", *words.split(), "a.cpp"]) == 0
    rule = Path(path).read_text()
    assert rule.startswith(start)
    assert ("my\\ size.h" in rule, "stddef.h" in rule, "size.h:\n" in rule) == (True, has_system, "-MP" in words)


def test_a_header_that_only_one_image_reads_is_a_dependency(capfd):
    Path("cube.h").touch()
    Path("A.ASC").write_text('#ifdef __DAV_CUBE__\n#include "cube.h"\n#endif\n')
    assert main(["cc", "-MM", "A.ASC"]) == 0
    assert "cube.h" in capfd.readouterr().out


@pytest.mark.parametrize("words", ["-o a.cpp", "-c -o a.h", "-c -MD -MF a.h", "-o b.o b.o", "-E -o a.h"])
def test_no_output_replaces_an_input(words, capsys):
    files = {"a.cpp": b'#include "a.h"\n', "a.h": b"int main() {}\n", "b.o": b"\x7fELF"}
    for name, content in files.items():
        Path(name).write_bytes(content)
    assert main(["cc", "a.cpp", *words.split()]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert {name: Path(name).read_bytes() for name in files} == files


def test_a_static_library_and_a_program_that_names_the_version_of_our_headers():
    Path("k.txt").write_text("__global__ void k() {}\nint start() { k<<<1>>>(); return 5; }\n")
    Path("main.cpp").write_text("struct half {};\nint start();\nint main() { return start(); }\n")
    assert main(["cc", "-lib", "-x", "asc", "k.txt", "-o", "libk.a"]) == 0
    assert main(["cc", "main.cpp", "-L.", "-lk", "-o", "program"]) == 0
    assert subprocess.run("./program").returncode == 5

    symbol = _engine.version_symbol().encode()
    Path("program").write_bytes(Path("program").read_bytes().replace(symbol, symbol[:-1] + b"x"))
    assert b"rebuild" in subprocess.run("./program", capture_output=True).stderr


@pytest.mark.parametrize("way", ["flag", "CPATH"])
def test_a_project_may_name_the_toolkits_include_folder(compiler, way, monkeypatch):
    folder = toolkit_home() / "include"
    if way == "CPATH":
        monkeypatch.setenv("CPATH", str(folder))
    Path("k.asc").write_text("__global__ __vector__ void put(int* x) { *x = g_coreType; }")
    x = np.zeros(1, np.int32)
    ascsim.load("k.asc", include_dirs=[folder] if way == "flag" else []).put[1](x)
    assert x[0] == 2


def test_a_gbk_source_in_a_gbk_folder(compiler):
    source = Path(os.fsdecode('算子 "1"'.encode("gbk")), "K.ASC")
    source.parent.mkdir()
    (source.parent / "put.h").write_text(KERNEL, encoding="gbk", newline="\r\n")
    source.write_text('#include "put.h"\n', encoding="utf-8-sig")
    x = np.array([16], np.int32)
    ascsim.load(source).put[1](x)
    with pytest.raises(ascsim.DeviceError, match=r"put\.h:2: error\[kernel-crash\]"):
        ascsim.load(source).put[1](x)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("wide", ["k.cpp", "wide.h"])
def test_utf16_gets_one_message(compiler, wide, encoding):
    Path("k.cpp").write_text('#include "wide.h"\n')
    Path(wide).write_text("int x;\n", encoding=encoding)
    with pytest.raises(ascsim.BuildError, match=rf"^\S*{wide}: error: the file is in UTF-16; save it as UTF-8$"):
        ascsim.load("k.cpp")


@pytest.mark.parametrize("directive", ["error", "warning"])
def test_escape_codes_in_a_source_do_not_reach_the_terminal(compiler, directive, capsys):
    Path("a.cpp").write_text(f"#{directive} \x1b[2J\n")
    main(["cc", "-c", "a.cpp"])
    shown = capsys.readouterr().err
    assert "[2J" in shown and "\x1b" not in shown


def test_gcc_says_when_the_code_needs_clang(monkeypatch, capsys):
    monkeypatch.setenv("ASCSIM_CXX", "g++")
    Path("a.cpp").write_text("struct A { template <int> void f(); template <> void f<1>() {} };\n")
    assert main(["cc", "-c", "a.cpp"]) == 1
    assert "install clang" in capsys.readouterr().err


def test_gcc_may_have_its_c_library_in_any_folder(monkeypatch):
    """Cross compilers and those of conda do."""
    Path("libc").mkdir()
    Path("libc/stdc-predef.h").write_text("#include_next <stdc-predef.h>\n")
    Path("a.asc").write_text(KERNEL, "utf-8")
    monkeypatch.setenv("ASCSIM_CXX", f"g++ -isystem {Path('libc').absolute()}")
    put, x = ascsim.load("a.asc").put, np.array([2], np.int32)
    put[1](x)
    assert x[0] == 4


def test_headers_are_precompiled_by_a_clang_that_has_flags_for_the_linker(monkeypatch, tmp_path):
    """That of conda has some in its configuration."""
    monkeypatch.setenv("ASCSIM_CXX", "clang++ -Wl,--as-needed -Wno-unused-command-line-argument")
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path / "cache"))
    for name in ("a.asc", "b.asc"):
        Path(name).write_text(KERNEL, "utf-8")
        assert ascsim.load(name).put
    assert list(tmp_path.glob("cache/*.pch"))
