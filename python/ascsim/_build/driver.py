"""What `ascsim cc` does with a command line. Build systems decide what is stale, so results do not go to the cache."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ascsim import _engine
from ascsim._build import cache
from ascsim._build.compiler import Compiler, encode, link, with_a_compiler
from ascsim._build.depfile import depfile_path, make_rule
from ascsim._build.flags import Flags
from ascsim._build.unit import Unit
from ascsim._build.variant import Role, Variant
from ascsim._errors import BuildError
from ascsim._outputs import check_output, is_compiled, is_make_rule, write_output


def _files(unit: Unit) -> dict[str, bool]:
    return {path: is_system for image in unit.images.values() for path, is_system in image.files.items()}


def _compile(source: Path, variant: Variant, output: Path) -> dict[str, bool]:
    """Returns the files that it read."""

    def compile_with(compiler: Compiler) -> dict[str, bool]:
        unit = Unit(compiler, source.absolute(), variant, Role())
        unit.compile(cache.digest(variant, unit.digest())[:12], output)
        return _files(unit)

    return with_a_compiler(compile_with)


def _preprocess(flags: Flags, variant: Variant) -> None:
    """-E shows the vector image, or plain C++ as it is. -M and -MM list what any image reads."""
    lists = flags.action == "list"
    named = dict(flags.dependency_flags).get("-MF") if lists else None
    output = Path(named) if named else flags.output
    if output:
        check_output(output, flags.sources, is_make_rule if lists else lambda path: path.read_bytes()[:2] == b"# ")
    text = ""
    for source in flags.sources:
        unit = with_a_compiler(lambda compiler: Unit(compiler, source.absolute(), variant, Role()))  # noqa: B023
        rule = make_rule(flags.dependency_flags, Path(f"{source.stem}.o"), source, _files(unit))
        text += rule if lists else next(iter(unit.images.values())).text
    if output:
        write_output(output, encode(text))
    else:
        sys.stdout.buffer.write(encode(text))


def _archive(objects: list[str | Path], output: Path) -> None:
    done = subprocess.run(["ar", "qcs", output, *objects], capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise BuildError(_engine.printable(done.stderr.rstrip()))


def _targets(flags: Flags) -> list[Path]:
    """For each source, the file that it goes into."""
    if flags.action != "compile":
        return [flags.output or Path("a.a" if flags.action == "archive" else "a.out")] * max(len(flags.sources), 1)
    if flags.output and len(flags.sources) > 1:
        raise ValueError("-c with -o takes one source")
    return [flags.output or Path(f"{source.stem}.o") for source in flags.sources]


def run_driver(flags: Flags) -> None:
    sources = flags.sources
    if not (flags.inputs if flags.action in ("link", "archive") else sources):
        raise ValueError("there are no input files")
    variant = flags.variant(_engine.current_chip().npu_arch)
    if flags.action in ("preprocess", "list"):
        return _preprocess(flags, variant)

    targets = [] if flags.action == "check" else _targets(flags)
    depfiles = [depfile_path(flags.dependency_flags, target) for target in targets[: len(sources)]]
    for target in targets:
        check_output(target, flags.inputs, is_compiled)
    for path in filter(None, depfiles):
        check_output(path, [*flags.inputs, *targets], is_make_rule)

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        objects = [Path(folder, f"{index}_{source.stem}.o") for index, source in enumerate(sources)]
        read = list(pool.map(_compile, sources, [variant] * len(sources), objects))
        remaining = iter(objects)
        inputs = [next(remaining) if isinstance(item, Path) else item for item in flags.inputs]
        if flags.action == "compile":
            for made, target in zip(objects, targets, strict=True):
                write_output(target, made.read_bytes())
        elif flags.action == "archive":
            _archive([item for item in inputs if not str(item).startswith("-")], Path(folder, "archive.a"))
            write_output(targets[0], Path(folder, "archive.a").read_bytes())
        elif flags.action == "link":
            link(inputs, [*variant.flags, *variant.host_flags], targets[0])

    if flags.action != "compile":
        # One target has one rule, so its later sources count as headers of the first.
        read = [{path: is_system for files in read for path, is_system in files.items()}]
    for source, target, depfile, files in zip(sources, targets, depfiles, read, strict=False):
        if depfile:
            write_output(depfile, encode(make_rule(flags.dependency_flags, target, source, files)))
