"""`ascsim.tune`: ranks a kernel's configurations by their predicted time."""

from __future__ import annotations

import contextlib
import functools
import inspect
import itertools
import json
import math
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from ascsim import _engine
from ascsim._accuracy import error_text
from ascsim._check import Report, isolated, listed_tensors
from ascsim._errors import BuildError, DeviceWarning, is_trial

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ascsim._agreement import Comparison, Effects
    from ascsim._snapshot import Key, Snapshot

_Item = TypeVar("_Item")

MAX_TRIALS = 100_000

L2Mode = Literal["cold", "warm"]
Constants = Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]]
Blocks = int | Iterable[int] | Callable[[dict[str, Any]], int | Iterable[int]]


@dataclass(frozen=True)
class Trial:
    """One configuration, with its predicted time and what bounds it, or with the reason why it was dropped."""

    constants: dict[str, Any]
    blocks: int
    time_us: float = math.inf
    bound: str = ""
    reason: str = ""

    @property
    def label(self) -> str:
        """Such as "tile=4096, 48 blocks"."""
        parts = [f"{name}={value!r}" for name, value in self.constants.items()]
        return ", ".join([*parts, f"{self.blocks} blocks"] if self.blocks or not parts else parts)


@dataclass(frozen=True)
class Tuning:
    """The configurations that run, pass the checker and agree, the fastest first, and those that were dropped."""

    ranked: list[Trial]
    dropped: list[Trial]

    @property
    def best(self) -> Trial:
        """The fastest."""
        return self.ranked[0]

    def __str__(self) -> str:
        from ascsim._profile_text import format_time

        width = max(len(trial.label) for trial in self.ranked + self.dropped)
        lines = [
            f"{trial.label:<{width}}  {format_time(trial.time_us):>8}  {trial.time_us / self.best.time_us:5.2f}x"
            f"  bound by {trial.bound}"
            for trial in self.ranked
        ]
        lines += [f"{trial.label:<{width}}  dropped: {trial.reason.splitlines()[0]}" for trial in self.dropped]
        return _engine.printable("\n".join([*lines, error_text(self.best.time_us)]))


@dataclass(frozen=True)
class TrialOptions:
    tolerance: float | None
    allow: list[str]
    executor: Executor | None
    progress: bool
    l2: L2Mode

    def __post_init__(self) -> None:
        if self.l2 not in ("cold", "warm"):
            raise ValueError(f"l2 is {self.l2!r}, but must be 'cold' or 'warm'")
        if self.tolerance is not None and not self.tolerance >= 0:
            raise ValueError(f"tolerance is {self.tolerance!r}, but must be 0 or more")

    def allowed(self) -> list[str]:
        """With the codes that an enclosing `--allow` names."""
        return [*self.allow, *_engine.allowed_codes()]


def parameter_names(kernel: Any) -> list[str]:
    """Of an asc2 or Ascend C kernel. Empty for anything else."""
    from ascsim._ascendc.module import Kernel

    if isinstance(kernel, Kernel):
        return kernel.parameter_names
    is_asc2 = hasattr(kernel, "__wrapped__") and hasattr(kernel, "__getitem__")
    return list(inspect.signature(kernel).parameters) if is_asc2 else []


def configure(kernel: Any, constants: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """For Ascend C, constants with names in capitals are macros. Returns the kernel, and the constants to pass it."""
    from ascsim._ascendc.module import Kernel
    from ascsim._operator.tuning import TunedOperator

    takes_macros = isinstance(kernel, Kernel | TunedOperator)
    macros = {name: value for name, value in constants.items() if takes_macros and name.isupper()}
    passed = {name: value for name, value in constants.items() if name not in macros}
    return kernel.with_defines(macros) if macros else kernel, passed


@contextlib.contextmanager
def _trial_observers(allow: Sequence[str], l2: L2Mode) -> Iterator[tuple[Report, _engine.Profiler]]:
    """A trial has a checker and a profiler of its own. Those that watch the user's program do not see it."""
    checker, profiler = _engine.Checker(False, allow), _engine.Profiler(_engine.Keep.figures, _engine.L2Mode[l2])
    with isolated(), contextlib.ExitStack() as undo:
        undo.callback(is_trial.reset, is_trial.set(True))
        for observer in (checker, profiler):
            observer.attach()
            undo.callback(observer.detach)
        yield Report(checker.json), profiler


def _run(
    kernel: Any, chip: str, allow: Sequence[str], l2: L2Mode, snapshot: Snapshot, trial: Trial
) -> tuple[Trial, Effects]:
    """Runs one configuration, perhaps in another process. Returns it with what it did to each tensor."""
    from ascsim._snapshot import TrialArguments

    _engine.set_current_chip(_engine.find_chip(chip))
    copy = TrialArguments(snapshot)
    named = {key: value for key, value in copy.arguments.items() if isinstance(key, str)}
    positional = [value for key, value in copy.arguments.items() if key not in named]
    try:
        with _trial_observers(allow, l2) as (report, profiler), copy.watching():
            configured, constants = configure(kernel, trial.constants)
            configured[trial.blocks](*positional, **named, **constants)
    except (RuntimeError, ValueError, AssertionError, BuildError) as error:
        return replace(trial, reason=str(error) or repr(error)), {}
    if errors := report.errors:
        return replace(trial, reason="\n\n".join(map(str, errors))), {}
    if len(profiler) != 1:
        raise RuntimeError(f"a configuration must launch one kernel, but {trial.label} launched {len(profiler)}")
    figures = json.loads(profiler.summary(0))
    return replace(trial, blocks=figures["blocks"], time_us=figures["time_us"], bound=figures["bound"]), copy.effects()


def _up_to_limit(candidates: Iterable[_Item]) -> list[_Item]:
    """Stops just past the limit, since there may be endlessly many."""
    return list(itertools.islice(candidates, MAX_TRIALS + 1))


def _check_count(total: int) -> None:
    if total == 0:
        raise ValueError("there is nothing to try: give at least one block count, and one value for each constant")
    if total > MAX_TRIALS:
        raise ValueError(f"there are more than {MAX_TRIALS} configurations; try fewer at a time")


def list_choices(constants: Constants) -> list[dict[str, Any]]:
    if not isinstance(constants, Mapping):
        choices = _up_to_limit(constants)
        _check_count(len(choices))
        return [dict(choice) for choice in choices]
    for name, values in constants.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"the candidates for `{name}` must be a list, such as [{values!r}]")
    lists = [_up_to_limit(values) for values in constants.values()]
    _check_count(math.prod(map(len, lists)))
    return [dict(zip(constants, values, strict=True)) for values in itertools.product(*lists)]


def list_trials(choices: list[dict[str, Any]], blocks: Blocks, named: dict[str, Any]) -> list[Trial]:
    """`named` has the call's arguments, for a function that gives the block counts."""

    def listed(counts: int | Iterable[int]) -> list[int]:
        return _up_to_limit(counts) if isinstance(counts, Iterable) else [counts]

    if callable(blocks):
        pairs = _up_to_limit((choice, count) for choice in choices for count in listed(blocks(named | choice)))
    else:
        pairs = _up_to_limit(itertools.product(choices, listed(blocks)))
    _check_count(len(pairs))
    return [Trial(dict(choice), count) for choice, count in pairs]


def _results(
    executor: Executor | None, trials: list[Trial], run: Callable[[Trial], tuple[Trial, Effects]]
) -> Iterator[tuple[Trial, Effects]]:
    """In the trials' order, so that the outcome does not depend on which worker is quicker."""
    if executor is None:
        yield from map(run, trials)
        return
    futures = [executor.submit(run, trial) for trial in trials][::-1]
    try:
        while futures:
            yield futures.pop().result()
    finally:
        for future in futures:
            future.cancel()


@dataclass
class _Group:
    """Configurations whose results agree with those of the first."""

    effects: Effects
    trials: list[Trial]


def _most_trusted(groups: list[_Group], comparison: Comparison) -> _Group:
    """The largest group, or in a tie the earliest. A group that skips part of another's work has no vote."""
    complete = [
        group for group in groups if not any(comparison.is_incomplete(group.effects, each.effects) for each in groups)
    ]
    return max(complete or groups, key=lambda group: len(group.trials))


def _warn(text: str) -> None:
    """At the user's line, which is the first outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, DeviceWarning, stacklevel=level)


def tune(
    kernel: Any,
    /,
    *args: Any,
    constants: Constants = ({},),
    blocks: Blocks | None = None,
    outputs: Iterable[Any] | None = None,
    tolerance: float | None = None,
    allow: Iterable[str] = (),
    executor: Executor | None = None,
    progress: bool = True,
    l2: L2Mode = "cold",
    **kwargs: Any,
) -> Tuning:
    """Runs `kernel[count](*args, **kwargs, **choice)` for each block count and choice of constants, on copies.

    `constants` maps names to their candidates, of which every combination is tried, or lists the choices themselves.
    `blocks` may be a function, which gets a dict of the arguments and the choice, and returns one count or several.
    A configuration is dropped if it does not compile, or if the checker finds an error whose code is not in `allow`.
    It is dropped with a warning if it stores fewer elements of `outputs` (by default every tensor) than another does,
    or other values than most do. `executor` runs the trials elsewhere; the kernel must then be importable there.
    With `l2="warm"` a configuration's time is that of repeating its launch.
    An operator takes no `blocks`, and its constants are attributes, or in capitals macros.
    """
    from ascsim._operator.operator import Operator
    from ascsim._operator.tuning import flatten

    if isinstance(kernel, Operator) == (blocks is not None):
        raise TypeError("a kernel needs `blocks`; an operator takes none, since its tiling function chooses")
    named = dict(zip(parameter_names(kernel), args, strict=False)) | kwargs if callable(blocks) else {}
    trials = list_trials(list_choices(constants), 0 if blocks is None else blocks, named)
    if isinstance(kernel, Operator):
        (kernel, kwargs), args = flatten(kernel, args, kwargs, trials[0].constants), ()
    options = TrialOptions(tolerance, [allow] if isinstance(allow, str) else list(allow), executor, progress, l2)
    return run_trials(kernel, args, kwargs, trials, outputs, options)


def run_trials(
    kernel: Any,
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    trials: list[Trial],
    outputs: Iterable[Any] | None,
    options: TrialOptions,
) -> Tuning:
    # The command line must start without NumPy and rich.
    from rich.console import Console
    from rich.progress import track

    from ascsim._agreement import Comparison
    from ascsim._snapshot import Snapshot

    arguments: dict[Key, Any] = dict(itertools.chain(enumerate(args), kwargs.items()))
    snapshot = Snapshot(arguments)
    if outputs is not None and not (outputs := listed_tensors(outputs)):
        raise ValueError("`outputs` is empty, so no result would be compared; leave it out to compare every tensor")
    for output in outputs or ():
        if not any(output is arguments[key] for key in snapshot.views):
            raise ValueError("each of `outputs` must be one of the kernel's tensor arguments, the very same object")
    compared = [key for key in snapshot.views if outputs is None or any(arguments[key] is each for each in outputs)]
    comparison = Comparison(compared, options.tolerance)
    allowed = options.allowed()
    _engine.Checker(False, allowed)  # It refuses an unknown code.

    dropped: list[Trial] = []
    groups: list[_Group] = []
    run = functools.partial(_run, kernel, _engine.current_chip_name(), allowed, options.l2, snapshot)
    results = _results(options.executor, trials, run)
    tracked = track(results, "tuning", len(trials), console=Console(stderr=True), disable=not options.progress)
    for asked, (outcome, effects) in zip(trials, tracked, strict=True):
        trial = replace(outcome, constants=asked.constants)  # The user's own objects, and not a worker's copies.
        if trial.reason:
            dropped.append(trial)
        elif group := next((each for each in groups if not comparison.difference(effects, each.effects)), None):
            group.trials.append(trial)
        else:
            groups.append(_Group(effects, [trial]))
    if not groups:
        reasons = "\n".join(f"{trial.label}: {trial.reason}" for trial in dropped[:5])
        raise RuntimeError(_engine.printable(f"none of the {len(trials)} configurations runs:\n{reasons}"))

    trusted = _most_trusted(groups, comparison)
    for group in groups:
        if group is not trusted:
            difference = comparison.difference(group.effects, trusted.effects) or "its last bits differ"
            reason = f"compared with {trusted.trials[0].label}, {difference}"
            dropped += [replace(trial, reason=reason) for trial in group.trials]
            _warn(f"{group.trials[0].label} is dropped: {reason}")
    if all(effect.values is None for effect in trusted.effects.values()):
        _warn("no configuration stores anything, so their results were not compared")
    return Tuning(sorted(trusted.trials, key=lambda trial: trial.time_us), dropped)
