"""What the generated element-wise methods of a tile are built on."""

from __future__ import annotations

import math
from typing import Any, Self

from asc2._context import builder
from asc2._enums import TensorLocation
from asc2._values import operands as check
from asc2._values.global_tensor import GlobalTensor
from asc2._values.operands import RunTimeValue
from ascsim import _engine
from ascsim._engine import CompareOp, VectorOp


class TileBase(RunTimeValue):
    def __init__(self, handle: _engine.Value) -> None:
        described = builder().type(handle)
        super().__init__(handle, described.dtype)
        self.shape: tuple[int, ...] = tuple(described.shape)
        self.rank: int = len(self.shape)
        self.size: int = math.prod(self.shape)
        memory = "Auto" if described.location is None else described.location.name
        self.location: TensorLocation = TensorLocation("FIX" if memory == "FB" else memory)

    @classmethod
    def _unary(cls, op: VectorOp, input: Any) -> Self:
        return cls(builder().elementwise(op, [tile_handle(input, "input")]))

    @classmethod
    def _binary(cls, op: VectorOp, input: Any, other: Any) -> Self:
        return cls(builder().elementwise(op, [check.operand(input, "input"), check.operand(other, "other")]))

    @classmethod
    def _compare(cls, op: CompareOp, input: Any, other: Any) -> Self:
        return cls(builder().compare(op, check.operand(input, "input"), check.operand(other, "other")))


def tile_handle(value: object, name: str) -> _engine.Value:
    if not isinstance(value, TileBase):
        hint = "load a tile of it with asc2.copy_in" if isinstance(value, GlobalTensor) else ""
        raise check.wrong_kind(name, "a tile (LocalTensor)", value, hint)
    return value._handle
