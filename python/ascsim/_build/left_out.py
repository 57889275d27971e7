"""Names the parts of the vendor's toolkit that ascsim leaves out, in place of the compiler's page of errors."""

import re

from ascsim._build.source_text import SourceText
from ascsim._errors import BuildError


def _part(uses: str, name: str, hint: str) -> tuple[re.Pattern[str], str]:
    return re.compile(rf"\b(?:{uses})"), f"ascsim does not support {name}\nhint: {hint}"


_PARTS = [
    _part(
        r"Te(?=\s*::)|(?<=AscendC::)Te\b|TensorTrait\b",
        "the tensor-layout API",
        "use LocalTensor with DataCopy, LoadData, Mmad and Fixpipe, or the Matmul class",
    ),
    _part(
        r"Hccl(?:[A-Z]\w+)?\b|GetHcclContext\b|HCCL_[A-Z]\w+|Mc2(?:Init|Cc)Tiling\w*",
        "Hccl, or any other communication between devices",
        "it simulates one device; leave the communication out with #if to run the rest",
    ),
    _part(r"__aicpu__\b", "the AI CPU", "do this function's work on the host"),
]


def explained(error: BuildError, text: str) -> BuildError:
    """`text` is the preprocessed source that did not compile. A name counts only if the compiler stumbled on it."""
    source = SourceText(text)
    for uses, message in _PARTS:
        for use in uses.finditer(source.code):
            quoted = rf"['\u2018](?:\w+::)*{use[0]}['\u2019]"
            unquoted = rf"expected namespace name\n.*\b{use[0]}\b"  # From clang.
            if use[0] == "__aicpu__" or re.search(f"{quoted}|{unquoted}", str(error)):
                return source.error(use.start(), message)
    return error
