"""Gives each SIMT function a fast copy of its assembly, with the common case of the hooks inside, on x86-64.

A thread often does less work than the calls of its hooks would. The copy has the same frame and registers as the
original, so a thread can go from one to the other at any call. The original makes all the calls, as lines, backtraces
and exceptions need, and runs alone while the profiler counts basic blocks.

Only a function that reads `threadIdx` or its kin is changed, since it is sure to run on a core's stack, where the
`StackHeader` of `src/ascendc/stack_header.h` is.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

# `StackHeader` asserts these.
_COUNTDOWN, _WINDOWS, _SITES = 64, 16384, 1024
_MARK = b"ascsim_in_thread"  # The assembly of `registers()` has it.

_FIND_HEADER = b"\tmovq %rsp, %r11\n\tandq $-4194304, %r11\n"
_TEST_COUNTDOWN = _FIND_HEADER + b"\tcmpl $0, %d(%%r11)\n" % _COUNTDOWN  # The profiler keeps it at zero.

_FUNCTION = re.compile(rb"(?<=\t\.cfi_startproc\n).*?(?=\t\.cfi_endproc)", re.DOTALL)
_CALL = re.compile(rb"^\t(?:notrack )?callq?\t.*\n", re.MULTILINE)
_HOOK = re.compile(rb"\tcallq?\t(?:__sanitizer_cov_trace_pc|__tsan_(?:unaligned_)?(read|write)(\d+))(?:@PLT)?\n")
_LABEL = re.compile(rb"^(\.L\w+):", re.MULTILINE)
_JUMP = re.compile(rb"\t(?:notrack )?(?P<jump>j\w+)\t(?P<target>\*|\.L\w+)")
_STEP = re.compile(
    rb"^(?P<label>\.L\w+):|(?P<hook>\tcallq?\t__sanitizer_cov_trace_pc)|(?P<end>\tretq?\b|ascsim_next_thread)|"
    + _JUMP.pattern,
    re.MULTILINE,
)
_FILE = re.compile(rb"\t\.file\t.*\n")
# A table of jumps goes on leading into the original.
_ONLY_ONCE = re.compile(
    rb"\t\.section\t\.rodata(?s:.*?)\t\.(?:section\t\.)?text.*\n|\t\.(?:cfi_personality|cfi_lsda|size)\b.*\n| view \S+"
)
# The linker rewrites an access of a thread-local variable together with its call.
_CANNOT_BE_COPIED = re.compile(rb"@(?i:tls)|^\w+:|^\s*\.(?!L|cfi_|loc\b|file\b|p2align\b|set\b)", re.MULTILINE)


def _flow_graph(steps: Sequence[re.Match[bytes]]) -> list[list[int]]:
    """What can follow each step. A row of threads is short, so the loop over them is left open."""
    labels = {step["label"]: index for index, step in enumerate(steps) if step["label"]}
    graph = []
    for index, step in enumerate(steps):
        goes_on = step["end"] is None and step["jump"] != b"jmp" and index + 1 < len(steps)
        targets = [*labels] if step["target"] == b"*" else [step["target"]]
        graph.append([index + 1] * goes_on + [labels[target] for target in targets if target in labels])
    return graph


def _loop_heads(graph: Sequence[Sequence[int]]) -> set[int]:
    """The targets of the back edges of a depth-first search. Each cycle has one."""
    heads: set[int] = set()
    seen: set[int] = set()
    path: dict[int, Iterator[int]] = {-1: iter(range(len(graph)))}
    while path:
        node, successors = path.popitem()
        if (successor := next(successors, None)) is None:
            continue
        path[node] = successors
        if successor in path:
            heads.add(successor)
        elif successor not in seen:
            seen.add(successor)
            path[successor] = iter(graph[successor])
    return heads


def _counting_hooks(code: bytes) -> set[int]:
    """Where the first hooks of each loop are. They are enough to interrupt it."""
    steps = list(_STEP.finditer(code))
    graph = _flow_graph(steps)
    reached = _loop_heads(graph)
    pending = list(reached)
    while pending:
        if steps[node := pending.pop()]["hook"] is None:
            pending += [successor for successor in graph[node] if successor not in reached]
            reached.update(graph[node])
    return {steps[node].start() for node in reached}


def _with_own_labels(copy: bytes) -> bytes:
    labels = set(_LABEL.findall(copy))
    copy = _JUMP.sub(lambda jump: jump[0] + b"_fast" * (jump["target"] in labels), copy)
    return _LABEL.sub(rb"\1_fast:", copy)


def _with_fast_copy(function: bytes, numbers: Iterator[int], sites: Iterator[int]) -> bytes:
    if _MARK not in function or not _HOOK.search(function):
        return function
    code = _ONLY_ONCE.sub(b"", function)
    if _CANNOT_BE_COPIED.search(code):
        return function
    code = _with_own_labels(code)
    counting = _counting_hooks(code)
    is_r11_free = b"%r11" not in code  # Then the header stays there.
    find_header = b"" if is_r11_free else _FIND_HEADER
    slow_calls: list[bytes] = []
    misses: list[bytes] = []

    def fast_call(call: re.Match[bytes]) -> bytes:
        label, hook, slow = b".Lascsim%d" % next(numbers), _HOOK.match(call[0]), call[0]
        if hook is None:
            fast = b"\tjmp %s_slow\n" % label
        elif hook[1] is None:
            count_down = b"\tsubl $1, %d(%%r11)\n\tjle %s_slow\n" % (_COUNTDOWN, label)
            fast = find_header + count_down if call.start() in counting else b""
        else:
            site = next(sites) % (_SITES // 2) * 2 + (hook[1] == b"write")
            start, size = (b"%d(%%r11)" % (_WINDOWS + 16 * site + field) for field in (0, 8))
            fast = find_header + b"\tsubq %s, %%rdi\n\tcmpq %s, %%rdi\n\tjae %s_miss\n" % (start, size, label)
            misses.append(b"%s_miss:\n\taddq %s, %%rdi\n\tjmp %s_slow\n" % (label, start, label))
            slow = b"\tmovl $%d, %%esi\n\tcall\t__tsan_inlined_access@PLT\n" % (int(hook[2]) * _SITES + site)
        # A compiler may know that a function of this file keeps r11.
        back = _TEST_COUNTDOWN + b"\tjg %s_done\n" % label if is_r11_free or hook else b""
        slow_calls.append(b"%s_slow:\n%s%s" % (label, slow, back))
        return b"%s%s_done:\n" % (fast, label)

    copy = _CALL.sub(fast_call, code)
    in_order = iter(slow_calls)
    original = _CALL.sub(lambda _: next(in_order), _FILE.sub(b"", function))
    entry = b".Lascsim%d" % next(numbers)
    return b"".join(
        [
            b"%s\tjle %s\n\t.cfi_remember_state\n" % (_TEST_COUNTDOWN, entry),
            copy,
            b"\tud2\n",
            *misses,
            b"\t.cfi_restore_state\n\t.cfi_def_cfa %%rsp, 8\n%s:\n" % entry,
            original,
        ]
    )


def inline_hooks(assembly: bytes) -> bytes:
    numbers, sites = itertools.count(), itertools.count()
    return _FUNCTION.sub(lambda function: _with_fast_copy(function[0], numbers, sites), assembly)
