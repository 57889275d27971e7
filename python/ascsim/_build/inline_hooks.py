"""Puts the common case of the hooks into the assembly of SIMT functions, on x86-64.

A thread often does less work than the calls of its hooks would. Only a function that reads `threadIdx` or its kin is
changed, since it is sure to run on a core's stack, where the `StackHeader` of `src/ascendc/stack_header.h` is.
"""

import itertools
import re
from collections.abc import Iterator

# `StackHeader` asserts these.
_COUNTDOWN, _WINDOWS, _SITES = 64, 16384, 1024
_MARK = b"ascsim_in_thread"  # The assembly of `registers()` has it.

_HEADER = b"\tmovq %rsp, %rax\n\tandq $-4194304, %rax\n"
_FUNCTION = re.compile(rb"\t\.cfi_startproc.*?\t\.cfi_endproc", re.DOTALL)
_HOOK = re.compile(rb"\tcallq?\t(?:__sanitizer_cov_trace_pc|__tsan_(?:unaligned_)?(read|write)(\d+))(?:@PLT)?\n")
_LABEL = re.compile(rb"^(\.L\w+):", re.MULTILINE)
_JUMP = re.compile(rb"\t(?:notrack )?j\w+\t(\*|\.L\w+)")


def _call_if(condition: bytes, call: bytes) -> bytes:
    """The three bytes make a no-op of the call after them, so the usual path takes no branch.

    The call stays where it was, as lines, backtraces and the profiler's count of basic blocks need.
    """
    return b"\tj%s 9999f\n\t.byte 0x0f, 0x1f, 0x84\n9999:\n%s" % (condition, call)


def _loops(function: bytes) -> Iterator[range]:
    """Each place in a cycle lies between some jump backwards and its target."""
    labels = {label[1]: label.start() for label in _LABEL.finditer(function)}
    for jump in _JUMP.finditer(function):
        yield range(labels.get(jump[1], 0), jump.start())


def inline_hooks(assembly: bytes) -> bytes:
    sites = itertools.count()

    def in_function(function: re.Match[bytes]) -> bytes:
        if _MARK not in function[0]:
            return function[0]
        loops = list(_loops(function[0]))

        def inlined(hook: re.Match[bytes]) -> bytes:
            if hook[1] is None:
                # Outside a loop, the hook matters only while the profiler keeps the countdown at zero.
                test = b"subl $1" if any(hook.start() in loop for loop in loops) else b"cmpl $0"
                return _HEADER + b"\t%s, %d(%%rax)\n" % (test, _COUNTDOWN) + _call_if(b"le", hook[0])
            site = next(sites) % (_SITES // 2) * 2 + (hook[1] == b"write")
            window = _WINDOWS + 16 * site
            test = b"\tmovq %%rdi, %%rcx\n\tsubq %d(%%rax), %%rcx\n\tcmpq %d(%%rax), %%rcx\n" % (window, window + 8)
            arguments = b"\tmovl $%d, %%esi\n" % (int(hook[2]) * _SITES + site)
            return _HEADER + arguments + test + _call_if(b"ae", b"\tcall\t__tsan_inlined_access@PLT\n")

        return _HOOK.sub(inlined, function[0])

    return _FUNCTION.sub(in_function, assembly)
