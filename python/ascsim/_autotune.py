"""`ascsim.autotune`: a kernel that tunes itself for each kind of call, and keeps the results between runs."""

from __future__ import annotations

import functools
import json
import numbers
import os
import pkgutil
import re
import sys
import types
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ascsim import _engine
from ascsim._errors import BuildError
from ascsim._launcher import Launcher
from ascsim._tune import (
    Blocks,
    Constants,
    L2Mode,
    Trial,
    TrialOptions,
    Tuning,
    configure,
    list_choices,
    list_trials,
    parameter_names,
    run_trials,
)

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from pathlib import Path

_VERSION = 1


def _describe(value: Any, is_key: bool) -> str:
    """All of an argument that can call for another tuning."""
    if hasattr(value, "shape") and hasattr(value, "dtype") and len(value.shape) > 0:
        return f"{value.dtype}{list(value.shape) if is_key else ''}"
    if not is_key:
        return type(value).__name__
    try:
        return memoryview(value).hex()
    except TypeError:
        return repr(value)


def _as_if_from(caller: types.FrameType) -> Callable[..., None]:
    """Calls a launcher from a frame with the caller's file and line, since a launch takes its place from there."""
    code = (lambda launch, args, kwargs: launch(*args, **kwargs)).__code__
    return types.FunctionType(code.replace(co_filename=caller.f_code.co_filename, co_firstlineno=caller.f_lineno), {})


def _import_kernel(name: str) -> Any:
    found = pkgutil.resolve_name(name)
    return found.kernel if isinstance(found, Autotuned) else found


class _Importable:
    """An asc2 kernel for an executor's workers. Its name in its module may be that of the `Autotuned` around it."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def __getitem__(self, blocks: int) -> Any:
        return self._kernel[blocks]

    def __reduce__(self) -> tuple[Any, ...]:
        return _import_kernel, (f"{self._kernel.__module__}:{self._kernel.__qualname__}",)


def _save(path: Path, tuning: Tuning, trials: list[Trial]) -> None:
    """Constants can be any objects, so a configuration is stored as its place among the trials."""
    places = {id(trial.constants): place for place, trial in enumerate(trials)}
    ranked = [[places[id(trial.constants)], trial.blocks, trial.time_us, trial.bound] for trial in tuning.ranked]
    dropped = [[places[id(trial.constants)], trial.reason] for trial in tuning.dropped]
    path.write_text(json.dumps({"version": _VERSION, "ranked": ranked, "dropped": dropped}))


def _load(path: Path, trials: list[Trial]) -> Tuning | None:
    try:
        saved = json.loads(path.read_bytes())
        ranked = [Trial(trials[place].constants, blocks, us, bound) for place, blocks, us, bound in saved["ranked"]]
        dropped = [replace(trials[place], reason=reason) for place, reason in saved["dropped"]]
        return Tuning(ranked, dropped) if saved["version"] == _VERSION and ranked else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


class Autotuned:
    """`kernel(...)` launches the best configuration. `kernel[blocks](...)` does so with other block counts."""

    def __init__(
        self,
        kernel: Any,
        choices: list[dict[str, Any]],
        blocks: Blocks | None,
        key: list[str] | None,
        outputs: list[str] | None,
        options: TrialOptions,
        cache: bool,
    ) -> None:
        self._names = parameter_names(kernel)
        if not self._names:
            raise TypeError(
                "autotune takes an asc2 or Ascend C kernel that has parameters: put @ascsim.autotune above "
                "@asc2.jit. For an operator, use ascsim.tune"
            )
        for name in (*(key or ()), *(outputs or ())):
            if name not in self._names:
                raise ValueError(f"the kernel has no parameter {name!r}; it has {', '.join(self._names)}")
        self.kernel = kernel
        """The kernel without tuning."""
        self.tuning: Tuning | None = None
        """That of the latest launch."""
        self._choices, self._blocks, self._key, self._outputs = choices, blocks, key, outputs
        self._options, self._keeps_results = options, cache
        self._constants = {name for choice in choices for name in choice}
        self._known: dict[Any, tuple[Tuning, Any, dict[str, Any]]] = {}
        functools.update_wrapper(self, kernel, updated=())

    def __call__(self, /, *args: Any, **kwargs: Any) -> None:
        if self._blocks is None:
            raise TypeError("the launch needs a block count: give autotune `blocks`, or launch as kernel[8](...)")
        self._launch(self._blocks, args, kwargs, sys._getframe(1))

    def __getitem__(self, blocks: Blocks) -> Callable[..., None]:
        return lambda *args, **kwargs: self._launch(blocks, args, kwargs, sys._getframe(1))

    def _launch(self, blocks: Blocks, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> None:
        named = dict(zip(self._names, args, strict=False)) | kwargs
        if given := self._constants.intersection(named):
            raise TypeError(f"autotune chooses `{min(given)}`; to choose it yourself, launch the kernel's `.kernel`")
        trials = list_trials(self._choices, blocks, named)
        call = tuple(sorted((name, _describe(value, self._is_key(name, value))) for name, value in named.items()))
        kind = _engine.current_chip_name(), call, tuple(trial.blocks for trial in trials)
        if kind not in self._known:
            tuning = self._tuning(kind, trials, args, kwargs, named)
            self._known[kind] = tuning, *configure(self.kernel, tuning.best.constants)
        tuning, kernel, constants = self._known[kind]
        self.tuning = tuning
        _as_if_from(caller)(kernel[tuning.best.blocks], args, kwargs | constants)

    def _is_key(self, name: str, value: Any) -> bool:
        is_float = isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral)
        return not is_float if self._key is None else name in self._key

    def _code(self, trial: Trial, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        """Changes whenever what the configuration compiles to does, so with any helper, header or global."""
        try:
            kernel, constants = configure(self.kernel, trial.constants)
            launcher = kernel[trial.blocks]
            is_asc2 = isinstance(launcher, Launcher)
            return str(launcher.prepare(args, kwargs | constants)[0] if is_asc2 else kernel.library.name)
        except (RuntimeError, ValueError, AssertionError, BuildError):
            return "it does not compile"

    def _tuning(
        self, kind: object, trials: list[Trial], args: tuple[Any, ...], kwargs: dict[str, Any], named: dict[str, Any]
    ) -> Tuning:
        import importlib.metadata

        from ascsim._build import cache

        def run() -> Tuning:
            outputs = None if self._outputs is None else [named.get(name) for name in self._outputs]
            kernel = _Importable(self.kernel) if hasattr(self.kernel, "__qualname__") else self.kernel
            return run_trials(kernel, args, kwargs, trials, outputs, self._options)

        if not self._keeps_results:
            return run()
        model = _engine.timing_parameters(_engine.current_chip()), cache.content(os.environ.get("ASCSIM_TIMING", ""))
        rules = self._outputs, self._options.tolerance, self._options.l2, self._options.allowed()
        described = re.sub(" at 0x[0-9a-f]+", "", repr((kind, [trial.label for trial in trials])))
        codes = [cache.digest(self._code(trial, args, kwargs)) for trial in trials]
        name = cache.digest(importlib.metadata.version("ascsim"), model, rules, described, codes)
        path = cache.folder() / f"{name}.tuning.json"
        with cache.locked(name):
            if (saved := _load(path, trials)) is not None:
                return saved
            tuning = run()
            cache.publish(path, lambda draft: _save(draft, tuning, trials))
            return tuning


def _names(names: Iterable[str] | None) -> list[str] | None:
    return None if names is None else [names] if isinstance(names, str) else list(names)


def autotune(
    *,
    constants: Constants = ({},),
    blocks: Blocks | None = None,
    key: Iterable[str] | None = None,
    outputs: Iterable[str] | None = None,
    tolerance: float | None = None,
    allow: Iterable[str] = (),
    executor: Executor | None = None,
    progress: bool = False,
    l2: L2Mode = "cold",
    cache: bool = True,
) -> Callable[[Any], Autotuned]:
    """A decorator for a kernel. The first launch of each kind runs `ascsim.tune`, and every launch uses its winner.

    Launches are of one kind if they have the same chip, dtypes, block counts and `key`. That names parameters, and by
    default it has all but the floats; of a tensor, it takes the shape. `outputs` names parameters too. With `cache`,
    later runs reuse a result until the kernel's code or the timing model changes. The rest is as for `tune`.
    """
    options = TrialOptions(tolerance, _names(allow) or [], executor, progress, l2)
    choices, keys, compared = list_choices(constants), _names(key), _names(outputs)
    if isinstance(blocks, Iterable):
        blocks = [trial.blocks for trial in list_trials([{}], blocks, {})]
    return lambda kernel: Autotuned(kernel, choices, blocks, keys, compared, options, cache)
