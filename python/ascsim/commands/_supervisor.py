"""Runs a program so that it, and all that it starts, end when the command ends.

The program stays in the terminal's process group, so that Ctrl-C, job control and debuggers work. A supervisor process
stands between the command and the program. It adopts orphans, and it outlives a command that is killed.
"""

import contextlib
import ctypes
import os
import pickle
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

# Seconds from SIGTERM or SIGHUP until SIGKILL.
_GRACE = 3.0
# Seconds to wait for the children of a program that has ended, since they may still launch kernels.
_PATIENCE = 10.0

_ENDING = {signal.SIGTERM, signal.SIGHUP}
_INTERRUPTING = {signal.SIGINT, signal.SIGQUIT}
_COMMAND_DIED = signal.SIGUSR1
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


class Exit(NamedTuple):
    pid: int
    returncode: int  # Negative for a signal.
    still_running: int  # Descendants that were left to run on.


def _prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def _relayed(number: int) -> int:
    """The signal by which the command tells the supervisor that it received `number`."""
    return signal.SIGRTMIN + number


def _descendants() -> list[int]:
    children: dict[int, list[int]] = {}
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):  # The process has just ended.
            parent = (process / "stat").read_bytes().rpartition(b")")[2].split()[1]
            children.setdefault(int(parent), []).append(int(process.name))
    found = [os.getpid()]
    for pid in found:
        found += children.pop(pid, [])
    return found[1:]


def _send(number: int, pids: list[int]) -> None:
    for pid in pids:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)


class _Supervisor:
    """Works in the forked process, with all of `signals` blocked."""

    def __init__(self, command_pid: int, signals: set[int], program: subprocess.Popen[bytes]) -> None:
        self._command_pid = command_pid
        self._signals = signals
        self._program = program
        self._sent_to_group: set[int] = set()
        self._was_signalled = False
        self._kill_at: float | None = None
        self._leave_at: float | None = None

    def wait(self) -> Exit:
        while self._reap():
            now = time.monotonic()
            if os.getppid() != self._command_pid:
                self._kill_at = min(self._kill_at or now, now)
            if self._program.returncode is not None:
                self._leave_at = self._leave_at or now + _PATIENCE
                if self._was_signalled and self._kill_at is None:
                    _send(signal.SIGTERM, _descendants())
                    self._kill_at = now + _GRACE
            if self._kill_at is not None and now >= self._kill_at:
                _send(signal.SIGKILL, _descendants())
            if self._leave_at is not None and now >= max(self._leave_at, (self._kill_at or 0) + 1):
                break
            has_deadline = self._kill_at is not None or self._leave_at is not None
            if received := signal.sigtimedwait(self._signals, 0.05 if has_deadline else 3600):
                self._handle(received.si_signo)
        return Exit(self._program.pid, self._program.wait(), len(_descendants()) if self._reap() else 0)

    def _reap(self) -> bool:
        """Returns whether any descendant is left."""
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self._program.pid:
                    self._program.returncode = os.waitstatus_to_exitcode(ended[1])
        except ChildProcessError:
            return False
        return True

    def _handle(self, number: int) -> None:
        if number in _ENDING | _INTERRUPTING:
            # It went to the whole process group, as Ctrl-C does, so the program must not get it a second time.
            self._sent_to_group.add(number)
        elif (number := number - signal.SIGRTMIN) < 0:
            return
        elif number in self._sent_to_group:
            self._sent_to_group.remove(number)
        elif number in _ENDING:
            _send(number, _descendants())
        elif self._program.returncode is None:
            _send(number, [self._program.pid])
        self._was_signalled = True
        if number in _ENDING:
            self._kill_at = self._kill_at or time.monotonic() + _GRACE


def _start(words: Sequence[str], environment: Mapping[str, str], blocked: set[int]) -> subprocess.Popen[bytes]:
    def prepare() -> None:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    _prctl(_PR_SET_PDEATHSIG, _COMMAND_DIED)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    return subprocess.Popen(words, env=environment, preexec_fn=prepare)


def supervise(words: Sequence[str], environment: Mapping[str, str], clean_up: Callable[[], None]) -> Exit:
    """Runs the program to its end. If this process is killed meanwhile, the supervisor calls `clean_up`."""
    # A signal that is ignored, as under nohup, stays ignored.
    relayed = {number for number in _ENDING | _INTERRUPTING if signal.getsignal(number) != signal.SIG_IGN}
    signals = {*relayed, *map(_relayed, relayed), signal.SIGCHLD, _COMMAND_DIED}
    blocked = set(map(int, signal.pthread_sigmask(signal.SIG_BLOCK, signals)))
    command_pid, (reading, writing) = os.getpid(), os.pipe()
    supervisor = os.fork()
    if supervisor == 0:
        try:
            result: Exit | Exception
            try:
                result = _Supervisor(command_pid, signals, _start(words, environment, blocked)).wait()
            except Exception as error:
                result = error
            if os.getppid() != command_pid:
                clean_up()
            os.write(writing, pickle.dumps(result))
        finally:
            os._exit(0)

    received: list[int] = []

    def relay(number: int, _: object) -> None:
        received.append(number)
        os.kill(supervisor, _relayed(number))

    os.close(writing)
    handlers = {number: signal.signal(number, relay) for number in relayed}
    signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    for number, handler in handlers.items():
        signal.signal(number, handler)
    with contextlib.suppress(ChildProcessError):
        os.waitpid(supervisor, 0)
    if not answer:
        raise ChildProcessError("the process that supervises the program was killed")
    ended: Exit | Exception = pickle.loads(answer)
    if isinstance(ended, Exception):
        raise ended
    # A run that was told to end is not a success, even if the program exits with 0.
    ending = next((number for number in received if number in _ENDING), None)
    return Exit(ended.pid, -ending, ended.still_running) if ending and not ended.returncode else ended
