"""Makes a compiler call the hooks of `src/ascendc/hooks.cpp` in a device image."""

import re

from ascsim._build.source_text import Edit, SourceText, insertion

# ThreadSanitizer's hooks are the only ones that see every load and store.
_FLAGS = [
    *("-fsanitize=thread,integer-divide-by-zero,return,unreachable", "-fno-sanitize-recover=all"),
    "-fsanitize-recover=integer-divide-by-zero",
    *("-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset", "-fno-builtin-memcmp"),
    *("-fno-finite-loops", "-fstack-clash-protection", "-fno-optimize-sibling-calls", "-fasynchronous-unwind-tables"),
    *("-ffunction-sections", "-fdata-sections", "-fvisibility-inlines-hidden", "-fplt"),
]
_GCC_FLAGS = [
    "-fsanitize-coverage=trace-pc",
    "--param=tsan-instrument-func-entry-exit=0",
    "--param=tsan-distinguish-volatile=1",
    "-Wno-tsan",
]
_CLANG_FLAGS = [
    *("-fsanitize-coverage=bb,no-prune,trace-pc", "-fno-sanitize-thread-func-entry-exit", "-fno-addrsig"),
    *("-mllvm", "-tsan-instrument-read-before-write", "-mllvm", "-tsan-distinguish-volatile"),
]
_JUMP = re.compile(rb"\t(?P<name>jmp|b)\t(?P<label>\.L\d+)\n")
_NO_WORK = re.compile(rb"(?:\t\..*\n|\.L\w+:\n|\tnop\n)*")
_ASSIGNED_TO_A_VARIABLE = re.compile(r"\s*(?:[\w:<>]+\s+)*(?:this\s*->\s*)?\w+\s*=(?:[^=\[]|\[[^][]*\])*")


def instrumentation_flags(is_clang: bool) -> list[str]:
    return _FLAGS + (_CLANG_FLAGS if is_clang else _GCC_FLAGS)


def mark_kept_remainders(text: str) -> str:
    """Makes the first column hold each `%` whose result is only assigned to a variable, and no other division.

    Production kernels take such remainders by zero and never use them. The column is all that tells the hook.
    """
    source = SourceText(text)
    code, edits = source.code, []
    for sign in re.finditer(r"%(?!=)|(?<=\n)[/%]", code):
        at = sign.start()
        column = at - text.rfind("\n", 0, at)
        statement = code[max(at - 400, 0) : at]
        if sign[0] == "%" and _ASSIGNED_TO_A_VARIABLE.fullmatch(re.split(r"[;{}]", statement)[-1]):
            same_line = f"\n# {source.place(at)[1]}\n"
            edits.append(Edit(at, at + 1, f"{same_line}%{same_line}{' ' * column}"))
        elif column == 1:
            edits.append(insertion(at, " "))
    return source.edited(edits)


def hook_empty_loops(assembly: bytes) -> bytes:
    """g++ puts no hook into an empty block, so nothing could interrupt `for (;;) {}`."""

    def hooked(jump: re.Match[bytes]) -> bytes:
        label = assembly.rfind(b"\n%s:\n" % jump["label"], max(jump.start() - 4096, 0), jump.start())
        if label < 0 or not _NO_WORK.fullmatch(assembly, label + 1, jump.start()):
            return jump[0]
        return b"\t%s\t__sanitizer_cov_trace_pc\n%s" % (b"call" if jump["name"] == b"jmp" else b"bl", jump[0])

    return _JUMP.sub(hooked, assembly)
