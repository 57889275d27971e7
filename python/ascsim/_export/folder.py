"""A folder that builds into a program, which repeats recorded launches and compares what they leave."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from ascsim import _engine
from ascsim._export.recording import Launch, Scalar, Tensor
from ascsim._export.update import CMAKE_HEADING, Update

_HARNESS = Path(__file__).with_name("replay.h")


def _data_file(launch: Launch, allocation: int, when: str) -> str:
    return f"{launch.source.entry}/{allocation}.{when}.bin"


def _argument(argument: Tensor | Scalar) -> str:
    if isinstance(argument, Tensor):
        return f"memory[{argument.allocation}]" + (f" + {argument.offset}" if argument.offset else "")
    width = _engine.bit_width(argument.dtype)
    if argument.dtype == _engine.Dtype.int32 and argument.bits > -(2**31):
        return str(argument.bits)
    if argument.dtype == _engine.Dtype.float32 and np.isfinite(value := np.uint32(argument.bits).view(np.float32)):
        return f"{np.format_float_scientific(value, trim='0')}f"
    return f"replay::FromBits<{_engine.cpp_type(argument.dtype)}>({argument.bits % 2**width:#x}u)"


def _replay(launch: Launch) -> Iterator[str]:
    source = launch.source
    yield f"  {{  // {source.entry}.asc"
    if launch.allocations:
        yield "    const std::vector<uint8_t*> memory = {"
        for index in range(len(launch.allocations)):
            yield f'        device.Load("{_data_file(launch, index, "before")}"),'
        yield "    };"
    arguments = ", ".join(map(_argument, launch.arguments))
    yield f"    {source.scope}::{source.entry}<<<{launch.blocks}, nullptr, device.stream()>>>({arguments});"
    yield "    device.Wait();"
    for tensor in launch.arguments:
        if isinstance(tensor, Scalar):
            continue
        allocation = launch.allocations[tensor.allocation]
        expected = _data_file(launch, tensor.allocation, "before" if allocation.after is allocation.before else "after")
        name = "".join(letter if letter.isascii() else "_" for letter in tensor.name)
        width = _engine.bit_width(tensor.dtype) // 8
        has_tolerance = _engine.is_float(tensor.dtype) and tensor.dtype.name not in ("hifloat8", "float8_e8m0fnu")
        kind = f"replay::k{tensor.dtype.name.capitalize()}" if has_tolerance else f"replay::Integer({width})"
        yield f'    device.Compare("{source.entry}: {name}", {kind}, memory[{tensor.allocation}],'
        yield f'                   "{expected}", {tensor.offset}, {tensor.size});'
    yield "    device.Free();"
    yield "  }"


def _main(launches: Sequence[Launch]) -> Iterator[str]:
    yield "// Repeats each launch on the inputs in data/, and compares what it leaves with the simulated results there."
    yield "// The exit status is 0 if they all agree. An argument names another folder of data.\n"
    yield from (f'#include "{launch.source.entry}.asc"' for launch in launches)
    yield '#include "replay.h"\n'
    yield "int main(int argc, char** argv) {"
    yield '  replay::Device device(argc > 1 ? argv[1] : replay::Beside(__FILE__, "data"));'
    for launch in launches:
        yield from _replay(launch)
    yield "  return device.agrees() ? 0 : 1;"
    yield "}"


def _cmake(launches: Sequence[Launch]) -> str:
    options = dict.fromkeys(option for launch in launches for option in launch.source.options)
    lines = "".join(f"    $<$<COMPILE_LANGUAGE:ASC>:{option}>\n" for option in options)
    return f"""{CMAKE_HEADING}cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
project(exported_kernels LANGUAGES ASC CXX)

add_executable(demo main.asc)
target_compile_options(demo PRIVATE
{lines})

enable_testing()
add_test(NAME results_agree COMMAND demo ${{CMAKE_CURRENT_SOURCE_DIR}}/data)
"""


def replay_files(launches: Sequence[Launch]) -> tuple[dict[str, bytes], list[str]]:
    """Returns the files, and the names of the kernels' among them."""
    files = {f"{launch.source.entry}.asc": launch.source.text.encode(errors="surrogateescape") for launch in launches}
    kernels = list(files)
    files["main.asc"] = "".join(f"{line}\n" for line in _main(launches)).encode()
    files["CMakeLists.txt"] = _cmake(launches).encode()
    files[_HARNESS.name] = _HARNESS.read_bytes()
    for launch in launches:
        for index, allocation in enumerate(launch.allocations):
            files[f"data/{_data_file(launch, index, 'before')}"] = allocation.before
            if allocation.after is not allocation.before:
                files[f"data/{_data_file(launch, index, 'after')}"] = allocation.after
    return files, kernels


def write_folder(
    launches: Sequence[Launch],
    make_files: Callable[[Sequence[Launch]], tuple[dict[str, bytes], list[str]]],
    folder: Path,
    inputs: Sequence[Path],
) -> tuple[list[Path], list[Path]]:
    """Returns the kernels' files, and the copies that were kept of earlier files. If it refuses, it writes nothing.

    A program is built for one generation of chips, so two generations get a folder each.
    """
    by_arch: dict[str, list[Launch]] = {}
    for launch in launches:
        by_arch.setdefault(launch.chip.npu_arch, []).append(launch)
    made = {
        folder / group[0].chip.name if len(by_arch) > 1 else folder: make_files(group) for group in by_arch.values()
    }
    updates = [Update(place, files, inputs) for place, (files, _) in made.items()]
    backups = [backup for update in updates for backup in update.apply()]
    return [place / name for place, (_, kernels) in made.items() for name in kernels], backups
