"""Whatever the compiler's flags, a build gives its output or a message, and keeps the user's files."""

import os
import random
import re
import shlex
import tempfile
from pathlib import Path

import numpy as np
import pytest

import ascsim
from ascsim import cli
from ascsim._build.flags import Flags
from ascsim._toolkit.__main__ import main as run_stand_in
from support import SCALE

FILES = {
    "k.asc": "__global__ __vector__ void seven(__gm__ int* out) { *out = 7; }\n",
    "main.cpp": "int main() {}\n",
    "plain.c": "int plain;\n",
    "flags.rsp": "-O2 -DA='b c'\n",
    "open.rsp": "-DA='b\n",
    "loop.rsp": "@./loop.rsp\n",
}
OURS = """-c -dc -E -fsyntax-only -lib -shared -M -MM -MD -MMD -MP -MF -MT -MQ -o -x -I -D -U -L -l -include -imacros -z
    -isystem -Xlinker -Xclang -Xpreprocessor -mllvm --param --sysroot -Xhost-start -Xhost-end -Xaicore-start -Wl, -Wp,
    -Wp,-MD, -s -S -P - -- @ -std= --npu-arch= --npu-soc= --cce-aicore-arch= --cce-auto-sync= --cce- --run-mode=
    --enable-simt"""
# Each makes the C++ compiler write something else, or nothing.
THE_COMPILERS = """-### --help --version -v -dumpversion -print-search-dirs -dM -dD -C -H -fdirectives-only -emit-llvm
    -save-temps -flto -m32 -static -nostdinc -nostdlib -r -fno-pic -fno-exceptions -fno-rtti -fcommon -gsplit-dwarf -gz
    -g3 -O3 -Os -Ofast -O0 -masm=intel -mcmodel=large -fno-plt -fsanitize=undefined -fno-sanitize=all --coverage -Werror
    -std=c++98 -std=c11 -ansi -fshort-enums -fpack-struct -fno-inline -fvisibility=hidden -Wp,-P -Wp,-dM -Wa,--version
    -Wl,--version -Wl,--gc-sections -fdiagnostics-color -fno-asynchronous-unwind-tables --precompile -analyze"""
VALUES = [
    *("", ".", "none", "asc", "c++", "off", "cpu", "dav-", "dav-2201", "dav-c220-cube", "dav-3510", "Ascend910B1"),
    *("out", "out.o", "no/folder", "link", "A=(", "x" * 300, " ", "\n", "核", "\udcff", "\0", *FILES),
]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    for name, text in FILES.items():
        Path(name).write_text(text)
    os.symlink("link", "link")


def wild_words(rng, most):
    words = []
    for _ in range(rng.randint(1, most)):
        flag, value = rng.choice(OURS.split()), rng.choice(VALUES)
        words += rng.choice(
            [[flag], [flag + value], [flag, value], [value], *[[rng.choice(THE_COMPILERS.split())]] * 2]
        )
    return words


def is_helpful(message):
    """It must not be a complaint of the system about one of our own files."""
    return message.strip() and not re.search(r"Errno.*/(cache|tmp\w{8})/", message)


def test_wild_words_are_read_or_refused():
    refused = 0
    for seed in range(count := 3000 * SCALE):
        words = wild_words(random.Random(seed), 6)
        try:
            hash(Flags(words).variant("2201"))
        except (ValueError, OSError) as error:
            assert str(error), words
            refused += 1
    assert 0.05 * count < refused < 0.95 * count


def test_legal_flags_mean_the_same_in_any_order_and_spelling():
    for seed in range(300 * SCALE):
        rng = random.Random(seed)
        macro, folder, output = (rng.choice(["a", "b c", "-c", "it's", "核", "\\"]) for _ in range(3))
        syncs, arch = rng.random() < 0.5, rng.choice(["2201", "3510"])
        groups = [rng.choice([[name + value], [name, value]]) for name, value in [("-D", macro), ("-o", output)]]
        groups += [["-Xhost-start", "-I", folder, "-Xhost-end"], ["k.asc"], ["-lascendcl"], ["-mllvm", "-o"], ["-lm"]]
        groups += [[f"--cce-auto-sync={'on' if syncs else 'off'}"], [f"--npu-arch=dav-{arch}"], ["-c"]]
        words = [word for group in rng.sample(groups, len(groups)) for word in group]
        first, end = sorted(rng.choices(range(len(words) + 1), k=2))
        Path("some.rsp").write_text(shlex.join(words[first:end]), "utf-8")
        flags = Flags([*words[:first], "@some.rsp", *words[end:]])
        variant = flags.variant("none")
        assert (flags.action, flags.output, set(flags.inputs)) == ("compile", Path(output), {Path("k.asc"), "-lm"})
        assert (variant.npu_arch, variant.auto_sync, variant.preprocessor_flags) == (arch, syncs, (f"-D{macro}",))
        assert (variant.flags, variant.host_flags) == ((), (f"-I{Path(folder).absolute()}",)), words


def test_a_command_ends_with_its_output_or_a_message(capfd):
    statuses = set()
    for seed in range(40 * SCALE):
        rng = random.Random(seed)
        start = rng.choice([["main.cpp"], ["plain.c", "main.cpp"], ["-c", "plain.c"], ["-c", "main.cpp"]])
        words = [*(["-c", "k.asc"] if seed % 20 == 0 else start), *wild_words(rng, 2)]
        status = cli.main(["cc", *words]) if seed % 2 else run_stand_in("bisheng", *words)
        assert status in (0, 1, 2) and (status == 0 or is_helpful(capfd.readouterr().err)), words
        assert {name: Path(name).read_text() for name in FILES} == FILES, words
        made = [path for path in Path().iterdir() if path.name not in {*FILES, "link"}]
        assert status != 0 or made or Flags(words).action in ("preprocess", "list", "check"), words
        for path in made:
            path.unlink()
        capfd.readouterr()
        statuses.add(status)
    assert statuses == {0, 1, 2}


def test_a_kernel_that_loads_is_right(on_950):
    for seed in range(4 * SCALE):
        words = wild_words(random.Random(seed), 2)
        try:
            module = ascsim.load("k.asc", flags=words)
        except (ascsim.BuildError, ValueError, OSError) as error:
            assert is_helpful(str(error)), words
            continue
        out = np.zeros(1, np.int32)
        module.seven[(1, 1) if "--enable-simt" in words else 1](out)
        assert out[0] == 7, words


@pytest.mark.parametrize("flag", [["-o"], ["-MD", "-MF"], ["-M", "-MF"], ["-E", "-o"]], ids=" ".join)
def test_any_name_of_an_output(flag):
    for name in VALUES:
        assert cli.main(["cc", "-c", "plain.c", *flag, name]) in (0, 2), name
        assert {name: Path(name).read_text() for name in FILES} == FILES, name


def test_flags_that_change_what_the_compiler_writes():
    ascsim.load("k.asc", flags=["-dM", "-Wp,-P", "-Xpreprocessor", "-dD", "-C"]).seven[1](out := np.zeros(1, np.int32))
    assert out[0] == 7
    assert Flags(["-dM", "-E"]).variant("2201").flags == ("-dM",)
    for flag in ("--help", "-Wl,--version"):
        with pytest.raises(ascsim.BuildError, match="gave no output"):
            ascsim.load("k.asc", flags=[flag])
    with pytest.raises(ValueError, match="-fpack-struct=2 is not supported"):
        Flags(["-fpack-struct=2"])
