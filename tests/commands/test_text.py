"""Paths and sources as users really have them work, and cannot control the terminal."""

import json
import os
from pathlib import Path

import pytest

from ascsim import _engine
from support import unless_sanitized

GBK = os.fsdecode("算子".encode("gbk"))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("核 é 😀\tx\n", "核 é 😀\tx\n"),
        ("\x1b[2J\r\x07\x7f\x9b\u202e", r"\x1b[2J\x0d\x07\x7f\u009b\u202e"),
        # Too short, too long an encoding, a surrogate, and past the last code point.
        (
            os.fsdecode(b"\xe6\xa0 \xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80"),
            r"\xe6\xa0 \xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80",
        ),
    ],
    ids=["plain", "controls", "not UTF-8"],
)
def test_printable(text, shown):
    assert _engine.printable(text) == shown


@unless_sanitized("the linker warns about its run time")
def test_a_path_that_is_not_utf8_works_in_every_tool(command, script):
    Path(GBK).mkdir()
    name = script("", f"{GBK}/{GBK}.PY")
    Path(name).write_text(Path(GBK, "kernels.py").read_text() + "racy()")
    done = command("run", name, "--json", f"{GBK}/found.json", "--trace", f"{GBK}/trace.txt")
    assert r"\xcb\xe3\xd7\xd3.PY:6: error[cross-core-race]" in done.stderr
    assert "    6 |     asc2.copy_out(" in done.stderr
    assert Path(json.loads(Path(GBK, "found.json").read_text("utf-8"))["findings"][0]["file"]).samefile(name)
    assert r"\xd3.PY:6" in Path(GBK, "trace.txt").read_text("utf-8")

    done = command("profile", name, "-o", f"{GBK}/profile", "--no-check")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, r"report: \xcb\xe3\xd7\xd3/profile/report.html")
    for file in ("report.html", "trace.json"):
        assert "asc2.copy_out(" in Path(GBK, "profile", file).read_text("utf-8")

    done = command("emit", name, "-o", f"{GBK}/out", "--no-check")
    assert (done.returncode, done.stdout) == (0, "wrote \\xcb\\xe3\\xd7\\xd3/out/number.asc\n"), done.stderr
    assert command("run", f"{GBK}/out/main.asc", "--no-check").stderr == "ascsim: 1 launch, not checked\n"


@pytest.mark.parametrize("words", [["run"], ["profile"], ["emit", "-o", "out"]], ids=lambda words: words[0])
def test_a_utf16_script_gets_one_message(command, words):
    Path("script.py").write_text("print(1)\n", "utf-16")
    done = command(*words, "script.py")
    assert done.stderr == "ascsim: error: script.py is in UTF-16, which Python cannot read; save it as UTF-8\n"


ESCAPES = """
import numpy as np
import asc2

def kernel(x_ptr):
    x = asc2.global_tensor(x_ptr, [8])
    asc2.copy_out(asc2.full([8], asc2.block_idx(), asc2.float32), x, [0])  # \x1b]0;title\x07
    asc2.copy_out(1.0, x, [800])  # \x1b[2J
kernel.__name__ = "\\x1b[31m"
asc2.jit(kernel)[2](np.zeros(8, np.float32))
"""


@pytest.mark.parametrize(
    "words", [["run", "--trace", "/dev/stdout"], ["profile"], ["emit", "-o", "out"]], ids=lambda words: words[0]
)
def test_escape_codes_do_not_reach_the_terminal(command, words):
    Path("\x1b[1m.py").write_text(ESCAPES)
    done = command(*words, "\x1b[1m.py")
    assert "DeviceWarning" in done.stderr and r"# \x1b]0;title\x07" in done.stderr
    assert not {"\x1b", "\x07"} & set(done.stdout + done.stderr)
