"""The text of asc2's element-wise functions and methods."""

from __future__ import annotations

from collections.abc import Iterator

from wrappers.rows import NOTICE, Row

COMPARISONS = {
    "less": ("lt", "<"),
    "less_equal": ("le", "<="),
    "greater": ("gt", ">"),
    "greater_equal": ("ge", ">="),
    "equal": ("eq", "=="),
    "not_equal": ("ne", "!="),
}
BROADCASTING = "Tiles broadcast as in NumPy, and a number takes the tile's dtype."
OURS = "This is ascsim's own: the vendor's asc2 does not have it."


def shifts(row: Row) -> bool:
    return row.python_operator in ("lshift", "rshift")


def docstring(indent: int, row: Row, *more: str) -> str:
    margin = " " * indent
    details = " ".join([*more, *([OURS] if row.is_ours else [])])
    return f'{margin}"""{row.doc}\n\n{margin}{details}\n{margin}"""' if details else f'{margin}"""{row.doc}"""'


def asc2_function(row: Row) -> str:
    name, op = row.name, f"VectorOp.{row.name}"
    if row.arity == 2:
        first, second = ("LocalTensor", "Integer") if shifts(row) else ("LocalTensor | Number",) * 2
        doc = docstring(4, row) if shifts(row) else docstring(4, row, BROADCASTING)
        body = f"return LocalTensor._binary({op}, input, other)"
        return f"def {name}(input: {first}, other: {second}) -> LocalTensor:\n{doc}\n    {body}\n"
    on_tile = f"LocalTensor._unary({op}, input)"
    if not row.takes_number:
        return f"def {name}(input: LocalTensor) -> LocalTensor:\n{docstring(4, row)}\n    return {on_tile}\n"
    return (
        f"@overload\ndef {name}(input: LocalTensor) -> LocalTensor: ...\n"
        f"@overload\ndef {name}(input: Number) -> PlainValue: ...\n"
        f"def {name}(input: LocalTensor | Number) -> LocalTensor | PlainValue:\n"
        f"{docstring(4, row, 'A number gives a float32 scalar.')}\n"
        f"    return compute(ScalarOp.{name}, input) if is_number(input) else {on_tile}\n"
    )


def asc2_comparison(name: str, symbol: str) -> str:
    return (
        f"def {name}(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:\n"
        f'    """`input {symbol} other`, as a mask for `where`."""\n'
        f"    return LocalTensor._compare(CompareOp.{name}, input, other)\n"
    )


def functions_module(rows: list[Row]) -> str:
    names = "".join(f'    "{name}",\n' for name in sorted([*(row.name for row in rows), *COMPARISONS]))
    top = f'''\
# {NOTICE}
"""The functions that are one element-wise operation each."""

from __future__ import annotations

from typing import overload

from asc2._values.operands import is_number
from asc2._values.scalar import Integer, Number, PlainValue, compute
from asc2._values.tile import LocalTensor
from ascsim._engine import CompareOp, ScalarOp, VectorOp

__all__ = [
{names}]
'''
    comparisons = [asc2_comparison(name, symbol) for name, (_, symbol) in COMPARISONS.items()]
    return "\n\n".join([top, *map(asc2_function, rows), *comparisons])


def tile_methods(row: Row) -> Iterator[str]:
    """An operation of one source is a method, unless its name is only the long form of an operator."""
    op, operator = f"VectorOp.{row.name}", row.python_operator
    if row.arity == 1:
        body = f"        return self._unary({op}, self)\n"
        if operator in ("", row.name):
            yield f"    def {row.name}(self) -> Self:\n{docstring(8, row)}\n{body}"
        if operator:
            yield f"    def __{operator}__(self) -> Self:\n{body}"
    elif operator:
        other = "Integer" if shifts(row) else "Self | Number"
        yield f"    def __{operator}__(self, other: {other}) -> Self:\n        return self._binary({op}, self, other)\n"
        if not shifts(row):
            body = f"        return self._binary({op}, other, self)\n"
            yield f"    def __r{operator}__(self, other: Number) -> Self:\n{body}"


def methods_module(rows: list[Row]) -> str:
    top = f'''\
# {NOTICE}
"""The methods and operators of a tile that are one element-wise operation each."""

from __future__ import annotations

from typing import Self

from asc2._values.scalar import Integer, Number
from asc2._values.tile_base import TileBase
from ascsim._engine import CompareOp, VectorOp


class ElementwiseMethods(TileBase):
'''
    methods = [method for row in rows for method in tile_methods(row)]
    for name, (operator, _) in COMPARISONS.items():
        ignore = "  # type: ignore[override]" if operator in ("eq", "ne") else ""
        body = f"        return self._compare(CompareOp.{name}, self, other)\n"
        methods.append(f"    def __{operator}__(self, other: Self | Number) -> Self:{ignore}\n{body}")
    return top + "\n".join([*methods, "    __hash__ = TileBase.__hash__\n"])
