"""Compiles one source of an `ascendc_library`, and gives each of its kernels a function `aclrtlaunch_NAME`."""

import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ascsim import _engine
from ascsim._build.compiler import Compiler, UnusableCompilerError, decode, encode, with_a_compiler
from ascsim._build.driver import run_driver
from ascsim._build.flags import Flags, vendor_macros
from ascsim._build.preprocess import Image, preprocess
from ascsim._build.rewrite import KernelHeading, defined_kernels
from ascsim._errors import BuildError
from ascsim._toolkit.unsupported import unsupported_part

_MISSING_HEADER = re.compile(r"fatal error: (?:'(.+)' file not found|(.+): No such file)")
_NUMBER = re.compile(r"(?:(?:const|unsigned|signed|bool|char|short|int|long|float|double|size_t|u?int\d+_t)\b\s*)+")


class _HostParameter(NamedTuple):
    type: str
    argument: str
    """What the kernel is given."""
    declaration: str = ""


def _host_parameter(index: int, kernel_type: str) -> _HostParameter:
    """The host passes an address as `void*`, a number as it is, and a struct by its address."""
    if "*" in kernel_type:
        return _HostParameter("void*", f"({kernel_type})argument{index}")
    if _NUMBER.fullmatch(kernel_type):
        return _HostParameter(kernel_type, f"argument{index}")
    *scopes, name = re.sub(r"\b(?:const|struct)\b|&|\s", "", kernel_type).removeprefix("::").split("::")
    declaration = "".join(f"namespace {scope} {{ " for scope in scopes) + f"struct {name};" + " }" * len(scopes)
    return _HostParameter("::".join([*scopes, name]) + "*", f"*argument{index}", declaration + "\n")


class _Launcher:
    def __init__(self, kernel: KernelHeading) -> None:
        self.name = kernel.name
        self._parameters = [_host_parameter(*numbered) for numbered in enumerate(kernel.parameter_types)]
        listed = "".join(f", {parameter.type} argument{index}" for index, parameter in enumerate(self._parameters))
        self._heading = f'extern "C" uint32_t aclrtlaunch_{self.name}(uint32_t blocks, aclrtStream stream{listed})'

    def header(self) -> str:
        return (
            '#pragma once\n#include "acl/acl.h"\n'
            "#ifndef ACLRT_LAUNCH_KERNEL\n#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel\n#endif\n"
            f"{''.join(parameter.declaration for parameter in self._parameters)}{self._heading};\n"
        )

    def launching(self) -> str:
        arguments = ", ".join(parameter.argument for parameter in self._parameters)
        return f"{self._heading} {{ {self.name}<<<blocks, nullptr, stream>>>({arguments}); return 0; }}\n"

    def failing(self) -> str:
        error = f'std::string("the kernel `{self.name}` did not compile: ") + kReason'
        return f"{self.header().removeprefix('#pragma once')}{self._heading} {{ throw std::runtime_error({error}); }}\n"


def _preprocessed(compiler: Compiler, source: Path, options: Sequence[str], image: Image) -> str:
    """Macros may define or name the kernels. Errors are left for the compilation to report."""
    with tempfile.TemporaryDirectory() as folder:
        empty_headers = Path(folder).resolve()
        variant = Flags([*options, f"-idirafter{empty_headers}"]).variant(_engine.current_chip().npu_arch)
        while True:
            try:
                return preprocess(compiler, source, variant, image, with_dialect=True).text
            except UnusableCompilerError:
                raise
            except BuildError as error:
                missing = _MISSING_HEADER.search(str(error))
            header = (empty_headers / (missing[1] or missing[2])).resolve() if missing else None
            if header is None or header.exists() or not header.is_relative_to(empty_headers):
                return decode(source.read_bytes())
            header.parent.mkdir(parents=True, exist_ok=True)
            header.touch()


def _kernels(source: Path, options: Sequence[str], image: Image) -> list[KernelHeading]:
    return defined_kernels(with_a_compiler(lambda compiler: _preprocessed(compiler, source, options, image)))


def _chip_macros_for_host(options: Sequence[str]) -> list[str]:
    """The vendor launches a kernel that `#if __CCE_AICORE__ >= 220` hides from the host. Our host image must see it."""
    arch = Flags(options).npu_arch or _engine.current_chip().npu_arch
    return ["-Xhost-start", f"-D__NPU_ARCH__={arch}", f"-D__CCE_AICORE__={vendor_macros(arch)[0]}", "-Xhost-end"]


def _write_if_changed(path: Path, text: str) -> None:
    """So that the host's files are not compiled again for each change to a kernel."""
    if not path.exists() or path.read_bytes() != encode(text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(text))


def main(words: Sequence[str]) -> int:
    source, output, headers = map(Path, words[:3])
    options = [*filter(None, words[3:]), "-fPIC", "-O1", "-g"]
    kernels = _kernels(source, options, Image.VECTOR)
    if len(_kernels(source, options, Image.HOST)) < len(kernels):
        options += _chip_macros_for_host(options)
    launchers = [_Launcher(kernel) for kernel in kernels if not kernel.is_template]
    for launcher in launchers:
        _write_if_changed(headers / f"aclrtlaunch_{launcher.name}.h", launcher.header())

    def compile_text(text: str) -> None:
        generated = Path(f"{output}.cpp")
        _write_if_changed(generated, text)
        run_driver(Flags([*options, "-c", str(generated), "-o", str(output), "-MD", "-MF", f"{output}.d"]))

    if re.search(r'["\n]', str(source)):
        raise ValueError(f"{source}: the path of a source cannot hold a quote or a line break")
    try:
        compile_text(f'#include "{source}"\n#include "acl/acl.h"\n' + "".join(map(_Launcher.launching, launchers)))
    except BuildError as error:
        lacking = unsupported_part(str(error))
        if not (lacking and launchers):
            raise
        # One kernel that needs what ascsim lacks must not keep the library's other kernels from running.
        reason = "\n".join([f"ascsim does not support `{lacking}`", *str(error).splitlines()[:20]])
        names = ", ".join(launcher.name for launcher in launchers)
        print(f"ascsim: warning: `{lacking}` is not supported, so {names} will fail when called", file=sys.stderr)
        constant = f"constexpr char kReason[] = {{{''.join(f'char({byte}), ' for byte in encode(reason))}0}};\n"
        compile_text(
            "#include <stdexcept>\n#include <string>\n" + constant + "".join(map(_Launcher.failing, launchers))
        )
    return 0
