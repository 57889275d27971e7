"""Ending a command ends its program, and all that the program started."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

FAMILY = """
import os, signal, sys, time
if "stubborn" in sys.argv:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
if os.fork() == 0:
    os.setsid()
    if os.fork() != 0:
        os._exit(0)
os.write(1, b"%d\\n" % os.getpid())
time.sleep(600)
"""
COUNTS_INTERRUPTS = """
import signal, sys, time
seen = []
signal.signal(signal.SIGINT, lambda *_: seen.append(1))
print("ready", flush=True)
while not seen:
    time.sleep(0.01)
time.sleep(1)
sys.exit(10 + len(seen))
"""


def start(body, *arguments, **options):
    Path("script.py").write_text(body)
    Path("tmp").mkdir()
    words = [sys.executable, "-m", "ascsim", "run", "script.py", "--", *arguments]
    environment = os.environ | {"TMPDIR": "tmp"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(words, env=environment, text=True, start_new_session=True, **pipes, **options)


@pytest.mark.parametrize(
    ("number", "manner"),
    [(signal.SIGTERM, ""), (signal.SIGTERM, "stubborn"), (signal.SIGHUP, ""), (signal.SIGKILL, "stubborn")],
)
def test_a_signal_ends_the_program_and_its_detached_grandchild(number, manner):
    with start(FAMILY, manner) as command:
        family = [int(command.stdout.readline()) for _ in range(2)]
        command.send_signal(number)
        _, errors = command.communicate(timeout=60)  # The pipes close once every process has ended.
    assert not [pid for pid in family if Path(f"/proc/{pid}").exists()]
    assert not list(Path("tmp").iterdir())
    if number != signal.SIGKILL:
        assert command.returncode > 128
        assert errors.endswith("in 0 launches\n")


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_the_program_gets_one_interrupt_and_decides_what_it_means(send):
    with start(COUNTS_INTERRUPTS) as command:
        command.stdout.readline()
        send(command.pid, signal.SIGINT)
        assert command.wait(60) == 11


def test_a_run_under_nohup_survives_a_hangup():
    body = "print('ready', flush=True); print(input())"
    with start(body, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as command:
        command.stdout.readline()
        os.killpg(command.pid, signal.SIGHUP)
        time.sleep(0.2)
        assert command.communicate("still here", timeout=60)[0] == "still here\n"
    assert command.returncode == 0


def test_a_launcher_that_does_not_exist_is_named(command, script):
    done = command("run", script(""), "--under", "no-such-debugger --args")
    assert (done.returncode, "no-such-debugger" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
