"""Values that are known while a kernel is compiled."""

from typing import Any, Generic, TypeVar

_T = TypeVar("_T")


class ConstExpr(Generic[_T]):
    """A constant that a kernel is compiled for.

    Annotate a parameter with `ConstExpr` or `ConstExpr[int]`, or wrap one argument as `ConstExpr(value)`.
    """

    def __init__(self, value: _T) -> None:
        self.value: _T = value.value if isinstance(value, ConstExpr) else value

    __hash__ = None  # type: ignore[assignment]  # Its value may change, so a cache must look inside.
    _holds_user_values = True

    def __repr__(self) -> str:
        return f"ConstExpr({self.value!r})"


def own_copy(constant: Any) -> Any:
    """A constant as a kernel sees it: a kernel that assigns into a list must not change its caller's."""
    if isinstance(constant, ConstExpr):
        return own_copy(constant.value)
    return type(constant)(map(own_copy, constant)) if type(constant) in (list, tuple) else constant
