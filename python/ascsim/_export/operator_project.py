"""The files of an operator project that holds each recorded kernel as one operator."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ascsim import _toolkit
from ascsim._export.interface import Interface, interface_of
from ascsim._export.operator_sources import entry_source, host_source, tiling_header
from ascsim._export.recording import Launch
from ascsim._export.torch_binding import SETUP, binding_source
from ascsim._operator.project import compute_unit

_TEMPLATES = Path(_toolkit.__file__).with_name("project")
_WIDTH = 120


def _wrapped(source: str) -> str:
    """Breaks each long line of C++ after commas that are outside strings."""
    lines = []
    for line in source.split("\n"):
        indent = " " * (len(line) - len(line.lstrip()) + 4)
        while len(line) > _WIDTH and not line.lstrip().startswith("//"):
            commas = [found.end() for found in re.finditer(r'"(?:\\.|[^"\\])*"|, ', line) if found[0] == ", "]
            if not commas:
                break
            end = max((end for end in commas if end <= _WIDTH), default=commas[0])
            lines.append(line[: end - 1])
            line = indent + line[end:]
        lines.append(line)
    return "\n".join(lines)


def _build_files(operators: Sequence[Interface]) -> dict[str, str]:
    """Those that `msopgen` would write, with each kernel's options."""
    chips = ";".join(dict.fromkeys(compute_unit(op.launch.chip.name) for op in operators))
    files = {
        path.relative_to(_TEMPLATES).with_suffix("").as_posix(): path.read_text().replace("@{compute_units}", chips)
        for path in sorted(_TEMPLATES.rglob("*.in"))
        if "NAME" not in path.name
    }
    options = [
        f"npu_op_kernel_options(ascendc_kernels {op.type} OPTIONS "
        f"{' '.join(each for each in op.launch.source.options if not each.startswith('--npu-arch'))})\n"
        for op in operators
    ]
    files["op_kernel/CMakeLists.txt"] = "".join([*options, files["op_kernel/CMakeLists.txt"]])
    return files


def project_files(launches: Sequence[Launch]) -> tuple[dict[str, bytes], list[str]]:
    """Returns the files, and the names of the kernels' among them."""
    operators = list(map(interface_of, launches))
    name, count = Counter(op.name for op in operators).most_common(1)[0]
    if count > 1:
        raise ValueError(f"two kernels would both be the operator {name}; rename one")
    kernels = {f"op_kernel/{op.name}.cpp": f"{op.launch.source.text}\n{_wrapped(entry_source(op))}" for op in operators}
    files = _build_files(operators) | kernels
    for op in operators:
        files |= {f"op_host/{op.name}.cpp": _wrapped(host_source(op)), f"op_host/{op.name}_tiling.h": tiling_header(op)}
    files |= {"torch_binding/binding.cpp": _wrapped(binding_source(operators)), "torch_binding/setup.py": SETUP}
    return {name: text.encode(errors="surrogateescape") for name, text in files.items()}, list(kernels)
