"""The comparison of two profiles, in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ascsim._profile_diff import KernelTimes, SavedProfile, pair_lines
from ascsim._profile_text import format_time, plain

_MAX_KERNELS = 12
_MAX_LINES = 10
# A pipe or a line is shown if it changed by this share of the launch.
_LEAST_CHANGE = 0.005


def _table(first: str, *last: str) -> Table:
    table = Table(box=None, padding=(0, 2, 0, 0), header_style="dim")
    table.add_column(first, overflow="fold")
    for heading in ("before", "after", "change"):
        table.add_column(heading, justify="right", no_wrap=True)
    for heading in last:
        table.add_column(heading, overflow="fold")
    return table


def _change(before: float | None, after: float | None) -> list[Text]:
    """Both times and the change. None is a time that only the other profile has."""
    times = [Text("-" if us is None else format_time(us)) for us in (before, after)]
    if not before or after is None:
        return [*times, Text("gone" if after is None else "new")]
    share = after / before - 1
    return [
        *times,
        Text(f"{share:+.1%}", "red" if share >= _LEAST_CHANGE else "green" if share <= -_LEAST_CHANGE else ""),
    ]


def _either(before: object, after: object) -> Text:
    return plain(str(after) if before == after else f"{before} -> {after}")


def _details(name: str, before: KernelTimes, after: KernelTimes) -> Iterator[RenderableType]:
    least_us = _LEAST_CHANGE * max(before.mean_us, after.mean_us)
    pipes, lines = _table("pipe"), _table("line", "source")
    for pipe in before.pipes | after.pipes:
        old_us, new_us = (times.pipes.get(pipe, 0) / times.launches for times in (before, after))
        if abs(new_us - old_us) >= least_us:
            pipes.add_row(plain(pipe), *_change(old_us, new_us))
    changes = []
    for old, new in pair_lines(before, after):
        pair = old and before.lines[old] / before.launches, new and after.lines[new] / after.launches
        if (size := abs((pair[1] or 0) - (pair[0] or 0))) >= least_us and (line := new or old):
            changes.append((size, line, _change(*pair)))
    changes.sort(key=lambda change: -change[0])
    for _, line, cells in changes[:_MAX_LINES]:
        lines.add_row(plain(f"{line.file}:{line.number}"), *cells, plain(line.text))
    if not changes and not pipes.rows and abs(after.mean_us - before.mean_us) < least_us:
        return
    yield Text()
    yield Text.assemble(plain(name, "bold"), ": busy time on the mean core")
    yield pipes if pipes.rows else Text("each pipe is as busy as before; they overlap or start differently")
    if changes:
        yield Text()
        yield lines
    if len(changes) > _MAX_LINES:
        yield Text(f"{len(changes) - _MAX_LINES} more lines changed by less", "dim")


def describe_diff(before: SavedProfile, after: SavedProfile) -> RenderableType:
    """Every kernel, the largest change in total time first, and then the pipes and lines of those that changed."""

    def size(name: str) -> float:
        return abs(after.kernels.get(name, KernelTimes()).total_us - before.kernels.get(name, KernelTimes()).total_us)

    kernels = _table("kernel", "launches", "bound by")
    details: list[list[RenderableType]] = []
    for name in sorted(before.kernels | after.kernels, key=size, reverse=True):
        old, new = before.kernels.get(name), after.kernels.get(name)
        sides = [side for side in (old, new) if side]
        kernels.add_row(
            plain(name),
            *_change(old.mean_us if old else None, new.mean_us if new else None),
            _either(sides[0].launches, sides[-1].launches),
            _either(sides[0].bound, sides[-1].bound),
        )
        if old and new and (changed := list(_details(name, old, new))):
            details.append(changed)
    kernels.add_row(Text("all launches", "bold"), *_change(before.total_us, after.total_us))
    parts: list[RenderableType] = [
        plain(f"note: the {what} differs: {was}, then {after.conditions[what]}", "yellow")
        for what, was in before.conditions.items()
        if was != after.conditions[what] and before.kernels and after.kernels
    ]
    parts += [kernels, *(part for changed in details[:_MAX_KERNELS] for part in changed)]
    if len(details) > _MAX_KERNELS:
        parts.append(Text(f"\n{len(details) - _MAX_KERNELS} more kernels changed by less", "dim"))
    return Group(*parts)
