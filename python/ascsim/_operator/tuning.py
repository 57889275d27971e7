"""An operator's call in the form that `ascsim.tune` tries: a kernel whose tensors are flat, and passed by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ascsim._arguments import ArgumentError, as_buffer
from ascsim._ascendc.module import define_flags
from ascsim._operator.operator import Operator
from ascsim._operator.tensors import numpy_dtype, tensor_fields


class _Tensor(NamedTuple):
    key: str
    dtype: np.dtype[Any]
    shape: Any


@dataclass(frozen=True)
class TunedOperator:
    operator: Operator
    values: list[list[Any]]
    """For each parameter, its tensors or its numbers."""

    def with_defines(self, defines: Mapping[str, object]) -> "TunedOperator":
        flags = [*(f"-U{name}" for name in defines), *define_flags(defines)]
        return replace(self, operator=self.operator.with_flags(flags))

    def __getitem__(self, _blocks: int) -> Callable[..., None]:
        """The tiling function chooses the block count."""
        return self._launch

    def _launch(self, **named: Any) -> None:
        interface = self.operator.interface
        tensors = {item.key: item for items in self.values for item in items if isinstance(item, _Tensor)}
        arrays = {key: named.pop(key).view(dtype).reshape(shape) for key, dtype, shape in tensors.values()}
        values = []
        for parameter, items in zip(interface.parameters, self.values, strict=True):
            given = [arrays[item.key] if isinstance(item, _Tensor) else item for item in items]
            values.append(given if parameter.is_list else given[0] if given else None)
        outputs = values[interface.input_count :]
        self.operator(*values[: interface.input_count], out=outputs[0] if len(outputs) == 1 else outputs, **named)


def _as_argument(tensor: Any) -> Any:
    """The same memory, with a rank and a dtype that kernels can be given."""
    try:
        if as_buffer(tensor):
            return tensor
    except ArgumentError as error:
        if error.kind is not TypeError:
            return tensor  # The caller reports it.
        array = tensor if isinstance(tensor, np.ndarray) else tensor.numpy()
        return array.reshape(-1).view(array.real.dtype if array.dtype.kind == "c" else np.uint8)
    return tensor.reshape(-1)


def flatten(
    operator: Operator, args: Sequence[Any], kwargs: Mapping[str, Any], constants: Mapping[str, Any]
) -> tuple[TunedOperator, dict[str, Any]]:
    """Outputs that are not given are made, for the first choice of `constants`, so that they can be compared."""
    named, interface = dict(kwargs), operator.interface
    tried = {name: value for name, value in constants.items() if not name.isupper()}
    bound = interface.bind(args, named.pop("out", None), named | tried)
    named = {name: value for name, value in named.items() if name in bound.attributes}
    interface.make_outputs(bound)
    values: list[list[Any]] = []
    for parameter, items in zip(interface.parameters, bound.values, strict=True):
        values.append([])
        for place, item in enumerate(items):
            fields: Any = tensor_fields(item)
            key = f"{parameter.name}[{place}]" if parameter.is_list else parameter.name
            values[-1].append(item if fields is None else _Tensor(key, numpy_dtype(fields[0]), fields[1]))
            if fields is not None:
                named[key] = _as_argument(item)
    return TunedOperator(operator, values), named
