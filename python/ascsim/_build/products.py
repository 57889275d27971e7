"""Objects, programs and libraries, built through the cache.

A run that finds everything there should start quickly, so the modules that build are imported only when needed.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from ascsim._build import cache, toolchain
from ascsim._build.flags import Flags
from ascsim._build.variant import Role, Variant

# They change no more often than the compiler does.
_SYSTEM_LIBRARIES = {"-shared", "-lm", "-ldl", "-lpthread", "-lrt", "-lstdc++"}


def build_object(source: Path, variant: Variant, role: Role = Role()) -> Path:  # noqa: B008 (it is immutable)
    """Raises BuildError."""
    source = source.absolute()
    tools = toolchain.identity()

    def make() -> tuple[Path, cache.Inputs | None]:
        from concurrent.futures import ThreadPoolExecutor

        from ascsim._build.compiler import Compiler, with_a_compiler
        from ascsim._build.preprocess import inputs_of
        from ascsim._build.unit import Unit

        def make_with(compiler: Compiler) -> tuple[Path, cache.Inputs | None]:
            unit = Unit(compiler, source, variant, role)
            name = cache.digest(tools, compiler.command, variant, role, unit.digest())
            with ThreadPoolExecutor() as pool:
                inputs = pool.submit(inputs_of, unit.images.values(), variant)
                return cache.made(f"{name}.o", lambda path: unit.compile(name[:12], path)), inputs.result()

        return with_a_compiler(make_with, prefers_gcc=variant.prefers_gcc)

    # Flags and variables may hold relative paths.
    return cache.cached((tools, os.getcwd(), source, variant, role), make)


def link_objects(inputs: Sequence[str | Path], variant: Variant) -> Path:
    """A Path is an object from the cache, and anything else is a word for the linker, such as "-shared"."""
    suffix = ".so" if "-shared" in inputs else ".bin"

    def write(path: Path) -> None:
        from ascsim._build.compiler import link

        link(inputs, [*variant.flags, *variant.host_flags], path)

    name = cache.digest(toolchain.identity(), variant, inputs)
    if all(isinstance(item, Path) or item in _SYSTEM_LIBRARIES for item in inputs):
        return cache.made(name + suffix, write)
    # Only the linker knows which files those words name, so link again, and name the result by its content.
    with cache.locked(name):
        draft = cache.publish(cache.folder() / f"{name}.draft", write)
        return draft.replace(draft.with_name(f"{cache.content(draft)}{suffix}"))


def _build(flags: Flags, npu_arch: str, first_role: Role, *words: str) -> Path:
    variant, sources = flags.variant(npu_arch), flags.sources
    is_alone = len(sources) == 1 and all(isinstance(item, Path) or item in _SYSTEM_LIBRARIES for item in flags.inputs)
    roles = [first_role._replace(is_alone=is_alone)]
    roles += [Role(table=None if first_role.table is None else index) for index in range(1, len(sources))]
    if len(sources) == 1:
        objects = iter([build_object(sources[0], variant, roles[0])])
    else:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = pool.map(build_object, sources, [variant] * len(sources), roles)
    return link_objects(
        [*words, *(next(objects) if isinstance(item, Path) else item for item in flags.inputs)], variant
    )


def _read(sources: Sequence[Path], words: Sequence[str], npu_arch: str) -> Flags:
    flags = Flags(words)
    flags.inputs[:0] = sources
    if flags.action != "link" or flags.output or flags.dependency_flags:
        raise ValueError("flags that choose the output, such as -c, -o and -MD, are only for `ascsim cc`")
    if flags.npu_arch not in (None, npu_arch):
        raise ValueError(
            f"the flags ask for dav-{flags.npu_arch}, but the chip is a dav-{npu_arch}; "
            "choose a chip of that generation, or leave the flag out"
        )
    return flags


def build_program(sources: Sequence[Path], words: Sequence[str], npu_arch: str) -> Path:
    """`words` are the compiler's flags, the vendor's among them. Raises BuildError, or ValueError for a bad flag."""
    return _build(_read(sources, ["-O1", "-g", *words], npu_arch), npu_arch, Role())


def build_library(sources: Sequence[Path], words: Sequence[str], npu_arch: str, instances: Mapping[str, str]) -> Path:
    """The same, for `_engine.load_kernels`. `instances` names instances of the first source's template kernels."""
    flags = _read(sources, ["-O1", "-g", "-fPIC", "-fvisibility=hidden", *words], npu_arch)
    return _build(flags, npu_arch, Role(table=0, instances=tuple(instances.items())), "-shared")
