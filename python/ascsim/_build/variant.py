"""All that decides what a build makes of a source, apart from files and the compiler."""

from pathlib import PosixPath
from typing import NamedTuple

# With this macro, which `--enable-simt` defines, every kernel of a source is a function of threads.
SIMT_KERNELS = "ASCSIM_SIMT_KERNELS"


class Variant(NamedTuple):
    npu_arch: str
    auto_sync: bool = True
    default_cores: tuple[int, int] = (0, 0)
    """The cube and vector cores of a kernel with no mark. With none, its code decides."""
    preprocessor_flags: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    """For the C++ compiler, in every image and in the link."""
    host_flags: tuple[str, ...] = ()
    device_flags: tuple[str, ...] = ()
    prefers_gcc: bool = False
    """For code that the vendor builds with g++, and not with its own compiler."""

    def defines(self, macro: str) -> bool:
        """Whether the flags define it for device code."""
        mentions = [
            flag for flag in (*self.preprocessor_flags, *self.device_flags) if flag[2:].partition("=")[0] == macro
        ]
        return bool(mentions) and mentions[-1].startswith("-D")


class CSource(PosixPath):
    """A source in plain C. A project may name the vendor's compiler as its C compiler too."""


class Role(NamedTuple):
    """The part that a source plays in what is built."""

    is_alone: bool = False
    """No other source can call its functions."""
    table: int | None = None
    """In a library for `ascsim.load`, the number of its table of kernels."""
    instances: tuple[tuple[str, str], ...] = ()
    """Names for instances of its template kernels, such as ("add_f32", "add<float>")."""
