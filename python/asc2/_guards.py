"""Decides whether a compiled kernel still matches the constants that it was compiled from."""

from collections.abc import Callable, Hashable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

_MISSING = object()
_IMMUTABLE = (int, float, str, type, FunctionType, ModuleType)


def freeze(value: Any) -> object:
    """A key that differs whenever a kernel could tell two constants apart: 1, 1.0 and True all do."""
    kind = type(value)
    if kind is int or kind is str:
        return value
    if isinstance(value, list | tuple):
        return kind, *map(freeze, value)
    if isinstance(value, dict):
        return kind, *map(freeze, value.items())
    if isinstance(value, np.ndarray | np.generic):
        return kind, value.dtype, value.shape, value.tobytes()
    if hasattr(kind, "tolist"):
        return kind, freeze(value.tolist())
    if not isinstance(value, Hashable) and hasattr(value, "__dict__"):
        return kind, freeze(vars(value))
    return kind, repr(value) if isinstance(value, float) or not isinstance(value, Hashable) else value


class Guards:
    """The globals, closure variables and attributes that a compilation read."""

    def __init__(self) -> None:
        self._reads: dict[tuple[int, str], tuple[Callable[..., Any], Any, str, Any, object]] = {}

    def read(self, getter: Callable[..., Any], owner: Any, name: str, value: Any) -> None:
        """Notes that `getter(owner, name, default)` gave `value`."""
        unchanging = value if isinstance(value, _IMMUTABLE) else _MISSING
        self._reads.setdefault((id(owner), name), (getter, owner, name, unchanging, freeze(value)))

    def hold(self) -> bool:
        for getter, owner, name, unchanging, key in self._reads.values():
            value = getter(owner, name, None)
            if value is not unchanging and freeze(value) != key:
                return False
        return True
