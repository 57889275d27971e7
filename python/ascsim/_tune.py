"""`ascsim.tune`: ranks a kernel's configurations by their predicted time."""

from __future__ import annotations

import functools
import itertools
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ascsim import _engine
from ascsim._errors import BuildError, DeviceWarning
from ascsim._json import parse
from ascsim._prediction import EXPECTED_ERROR_TEXT, LaunchProfile

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ascsim._snapshot import Key, Outputs, Snapshot

MAX_TRIALS = 100_000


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
        return ", ".join([*(f"{name}={value!r}" for name, value in self.constants.items()), f"{self.blocks} blocks"])


@dataclass(frozen=True)
class Tuning:
    """The configurations that fit and agree, the fastest first, and those that were dropped."""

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
        return "\n".join([*lines, EXPECTED_ERROR_TEXT])


def _configure(kernel: Any, constants: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """For Ascend C, constants with names in capitals are macros. Returns the kernel, and the constants to pass it."""
    from ascsim._ascendc.module import Kernel

    macros = {name: value for name, value in constants.items() if isinstance(kernel, Kernel) and name.isupper()}
    passed = {name: value for name, value in constants.items() if name not in macros}
    return kernel.with_defines(macros) if macros else kernel, passed


def _run(kernel: Any, chip: str, snapshot: Snapshot, trial: Trial) -> tuple[Trial, Outputs]:
    """Runs one configuration, perhaps in another process. Returns it with the tensors that it changed."""
    _engine.set_current_chip(_engine.find_chip(chip))
    arguments, tensors = snapshot.fresh()
    named = {key: value for key, value in arguments.items() if isinstance(key, str)}
    clock = _engine.Clock(_engine.Keep.figures, this_thread_only=True)
    clock.attach()
    try:
        configured, constants = _configure(kernel, trial.constants)
        configured[trial.blocks](*(arguments[key] for key in arguments if key not in named), **named, **constants)
    except (RuntimeError, ValueError, AssertionError, BuildError) as error:
        return replace(trial, reason=str(error) or repr(error)), {}
    finally:
        clock.detach()
    if len(clock) != 1:
        raise RuntimeError(f"a configuration must launch one kernel, but {trial.label} launched {len(clock)}")
    launch = LaunchProfile(parse(clock.summary(0)), dict)
    return replace(trial, time_us=launch.time_us, bound=launch.bound), snapshot.changed(tensors)


def _trials(constants: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]], blocks: list[int]) -> list[Trial]:
    choices: Iterable[Mapping[str, Any]]
    if isinstance(constants, Mapping):
        for name, values in constants.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise TypeError(f"the candidates for `{name}` must be a list, such as [{values!r}]")
        choices = (dict(zip(constants, values, strict=True)) for values in itertools.product(*constants.values()))
    else:
        choices = constants
    trials = list(itertools.islice((Trial(dict(each), count) for each in choices for count in blocks), MAX_TRIALS + 1))
    if not trials:
        raise ValueError("there is nothing to try: give at least one block count, and one value for each constant")
    if len(trials) > MAX_TRIALS:
        raise ValueError(f"there are more than {MAX_TRIALS} configurations; try fewer at a time")
    return trials


def _results(
    executor: Executor | None, trials: list[Trial], run: Callable[[Trial], tuple[Trial, Outputs]]
) -> Iterator[tuple[Trial, Outputs]]:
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


def tune(
    kernel: Any,
    /,
    *args: Any,
    constants: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]] = ({},),
    blocks: int | Iterable[int],
    outputs: Sequence[Any] | None = None,
    tolerance: float | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **kwargs: Any,
) -> Tuning:
    """Runs `kernel[count](*args, **kwargs, **choice)` for each block count and choice of constants, on copies.

    `constants` maps names to their candidates, of which every combination is tried, or lists the choices themselves.
    A configuration that does not compile or that faults is dropped. So, with a warning, is one whose results differ
    from those that most give, in `outputs` (by default every tensor) and by more than `tolerance` times the largest
    value. `executor` runs the trials elsewhere; then the kernel must be importable there.
    """
    # The command line must start without NumPy and rich.
    from rich.console import Console
    from rich.progress import track

    from ascsim._snapshot import Snapshot

    trials = _trials(constants, list(blocks) if isinstance(blocks, Iterable) else [blocks])
    arguments: dict[Key, Any] = dict(itertools.chain(enumerate(args), kwargs.items()))
    for output in outputs or ():
        if not any(output is value for value in arguments.values()):
            raise ValueError("each of `outputs` must be one of the kernel's arguments, the very same object")
    compared = {key for key, value in arguments.items() if outputs is None or any(value is each for each in outputs)}
    snapshot = Snapshot(arguments)

    dropped = []
    camps: list[tuple[Outputs, list[Trial]]] = []
    results = _results(executor, trials, functools.partial(_run, kernel, _engine.current_chip_name(), snapshot))
    for trial, changed in track(results, "tuning", len(trials), console=Console(stderr=True), disable=not progress):
        if trial.reason:
            dropped.append(trial)
            continue
        changed = {key: tensor for key, tensor in changed.items() if key in compared}
        camp = next((camp for camp in camps if not snapshot.difference(changed, camp[0], tolerance)), None)
        if camp is None:
            camps.append(camp := (changed, []))
        camp[1].append(trial)
    if not camps:
        reasons = "\n".join(f"{trial.label}: {trial.reason}" for trial in dropped[:5])
        raise RuntimeError(f"none of the {len(trials)} configurations runs:\n{reasons}")

    agreed, ranked = max(camps, key=lambda camp: len(camp[1]))
    for theirs, members in camps:
        if members is not ranked:
            reason = f"its results differ from those of {ranked[0].label} in "
            reason += snapshot.difference(theirs, agreed, tolerance) or "the last bits"
            dropped += [replace(trial, reason=reason) for trial in members]
            warnings.warn(f"{members[0].label} is dropped: {reason}", DeviceWarning, stacklevel=2)
    return Tuning(sorted(ranked, key=lambda trial: trial.time_us), dropped)
