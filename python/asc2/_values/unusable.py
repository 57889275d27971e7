"""Variables that have no value that could be read."""

from dataclasses import dataclass
from typing import Any

from asc2._context import error_here


@dataclass
class Unusable:
    """What a variable holds when reading it is an error."""

    kind: type[Exception]
    reason: str
    hint: str


def usable(value: Any, name: str) -> Any:
    if isinstance(value, Unusable):
        raise error_here(value.kind, f"`{name}` {value.reason}", value.hint)
    return value
