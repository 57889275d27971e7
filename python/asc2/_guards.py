"""Snapshots of the Python state that compiling can read, and the check that it has not changed.

A value is followed to everything that code could reach from it: the items of a container, the attributes of an object
and its class, and the defaults, closure and globals of a function. The snapshot is taken before that code runs.
"""

from __future__ import annotations

import collections
import functools
import gc
import inspect
import io
import operator
import pickle
import re
import types
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import partial
from typing import Any

import numpy as np

from asc2 import _purity
from ascsim import _engine

Reader = Callable[[], Any]

MISSING = object()
# Beyond these, compiling again is faster than comparing.
MAX_ITEMS = 20_000
MAX_ARRAY_BYTES = 4 << 20

_ATOMS = frozenset({int, float, str, bytes, bool, complex, range, types.NoneType, types.EllipsisType, object})
_FIELDS = (
    types.MemberDescriptorType,
    types.GetSetDescriptorType,
    type(vars(collections.namedtuple("Row", "field"))["field"]),
)
_STATELESS = (
    *_FIELDS,
    types.MethodDescriptorType,
    types.WrapperDescriptorType,
    types.ClassMethodDescriptorType,
    types.NotImplementedType,
    types.CodeType,
    re.Pattern,
    np.dtype,
    np.number,
    np.bool_,
)
# For each type that is written in C, how to read all that an instance holds, apart from its `__dict__`.
_CONTENTS: dict[type, Callable[[Any], Any]] = {
    **dict.fromkeys((list, tuple, set, frozenset, collections.deque), list),
    **dict.fromkeys((dict, collections.OrderedDict, types.MappingProxyType), lambda mapping: list(mapping.items())),
    **dict.fromkeys((staticmethod, classmethod), operator.attrgetter("__func__")),
    collections.defaultdict: operator.attrgetter("default_factory"),
    types.MethodType: operator.attrgetter("__func__", "__self__"),
    types.SimpleNamespace: type,
    property: operator.attrgetter("fget", "fset"),
    partial: operator.attrgetter("func", "args", "keywords"),
    slice: operator.attrgetter("start", "stop", "step"),
    bytearray: bytes,
    np.ndarray: lambda array: (array.dtype, array.shape, array.tobytes()),
}
_FUNCTION_PARTS = operator.attrgetter("__code__", "__defaults__", "__kwdefaults__")


class _TooLarge(Exception):
    pass


def _is_stored(owner: Any, name: str) -> bool:
    """Whether reading the attribute runs no Python code, so that a guard can simply read it again."""
    if type(owner) is types.ModuleType:
        return name in vars(owner)
    found = inspect.getattr_static(owner, name, MISSING)
    if isinstance(found, _FIELDS):
        # Some fields, such as `array.T`, give a new object each time.
        read = partial(getattr, owner, name)
        return hasattr(owner, name) and _engine.first_failed_guard([(read, read())]) < 0
    is_own = not isinstance(owner, type) and getattr(owner, "__dict__", {}).get(name, MISSING) is found
    return found is not MISSING and (is_own or not hasattr(type(found), "__get__"))


def _is_special(name: object) -> bool:
    return isinstance(name, str) and name.startswith("__") and name.endswith("__")


def _is_bookkeeping(cls: type, name: str) -> bool:
    """Whether an entry of a class is one that Python keeps for itself, such as `__annotations__`."""
    if _is_special(name):
        return not callable(entry := vars(cls)[name]) and not hasattr(type(entry), "__get__")
    return name == "_abc_impl" or (issubclass(cls, Enum) and name.startswith("_") and name.endswith("_"))


def cell_reader(cell: types.CellType) -> Reader:
    return partial(getattr, cell, "cell_contents")


def item_reader(mapping: Mapping[Any, Any], key: object) -> Reader:
    return partial(mapping.get, key, MISSING)


class Guards:
    """The state that one compilation can read. It is compared with its snapshot before each later launch."""

    def __init__(self) -> None:
        self.is_complete = True
        """False once something can be read that cannot be watched, such as a file or the clock."""
        self._guards: list[tuple[Reader, Any]] = []
        self._names: list[str] = []
        self._name = ""
        self._followed: set[object] = set()
        self._seen: dict[int, Any] = {}
        self._pending: list[Any] = []
        self._items = 0

    def hold(self) -> bool:
        return _engine.first_failed_guard(self._guards) < 0

    def first_change(self) -> str | None:
        """The name through which something that has changed was reached."""
        position = _engine.first_failed_guard(self._guards)
        return None if position < 0 else self._names[position]

    def watch(self, value: Any, name: str) -> None:
        if type(value) not in _ATOMS:
            self._pending.append(value)
            self._visit_pending(name)

    def watch_variable(self, read: Reader, name: str, attributes: tuple[str, ...], place: object) -> None:
        """Watches `name.a.b` for the attributes a and b. `place` holds the variable."""
        if (key := (id(place), name, attributes)) not in self._followed:
            self._followed.add(key)
            self._visit_pending(name, partial(self._add_path, read, attributes))

    def _visit_pending(self, name: str, first: Callable[[], None] = lambda: None) -> None:
        self._name = name
        try:
            first()
            while self._pending and self._is_useful():
                value = self._pending.pop()
                if id(value) not in self._seen:
                    self._seen[id(value)] = value
                    self._visit(value)
        except (_TooLarge, RecursionError):
            self.is_complete = False
        self._pending.clear()

    def _is_useful(self) -> bool:
        return self.is_complete

    def _add_unchanged(self, read: Reader, snapshot: Any) -> None:
        self._guards.append((read, snapshot))
        self._names.append(self._name)

    def _add(self, read: Reader) -> None:
        self._add_unchanged(read, self._snapshot(read()))

    def _snapshot(self, value: Any) -> Any:
        """A copy of nested lists, tuples and dicts. The other objects in them are visited later."""
        kind = type(value)
        if kind is list or kind is tuple or kind is dict:
            self._items += len(value)
            if self._items > MAX_ITEMS:
                raise _TooLarge
            if kind is dict:
                return {self._snapshot(key): self._snapshot(entry) for key, entry in value.items()}
            return kind(map(self._snapshot, value))
        if kind not in _ATOMS:
            self._pending.append(value)
        return value

    def _add_path(self, read: Reader, attributes: tuple[str, ...]) -> None:
        """`config.tile` depends on that one attribute, whatever else `config` holds."""
        try:
            value = read()
        except ValueError:  # The cell of a closure is still empty.
            self.is_complete = False
            return
        for name in attributes:
            if not _is_stored(value, name):
                break
            self._add_unchanged(read, value)
            read = partial(getattr, value, name)
            value = read()
        self._add_unchanged(read, self._snapshot(value))

    def _add_namespace(self, owner: Any, is_ignored: Callable[[str], bool]) -> None:
        namespace = vars(owner)
        if not isinstance(owner, type):
            self._add_unchanged(partial(vars, owner), namespace)
        self._add_names(namespace, is_ignored)
        for name in list(namespace):
            if not is_ignored(name):
                self._add(item_reader(namespace, name))

    def _add_names(self, namespace: Mapping[str, Any], is_ignored: Callable[[str], bool]) -> None:
        self._add_unchanged(partial(len, namespace), len(namespace))

    def _visit(self, value: Any) -> None:
        kind = type(value)
        self._items += 1
        if self._items > MAX_ITEMS:
            raise _TooLarge
        if kind is list or kind is tuple or kind is dict:
            self._add(lambda: value)
        elif _purity.is_our_module(kind.__module__) and not isinstance(value, type):
            if getattr(kind, "_holds_user_values", False):
                self._add_namespace(value, lambda name: name.startswith("_"))
        elif kind is types.FunctionType:
            self._visit_function(value)
        elif isinstance(value, type):
            self._visit_class(value)
        elif kind is functools.cached_property:
            self._pending.append(value.func)
        elif kind is types.ModuleType:
            self._visit_module(value)
        elif kind in (types.BuiltinMethodType, types.MethodWrapperType) and not _purity.is_unbound(value):
            self._pending.append(value.__self__)
        elif not isinstance(value, _STATELESS) and not _purity.is_pure_c_object(value):
            self._visit_instance(value)

    def _visit_function(self, function: types.FunctionType) -> None:
        module = function.__globals__.get("__name__", "")
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        if _purity.is_library(module):
            if not _purity.is_pure_function(function):
                return self._visit_opaque(function)
            # A decorator such as `contextlib.contextmanager` holds the user's function in its closure.
            for cell in () if _purity.is_our_module(module) else cells.values():
                self._add_path(cell_reader(cell), ())
            return
        self._add(partial(_FUNCTION_PARTS, function))
        self._add_namespace(function, _is_special)
        reads = _purity.reads_of(function.__code__)
        self.is_complete &= not reads.is_dynamic
        for name, attributes in reads.cells:
            if name in cells:
                self._add_path(cell_reader(cells[name]), attributes)
        builtin_names = function.__builtins__  # type: ignore[attr-defined, unused-ignore]
        for name, attributes in reads.globals:
            self._add_path(item_reader(function.__globals__, name), attributes)
            if name not in function.__globals__:
                self._add_path(item_reader(builtin_names, name), attributes)

    def _visit_class(self, cls: type) -> None:
        if not _purity.is_library_class(cls):
            self._add(partial(getattr, cls, "__bases__"))
            self._pending.append(type(cls))
            self._add_namespace(cls, partial(_is_bookkeeping, cls))
        elif not _purity.is_pure(cls.__module__, cls.__name__):
            self._visit_opaque(cls)

    def _visit_module(self, module: types.ModuleType) -> None:
        if not _purity.is_library(module.__name__):
            self._add_namespace(module, lambda name: _is_special(name) and name != "__getattr__")
        elif not _purity.is_pure_module(module.__name__):
            self._visit_opaque(module)

    def _visit_instance(self, value: Any) -> None:
        kind = type(value)
        in_c = [base for base in kind.__mro__ if _purity.is_written_in_c(base) and base not in _ATOMS]
        is_readable = all(base in _CONTENTS for base in in_c) and not (
            isinstance(value, np.ndarray) and (value.dtype.hasobject or value.nbytes > MAX_ARRAY_BYTES)
        )
        if not is_readable or (_purity.is_library_class(kind) and not _purity.is_pure(kind.__module__, kind.__name__)):
            return self._visit_opaque(value)
        self._add(partial(type, value))
        for base in in_c:
            self._add(partial(_CONTENTS[base], value))
        for base in kind.__mro__:
            for name, field in vars(base).items() if "__slots__" in vars(base) else ():
                if isinstance(field, types.MemberDescriptorType):
                    self._add(partial(getattr, value, name, MISSING))
        if kind.__dictoffset__ and kind is not types.MethodType:
            self._add_namespace(value, partial(self._is_ignored_attribute, kind))

    def _is_ignored_attribute(self, kind: type, name: str) -> bool:
        return _is_special(name)

    def _visit_opaque(self, value: Any) -> None:
        self.is_complete = False


class BlockGuards(Guards):
    """The objects that exist before a run-time loop or branch. Its body is compiled once, so it must not change them.

    These guards go on past what cannot be watched, and ignore the caches that Python fills by itself.
    """

    def _is_useful(self) -> bool:
        return True

    def _add_names(self, namespace: Mapping[str, Any], is_ignored: Callable[[str], bool]) -> None:
        self._add(lambda: [name for name in namespace if not is_ignored(name)])

    def _is_ignored_attribute(self, kind: type, name: str) -> bool:
        return _is_special(name) or isinstance(getattr(kind, str(name), None), functools.cached_property)

    def _visit_opaque(self, value: Any) -> None:
        """Watches as much as shows that an iterator, a random generator or a torch tensor has been advanced."""
        module = type(value).__module__
        if isinstance(value, types.GeneratorType):
            self._add(lambda: value.gi_frame and value.gi_frame.f_lasti)
        if isinstance(value, Iterator) and not isinstance(value, io.IOBase):
            self._add(lambda: (repr(value), operator.length_hint(value), gc.get_referents(value)))
        elif module.startswith(("random", "numpy.random")) and type(value).__name__ != "SystemRandom":
            self._add(partial(pickle.dumps, value))
        elif module.startswith("torch") and hasattr(value, "is_inference") and not isinstance(value, type):
            self._add(lambda: value.is_inference() or value._version)
