"""Predictions in the terminal. Everything goes through `Text`, so that a user's names are never read as markup."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from ascsim import _engine
from ascsim._accuracy import error_text
from ascsim._prediction import LaunchProfile
from ascsim._report import source_line

_BAR = 12
_MAX_KERNELS = 12


def plain(text: str, style: str = "") -> Text:
    """Text with its control characters escaped."""
    return Text(_engine.printable_line(text), style)


def as_text(content: RenderableType, width: int = 120) -> str:
    """What the terminal would show, without colour."""
    out = io.StringIO()
    Console(file=out, width=width, color_system=None).print(content)
    return "\n".join(line.rstrip() for line in out.getvalue().splitlines())


def format_time(us: float) -> str:
    """Three or more digits, in a unit that suits them."""
    value, unit = (us / 1e6, "s") if us >= 1e6 else (us / 1e3, "ms") if us >= 1e3 else (us, "us")
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"


def _bar(share: float, style: str) -> Text:
    filled = round(min(share, 1) * _BAR)
    return Text.assemble(("#" * filled, style), ("." * (_BAR - filled), "dim"))


def _describe_launch(launch: LaunchProfile) -> Iterator[RenderableType]:
    figures = launch.to_dict()
    yield plain(f"{launch.kernel}[{launch.blocks}] on {launch.chip}, launched at {launch.file}:{launch.line}", "bold")
    yield Text.assemble(
        "  predicted ", (format_time(launch.time_us), "bold"), (f" ({error_text(launch.time_us)})", "dim")
    )
    yield Text.assemble("  bound by ", (launch.bound, "bold"), f": {launch.explanation}")
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    for justify in ("left", "left", "right", "right", "left"):
        table.add_column(justify=justify)
    for row in figures["pipe_details"]:
        if row["us"] > 0:
            bar = _bar(row["ratio"], "red" if row["column"] == launch.bound else "cyan")
            table.add_row(f"{row['column']}_ratio", bar, f"{row['ratio']:.0%}", format_time(row["us"]), row["work"])
    for name, use in figures["memories"].items():
        peak, capacity = use["peak_bytes"], use["capacity_bytes"]
        share = peak / capacity
        table.add_row(
            f"{name} peak", _bar(share, "green"), f"{share:.0%}", f"{peak / 1024:.4g} KiB", f"of {capacity // 1024} KiB"
        )
    yield table
    for advice in launch.advice:
        yield plain(f"{advice.file}:{advice.line}: advice[{advice.code}]: {advice.message}", "yellow")
        if source := source_line(advice.file, advice.line):
            yield plain(f"{advice.line:>5} | {source}")
        yield plain(f"hint: {advice.hint} (saves about {format_time(advice.cost_us)})")


def describe_profile(launches: Sequence[LaunchProfile]) -> RenderableType:
    """The slowest launch from each line that launches, the lines that take longest first."""
    if not launches:
        return Text("no kernel was launched, so there is nothing to predict")
    groups: dict[tuple[str, str, int], list[LaunchProfile]] = {}
    for launch in launches:
        groups.setdefault((launch.kernel, launch.file, launch.line), []).append(launch)
    ranked = sorted(groups.values(), key=lambda group: -sum(launch.time_us for launch in group))
    parts: list[RenderableType] = []
    for group in ranked[:_MAX_KERNELS]:
        parts += _describe_launch(max(group, key=lambda launch: launch.time_us))
        if len(group) > 1:
            total = format_time(sum(launch.time_us for launch in group))
            parts.append(
                Text(f"  this is the slowest of {len(group)} launches from that line, which take {total}", "dim")
            )
        parts.append(Text())
    if len(ranked) > _MAX_KERNELS:
        parts.append(Text(f"{len(ranked) - _MAX_KERNELS} more lines launch kernels; summary.json has them all"))
    if len(launches) > 1:
        parts.append(
            Text(f"{len(launches)} launches: {format_time(sum(launch.time_us for launch in launches))}", "bold")
        )
    return Group(*parts)
