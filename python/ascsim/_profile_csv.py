"""Predictions under the file names and columns of the vendor's profiler, for the scripts that parse those."""

import collections
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ascsim import _engine
from ascsim._prediction import LaunchProfile

_VERSION = 1
_PREFIXES = {"cube": "aic", "vector": "aiv"}
_OWN_COLUMNS = ["ascsim_version", "ascsim_checksum"]


def _pipe_columns(prefix: str, pipes: str) -> list[str]:
    return [f"{prefix}_{pipe}_{figure}" for pipe in pipes.split() for figure in ("time(us)", "ratio")]


_VECTOR_COLUMNS = ["aiv_time(us)", "aiv_total_cycles", *_pipe_columns("aiv", "vec scalar mte2 mte3")]
_LAUNCH_COLUMNS = [
    *("Device_id", "Model ID", "Task ID", "Stream ID", "Op Name", "OP Type", "OP State", "Task Type"),
    *("Task Start Time(us)", "Task Duration(us)", "Task Wait Time(us)", "Block Dim", "Mix Block Dim"),
    *("aicore_time(us)", "aic_total_cycles", *_pipe_columns("aic", "mac scalar mte1 mte2 mte3 fixpipe")),
    *_VECTOR_COLUMNS,
]
_CORE_COLUMNS = [
    *("block_id", "sub_block_id", "aic_time(us)", "aic_total_cycles"),
    *_pipe_columns("aic", "cube scalar mte1 mte2 mte3 fixpipe"),
    *_VECTOR_COLUMNS,
    *("Task ID", "Op Name"),
]


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    name = _engine.printable_line(name)
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def _table(columns: list[str], rows: Iterable[dict[str, Any]], absent: str, checksum: str) -> str:
    """Only the first row has the checksum."""
    out = io.StringIO()
    writer = csv.DictWriter(out, columns + _OWN_COLUMNS, restval=absent, lineterminator="\n")
    writer.writeheader()
    for number, row in enumerate(rows):
        cells = {name: f"{value:.6f}" if isinstance(value, float) else value for name, value in row.items()}
        writer.writerow(cells | {"ascsim_version": _VERSION, "ascsim_checksum": "" if number else checksum})
    return out.getvalue()


def _mean_core(figures: dict[str, Any], cores: list[dict[str, Any]]) -> dict[str, Any]:
    """The cores are of one kind. As in the vendor's files, times are their mean, and cycles their sum."""
    kind, active_us = cores[0]["kind"], sum(core["active_us"] for core in cores)
    row = {
        f"{_PREFIXES[kind]}_time(us)": active_us / len(cores),
        f"{_PREFIXES[kind]}_total_cycles": round(active_us * figures["chip"]["megahertz"]),
    }
    for pipe in figures["pipe_details"]:
        if pipe["core"] == kind:
            busy_us = sum(core["busy_us"][pipe["pipe"]] for core in cores)
            row[f"{pipe['column']}_time(us)"] = busy_us / len(cores)
            row[f"{pipe['column']}_ratio"] = busy_us / active_us if active_us else 0.0
    return row


def _launch_rows(launches: Sequence[LaunchProfile]) -> Iterator[dict[str, Any]]:
    start_us = 0.0
    for task, launch in enumerate(launches):
        figures, name = launch.to_dict(), _as_text(launch.kernel)
        cores = {kind: [core for core in figures["cores"] if core["kind"] == kind] for kind in _PREFIXES}
        row: dict[str, Any] = dict.fromkeys(_LAUNCH_COLUMNS[_LAUNCH_COLUMNS.index("aicore_time(us)") :], 0)
        for kind in launch.core_kinds:
            row |= _mean_core(figures, cores[kind])
        row["aicore_time(us)"] = row.pop("aic_time(us)", 0)
        yield row | {
            "Device_id": 0,
            "Task ID": task,
            "Op Name": name,
            "OP Type": name,
            "Task Type": launch.task_type,
            "Task Start Time(us)": start_us,
            "Task Duration(us)": float(launch.time_us),
            "Task Wait Time(us)": 0,
            "Block Dim": launch.blocks,
            "Mix Block Dim": sum(core["blocks"] for core in cores["vector"]) if cores["cube"] else 0,
        }
        start_us += launch.time_us


def _core_rows(launches: Sequence[LaunchProfile]) -> Iterator[dict[str, Any]]:
    for task, launch in enumerate(launches):
        figures, name = launch.to_dict(), _as_text(launch.kernel)
        counts = collections.Counter(core["kind"] for core in figures["cores"])
        blocks = counts["cube"] or min(launch.blocks, counts["vector"])
        per_block = len(figures["cores"]) // blocks
        for index, core in enumerate(figures["cores"]):
            block, within = divmod(index, per_block)
            sub_block = "cube0" if core["kind"] == "cube" else f"vector{within - bool(counts['cube'])}"
            row = {column.replace("_mac_", "_cube_"): value for column, value in _mean_core(figures, [core]).items()}
            yield row | {"block_id": block, "sub_block_id": sub_block, "Task ID": task, "Op Name": name}


def op_summary(launches: Sequence[LaunchProfile], checksum: str) -> str:
    """A row for each launch, as `msprof` writes."""
    return _table(_LAUNCH_COLUMNS, _launch_rows(launches), "N/A", checksum)


def pipe_utilization(launches: Sequence[LaunchProfile], checksum: str) -> str:
    """A row for each core of each launch, as `msprof op` writes for one launch."""
    return _table(_CORE_COLUMNS, _core_rows(launches), "NA", checksum)
