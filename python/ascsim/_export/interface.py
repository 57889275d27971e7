"""A recorded kernel as an operator: which arguments are inputs, outputs and attributes, and how their sizes relate."""

from __future__ import annotations

import keyword
import math
import operator
from dataclasses import dataclass

from ascsim import _engine
from ascsim._engine import Dtype
from ascsim._export.recording import Launch, Scalar
from ascsim._operator.project import snake_case

# What the generated code and the aclnn functions call their own variables.
_RESERVED = [
    "blocks",
    "bytes",
    "described",
    "executor",
    "stream",
    "tiling",
    "tiling_data",
    "workspace",
    *keyword.kwlist,
]
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass
class Attribute:
    name: str
    dtype: Dtype
    recorded: int
    """Its bits in the recorded launch."""
    is_fixed: bool
    """The kernel was compiled for that value."""
    source: tuple[Tensor, int] | None = None
    """The input and the axis whose size it is, if the caller leaves it out."""

    @property
    def is_float(self) -> bool:
        return _engine.is_float(self.dtype)

    @property
    def default(self) -> int | None:
        return self.recorded if self.is_fixed else None if self.source is None else -1


@dataclass
class Tensor:
    name: str
    dtype: Dtype
    is_input: bool
    is_output: bool
    shape: list[str]
    """C++ for each declared size, over the attributes in `given`. It is empty if the shape is not known."""


@dataclass
class Interface:
    launch: Launch
    type: str
    arguments: list[Tensor | Attribute]
    """In the kernel's order."""

    @property
    def name(self) -> str:
        """That of its files and its entry."""
        return snake_case(self.type)

    @property
    def inputs(self) -> list[Tensor]:
        return [each for each in self.arguments if isinstance(each, Tensor) and each.is_input]

    @property
    def outputs(self) -> list[Tensor]:
        return [each for each in self.arguments if isinstance(each, Tensor) and each.is_output]

    @property
    def attributes(self) -> list[Attribute]:
        return [each for each in self.arguments if isinstance(each, Attribute)]


def _evaluate(formula: str, launch: Launch, names: list[str]) -> tuple[int, str]:
    """A size in postfix form as its value in the launch, and as C++."""
    stack: list[tuple[int, str]] = []
    for word in formula.split():
        if word in _OPERATIONS:
            (b, right), (a, left) = stack.pop(), stack.pop()
            stack.append((_OPERATIONS[word](a, b), f"({left} {word} {right})"))
        elif word.startswith("$"):
            argument = launch.arguments[int(word[1:])]
            assert isinstance(argument, Scalar)
            stack.append((argument.bits, f"given.{names[int(word[1:])]}"))
        else:
            stack.append((int(word), word))
    value, text = stack[0]
    return value, text[1:-1] if text.startswith("(") else text


def _declared_shape(launch: Launch, position: int, names: list[str]) -> list[str]:
    """Only a shape that covered the whole tensor in the recorded launch is believed."""
    tensor = launch.arguments[position]
    assert not isinstance(tensor, Scalar)
    for formulas in launch.signature.parameters[position].shapes:
        sizes = [_evaluate(formula, launch, names) for formula in formulas]
        if math.prod(value for value, _ in sizes) * _engine.bit_width(tensor.dtype) == tensor.size * 8:
            return [text for _, text in sizes]
    return []


def interface_of(launch: Launch) -> Interface:
    """Raises ValueError for a kernel that cannot be an operator."""
    entry, parameters = launch.source.entry, launch.signature.parameters[: launch.argument_count]
    # A call gives its outputs as `out=`.
    wishes = [
        f"{each.name}_value" if each.name == "out" and isinstance(argument, Scalar) else each.name.removesuffix("_ptr")
        for each, argument in zip(parameters, launch.arguments, strict=False)
    ]
    names = _engine.identifiers([*_RESERVED, *wishes])[len(_RESERVED) :]
    arguments: list[Tensor | Attribute] = []
    for position, (name, parameter, argument) in enumerate(zip(names, parameters, launch.arguments, strict=False)):
        if isinstance(argument, Scalar):
            if argument.dtype == Dtype.float64:
                raise ValueError(f"`{name}` of {entry} is a float64, which no attribute holds; pass a Python float")
            arguments.append(Attribute(name, argument.dtype, argument.bits, parameter.is_specialised))
            continue
        shape, is_written = _declared_shape(launch, position, names), position in launch.written
        # An output whose shape is not known must come from the caller, so it is updated in place.
        is_input = not is_written or position in launch.signature.read or not shape
        arguments.append(Tensor(name, argument.dtype, is_input, is_written, shape))

    words = [word[:1].upper() + word[1:] for word in entry.split("_")]
    interface = Interface(launch, f"{''.join(words)}Custom", arguments)
    if not interface.outputs:
        raise ValueError(f"{entry} stores to no tensor, but an operator needs an output")
    for attribute in interface.attributes:
        sources = [
            (tensor, axis)
            for tensor in interface.inputs
            for axis, size in enumerate(tensor.shape)
            if size == f"given.{attribute.name}"
        ]
        attribute.source = sources[0] if sources and not attribute.is_fixed else None
    return interface
