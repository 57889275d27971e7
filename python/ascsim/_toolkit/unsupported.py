"""Tells code that needs what ascsim lacks from code that is wrong, by the compiler's first error."""

import functools
import re
from pathlib import Path

_FIRST_ERROR = re.compile(r"\berror: (.*)")
_MISSING_HEADER = re.compile(r"'(.+)' file not found|(.+): No such file")
_VENDORS_HEADER = re.compile(r"(?:^|/)(?:aicpu_api|atvoss|conv|conv_backprop|hccl|hcomm|pto|tensor_api)/")
# As clang and g++ say it.
_UNKNOWN_NAME = re.compile(
    r"(?:undeclared identifier|no (?:member|template|type) named|unknown type name) ['\u2018](\w+)"
    r"|(\w+)['\u2019] (?:was not declared|has not been declared|is not a member of|(?:in .* )?does not name a)"
)


@functools.cache
def _vendors_names() -> frozenset[str]:
    return frozenset(re.sub(r"#.*", "", Path(__file__).with_name("unsupported_names.txt").read_text()).split())


def unsupported_part(messages: str) -> str | None:
    """The vendor's header or name that ascsim lacks, if that is why the code does not compile."""
    error = found[1] if (found := _FIRST_ERROR.search(messages)) else ""
    if missing := _MISSING_HEADER.match(error):
        return header if _VENDORS_HEADER.search(header := missing[1] or missing[2]) else None
    unknown = _UNKNOWN_NAME.search(error)
    return name if unknown and (name := unknown[1] or unknown[2]) in _vendors_names() else None
