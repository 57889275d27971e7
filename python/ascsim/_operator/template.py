"""Unpacks a tiling key into the arguments of a template entry. `src/operator/tiling_key.cpp` packs them."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ascsim import _engine
from ascsim._errors import BuildError
from ascsim._operator.scan import Marks, arguments_at

DTYPES = _engine.operator_dtypes()
"""By number: the vendor's name, NumPy's, and a kernel's type."""
FORMATS = _engine.operator_formats()

_NAMES = {"true": 1, "false": 0}
_NAMES |= {f"C_{names[0]}": number for number, names in DTYPES.items()}
_NAMES |= {f"C_FORMAT_{name}": number for number, name in FORMATS.items()}
_OPERATIONS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.BitOr: operator.or_,
    ast.LShift: lambda value, bits: value << min(bits, 64),
}
# The numbers of template_argument.h.
_LIST_MODE = 1
_FIRST_INPUT, _FIRST_OUTPUT = 100_000_000, 900_000_000
_CORES = {0: (0, 1), 1: (1, 0), 4: (0, 1), 5: (1, 0), 6: (1, 1), 7: (1, 2)}


class TensorType(NamedTuple):
    dtype: int
    format: int


class Instance(NamedTuple):
    arguments: list[str]
    cores: tuple[int, int] = (0, 0)
    tiling_struct: str = ""
    is_deterministic: bool = False


def _evaluate(node: ast.expr) -> int:
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return node.value
    if isinstance(node, ast.Name):
        return _NAMES[node.id]
    if isinstance(node, ast.BinOp):
        return _OPERATIONS[type(node.op)](_evaluate(node.left), _evaluate(node.right))
    raise KeyError(node)


def integer(text: str) -> int | None:
    """The value of C++ that is made of literals, or None."""
    text = re.sub(r"\b(0[xX][0-9a-fA-F]+|\d+)[uUlL]+\b", r"\1", text.replace("'", ""))
    try:
        return _evaluate(ast.parse(re.sub(r"\b0(?=\d)", "0o", text), mode="eval").body)
    except (SyntaxError, KeyError, ValueError):
        return None


class _Item(NamedTuple):
    """Such as `ASCENDC_TPL_UINT_DECL(name, ...)`, whose kind is "UINT"."""

    kind: str
    arguments: list[str]

    @classmethod
    def parse(cls, text: str) -> "_Item":
        kind = re.match(r"ASCENDC_TPL_(\w+)_(?:DECL|SEL)\s*\(", text)
        if kind is None or not (arguments := arguments_at(text, 0)):
            raise BuildError(f"`{text}` is not an ASCENDC_TPL_..._DECL or _SEL item")
        return cls(kind[1], arguments)

    def numbers(self, first: int) -> list[int]:
        values = [integer(argument) for argument in self.arguments[first:]]
        if None in values or not values:
            raise BuildError(
                f"the values of `{self.arguments[0]}` in ASCENDC_TPL_{self.kind} must be numbers or macros"
            )
        return [value for value in values if value is not None]

    def ranges(self, first: int) -> list[range]:
        """Of an unsigned parameter: after the mode comes a count of inclusive ranges, unless it is a list."""
        mode, *values = self.numbers(first)
        count = values.pop(0) if mode != _LIST_MODE and values else 0
        ends = values[: 2 * count]
        spans = [range(low, high + 1) for low, high in zip(ends[::2], ends[1::2], strict=False)]
        return spans + [range(value, value + 1) for value in values[2 * count :]]

    def allows(self, value: int, inputs: Sequence[TensorType], outputs: Sequence[TensorType]) -> bool:
        if self.kind == "UINT":
            return any(value in span for span in self.ranges(1))
        for number in self.numbers(1):
            tensors, index = (
                (outputs, number - _FIRST_OUTPUT) if number >= _FIRST_OUTPUT else (inputs, number - _FIRST_INPUT)
            )
            if 0 <= index < len(tensors):
                number = tensors[index].format if self.kind == "FORMAT" else tensors[index].dtype
            if number == value:
                return True
        return False


def _unpack(key: int, parameters: Sequence[_Item]) -> dict[str, int] | None:
    values = {}
    for parameter in parameters:
        bits = parameter.numbers(1)[0] if parameter.kind == "UINT" else 1 if parameter.kind == "BOOL" else 8
        key, value = divmod(key, 1 << min(bits, 64))
        if parameter.kind == "UINT":
            for span in parameter.ranges(2):
                if value < len(span):
                    value = span[value]
                    break
                value -= len(span)
            else:
                return None
        values[parameter.arguments[0]] = value
    return values if key == 0 else None


def _spelling(parameter: _Item, value: int) -> str:
    return DTYPES[value][2] if parameter.kind == "DATATYPE" and value in DTYPES else str(value)


def _chosen(items: Sequence[_Item], instance: Instance, values: dict[str, int]) -> Instance:
    for item in items:
        if item.kind == "KERNEL_TYPE":
            instance = instance._replace(cores=_CORES.get(item.numbers(0)[0], (0, 0)))
        elif item.kind == "SHARED_KERNEL_TYPE":
            instance = instance._replace(cores=_CORES.get(values[item.arguments[0]], (0, 0)))
        elif item.kind == "TILING_STRUCT":
            instance = instance._replace(tiling_struct=", ".join(item.arguments))
        elif item.kind == "DETERMINISTIC":
            instance = instance._replace(is_deterministic=all(item.numbers(0)))
    return instance


def instance_for(key: int, marks: Marks, inputs: Sequence[TensorType], outputs: Sequence[TensorType]) -> Instance:
    """Raises BuildError if the vendor's build would make no instance for that key."""
    parameters = [_Item.parse(text) for text in marks.template_parameters[0][1:]]
    values = _unpack(key, parameters)
    if values is None:
        raise BuildError(f"the tiling key {key} stands for no values that ASCENDC_TPL_ARGS_DECL lists")
    instance = Instance([_spelling(each, values[each.arguments[0]]) for each in parameters])
    found = []
    for choice in (text for texts in marks.template_choices for text in texts):
        items = [_Item.parse(text) for text in arguments_at(choice, 0)]
        if all(
            item.allows(values[item.arguments[0]], inputs, outputs) for item in items if item.arguments[0] in values
        ):
            found.append(_chosen(items, instance, values))
    if not found:
        listed = ", ".join(f"{name} = {text}" for name, text in zip(values, instance.arguments, strict=False))
        raise BuildError(f"the tiling key {key} stands for {listed}, which no ASCENDC_TPL_ARGS_SEL allows")
    return min(found, key=lambda each: each.is_deterministic)
