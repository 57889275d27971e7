"""The options of `jit`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

from asc2._enums import KernelType


@dataclass(frozen=True)
class CompileOptions:
    """What `asc2.jit(...)` and a launch take by keyword."""

    follows_asctile: ClassVar[bool] = False

    capture_exceptions: bool = True
    """Wrap an error in the kernel's body in CodegenError."""
    always_compile: bool = False
    """Compile at every launch."""
    debug: bool = False
    """Turn on `device_print` and `device_assert`, and keep `print` and `assert` in an export."""
    extensions: bool = False
    """Lift the limits of the vendor's compiler that the chip does not have. An addition of ascsim's."""
    cv_ratio: int = 1
    """The vector cores for each cube core, in a kernel that uses both: 1 or 2."""
    insert_sync: bool = True
    """Insert the flags that order the pipes."""
    kernel_type: KernelType | None = None
    """Refuse a kernel that needs other cores than these."""
    custom_builtins: Mapping[str, Any] | None = None
    """Names that replace Python's built-ins in the kernel."""
    core_num: int | None = None
    """The block count of `kernel[None]`."""
    print_ir_before_all: bool = False
    """Print the IR between the passes."""

    # These control the vendor's back end. They are checked where it checks them, and change no result.
    vf_fusion: int = False
    opt_level: int = 3
    reuse_alloc: int = 0
    static_alloc: bool | None = None
    matmul_cube_only: bool = False
    verify_sync: bool = False
    strip_loc: bool = False
    run_passes: bool = True
    auto_sync: bool = True
    auto_sync_log: str = ""
    ir_multithreading: bool = True
    bisheng_options: Any = None
    stream: Any = None
    reuse_ub: bool = False
    reuse_ub_in_out: bool = False
    densify_load_store: bool = False
    run_asc2_passes: bool = True


class AsctileOptions(CompileOptions):
    """The same options, for a kernel that follows the vendor's later compiler."""

    follows_asctile = True


OPTION_NAMES = frozenset(field.name for field in fields(CompileOptions))


def is_switched_on(variable: str) -> bool:
    """Reads a switch from the environment."""
    return variable in os.environ and os.environ[variable].strip().lower() not in ("", "0", "false", "no", "off")


def with_options(base: CompileOptions, changes: Mapping[str, Any]) -> CompileOptions:
    unknown = sorted(changes.keys() - OPTION_NAMES)
    if unknown:
        raise RuntimeError(f"unknown jit option {unknown[0]!r}; the options are {', '.join(sorted(OPTION_NAMES))}")
    return replace(base, **changes)
