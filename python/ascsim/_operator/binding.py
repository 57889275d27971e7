"""Binds the arguments of a Python call to an operator's parameters and attributes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ascsim import _engine
from ascsim._arguments import ArgumentError
from ascsim._operator.attributes import attribute_value, python_type
from ascsim._operator.tensors import TO_BE_INFERRED, Fields, new_tensor, number_fields, tensor_fields


class Parameter(NamedTuple):
    name: str
    is_list: bool
    is_required: bool
    takes_numbers: bool
    is_shaped_by_kernel: bool
    updated_input: int | None
    """The input that it is, if it is an output in place."""


class Attribute(NamedTuple):
    name: str
    kind: str
    is_required: bool


class Bound(NamedTuple):
    call: _engine.OperatorCall
    values: list[list[Any]]
    """For each parameter, the caller's tensors. None stands for an output that is still to be made."""
    attributes: dict[str, Any]


class Interface:
    """An operator's definition, in the form that is quickest to read at each call."""

    def __init__(self, definition: _engine.OperatorDefinition) -> None:
        self.definition = definition
        self.type = definition.type
        names = [each.name for each in definition.inputs]
        self.input_count = len(names)
        self.parameters = [
            Parameter(
                each.name,
                each.is_list,
                each.is_required,
                takes_numbers=each.is_read_by_host or each.is_scalar or each.is_scalar_list,
                is_shaped_by_kernel=each.is_shaped_by_kernel,
                updated_input=names.index(each.name) if index >= len(names) and each.name in names else None,
            )
            for index, each in enumerate([*definition.inputs, *definition.outputs])
        ]
        self.inputs, self.outputs = self.parameters[: len(names)], self.parameters[len(names) :]
        self.attributes = [Attribute(each.name, each.kind, each.is_required) for each in definition.attributes]

    def __str__(self) -> str:
        """Such as "Scale(x, bias=None, *, alpha: float = ...) -> y"."""

        def tensor(each: Parameter) -> str:
            return f"[{each.name}...]" if each.is_list else each.name

        parts = [tensor(each) + ("" if each.is_required or each.is_list else "=None") for each in self.inputs]
        parts += ["*"] if self.attributes else []
        parts += [f"{name}: {python_type(kind)}{'' if needed else ' = ...'}" for name, kind, needed in self.attributes]
        return f"{self.type}({', '.join(parts)}) -> {', '.join(map(tensor, self.outputs)) or 'None'}"

    def _misuse(self, problem: str) -> TypeError:
        return TypeError(_engine.printable(f"{self.type} {problem}\nhint: it is {self}"))

    def _refusal(self, name: str, error: ArgumentError) -> Exception:
        return error.kind(_engine.printable(f"`{name}` of {self.type} {error}\nhint: {error.hint}"))

    def _items(self, parameter: Parameter, value: Any) -> list[Any]:
        if value is None:
            return []
        if parameter.is_list and not isinstance(value, list | tuple):
            raise self._misuse(f"takes a list of tensors as `{parameter.name}`, not {type(value).__name__}")
        if parameter.is_list and any(item is None for item in value):
            raise self._misuse(f"cannot have None in the list `{parameter.name}`")
        return list(value) if parameter.is_list else [value]

    def _fields(self, parameter: Parameter, value: Any) -> Fields:
        try:
            fields = TO_BE_INFERRED if value is None else tensor_fields(value)
            if fields is None and parameter.takes_numbers:
                fields = number_fields(value)
        except ArgumentError as error:
            raise self._refusal(parameter.name, error) from None
        if fields is None:
            wanted = "a tensor or numbers" if parameter.takes_numbers else "a NumPy or torch tensor"
            raise self._misuse(f"takes {wanted} as `{parameter.name}`, not {type(value).__name__}")
        return fields

    def _input_values(self, given: Sequence[Any], named: dict[str, Any]) -> list[list[Any]]:
        if len(given) > self.input_count:
            raise self._misuse(f"takes {self.input_count} inputs, not {len(given)}; attributes are given by name")
        values = []
        for index, parameter in enumerate(self.inputs):
            value = given[index] if index < len(given) else named.pop(parameter.name, None)
            if value is None and parameter.is_required:
                raise self._misuse(f"needs the input `{parameter.name}`")
            values.append(self._items(parameter, value))
        return values

    def _output_values(self, out: Any, inputs: list[list[Any]]) -> list[list[Any]]:
        given = [None] * len(self.outputs) if out is None else [out] if len(self.outputs) == 1 else out
        if not isinstance(given, list | tuple) or len(given) != len(self.outputs):
            raise self._misuse(f"has {len(self.outputs)} outputs, so out= must be a tuple of that length")
        values = []
        for parameter, value in zip(self.outputs, given, strict=True):
            items = self._items(parameter, value)
            if parameter.updated_input is not None:
                updated = inputs[parameter.updated_input]
                if items and list(map(id, items)) != list(map(id, updated)):
                    raise self._misuse(
                        f"updates `{parameter.name}` in place, so out= cannot give another tensor for it"
                    )
                items = updated
            elif value is None and parameter.is_list:
                lengths = [len(each) for each, source in zip(inputs, self.inputs, strict=True) if source.is_list]
                if not lengths:
                    raise self._misuse(
                        f"needs out=, since the length of the list `{parameter.name}` cannot be inferred"
                    )
                items = [None] * lengths[0]
            elif value is None and (out is None or parameter.is_required):
                items = [None]
            values.append(items)
        return values

    def _attribute_values(self, named: dict[str, Any]) -> list[object]:
        values = []
        for name, kind, is_required in self.attributes:
            value = named.get(name)
            if value is None and is_required:
                raise self._misuse(f"needs the attribute `{name}`")
            try:
                values.append(None if value is None else attribute_value(kind, value))
            except ArgumentError as error:
                raise self._refusal(name, error) from None
        return values

    def bind(self, given: Sequence[Any], out: Any, named: dict[str, Any]) -> Bound:
        """Infers the outputs that are not given. Inputs are taken out of `named`."""
        values = self._input_values(given, named)
        if named and (unknown := named.keys() - (each.name for each in self.attributes)):
            name = min(unknown)
            is_input = any(each.name == name for each in self.inputs)
            raise self._misuse(f"is given `{name}` twice" if is_input else f"has no attribute `{name}`")
        values += self._output_values(out, values)
        fields = [
            [self._fields(parameter, item) for item in items]
            for parameter, items in zip(self.parameters, values, strict=True)
        ]
        call = _engine.OperatorCall(self.definition, fields, self._attribute_values(named))
        needs_inference = False
        for parameter, tensors in zip(self.outputs, fields[self.input_count :], strict=True):
            for tensor in tensors:
                needs_inference |= tensor is TO_BE_INFERRED
                if not tensor[4] or isinstance(tensor[3], bytes):
                    problem = ArgumentError(ValueError, "is an output, but cannot be written", "pass a writable tensor")
                    raise self._refusal(parameter.name, problem)
        if needs_inference:
            call.infer()
        return Bound(call, values, named)

    def make_outputs(self, bound: Bound) -> None:
        """Fills in the outputs that were inferred."""
        like = next(
            (
                item
                for items in bound.values
                for item in items
                if hasattr(item, "itemsize") and hasattr(item, "__len__")
            ),
            None,
        )
        for index in range(self.input_count, len(self.parameters)):
            items = bound.values[index]
            for place, item in enumerate(items):
                if item is not None:
                    continue
                try:
                    items[place], address = new_tensor(like, *bound.call.tensor(index, place))
                except ArgumentError as error:
                    raise self._refusal(self.parameters[index].name, error) from None
                bound.call.set_address(index, place, address)
