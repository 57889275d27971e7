"""Gives the C API's address registers the counters of the loops around them.

On the chip, `asc_update_addr_reg_b16(stride)` reads the counters of hardware loops, which the source does not name.
"""

import re

from ascsim._build.source_text import SourceText, insertion

_CALL = re.compile(r"\basc_(?:update_addr|create_iter)_reg_b(?:8|16|32)\s*\(")
_LOOP = re.compile(r"\b(?:for|while)\s*\(|\bdo\b")
_COUNTED = re.compile(
    r"for\s*\([^;=]*?\b(?P<name>\w+)\s*=(?P<first>[^;,]+);[^;]*;\s*(?:\+\+\s*(?P=name)|(?P=name)\s*(?:\+\+|\+=\s*1))\s*\)"
)
_FUNCTION = re.compile(r"\b__simd_(vf|callee)__\b")
_COUNTERS = "::ascsim::ascendc::c_registers::LoopCounters"


def _count_of_arguments(source: SourceText, start: int) -> int:
    comma = source.find("[,)]", start)
    return 1 if comma[0] == ")" else 1 + _count_of_arguments(source, comma.end())


def pass_loop_counters(text: str) -> str:
    """Every line stays where it was."""
    if not _CALL.search(text):
        return text
    source = SourceText(text)
    edits = []
    for call in _CALL.finditer(source.code):
        outer = next((each.start for each in source.declarations if each.start <= call.start() < each.end), 0)
        if re.match(r"\s*const c_registers::", source.code[call.end() : call.end() + 64]):
            continue  # It is our own declaration.
        loops = _LOOP.finditer(source.code, outer, call.start())
        with source.walking(outer):
            around = [loop.start() for loop in loops if source.statement(loop.start())[1] > call.start()]
            strides = _count_of_arguments(source, call.end())
        if len(around) < strides and _FUNCTION.findall(source.code, outer, call.start())[-1:] == ["callee"]:
            raise source.error(call.start(), "each stride of an address register needs a loop in the same function")
        counters = []
        for loop in around[::-1][:strides]:
            if not (counted := _COUNTED.match(source.code, loop)):
                raise source.error(
                    loop, "an address register needs a loop that counts up by 1: for (i = 0; i < n; ++i)"
                )
            counters.append(f"static_cast<int64_t>({counted['name']} - ({' '.join(counted['first'].split())}))")
        edits.append(insertion(call.end(), f"{_COUNTERS}{{{{{', '.join(counters)}}}}}, "))
    return source.edited(edits)
