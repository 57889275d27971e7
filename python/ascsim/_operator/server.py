"""Builds the code of an aclnn library on demand. `src/operator/aclnn/package.cpp` runs it.

The arguments are an operator's type and a chip, for its host code; or those and a variant, for its kernel. Standard
input has the packed sources. Standard output gets fields with a zero byte between them: "error" and the reason, or
"built" and the library, which for a kernel the rest of a `BuiltKernel` follows.
"""

import os
import sys
from collections.abc import Sequence

from ascsim import _engine
from ascsim._errors import BuildError, TilingError
from ascsim._operator.host import build_host
from ascsim._operator.kernel import build_kernel
from ascsim._operator.snapshot import unpack


def _build(operator_type: str, chip_name: str, variant: str = "") -> Sequence[object]:
    chip = _engine.find_chip(chip_name)
    snapshot = unpack(sys.stdin.buffer.read(), operator_type)
    host = build_host(snapshot.on_disk(), chip.npu_arch)
    definition = host.definition(operator_type, chip)
    return build_kernel(snapshot, definition, chip.npu_arch, variant) if variant else [host.library]


def main() -> None:
    with open(os.dup(sys.stdout.fileno()), "wb") as answer:
        # Host code may print while it is loaded, and will again in the caller.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        try:
            fields = ["built", *_build(*sys.argv[1:])]
        except (BuildError, TilingError, OSError, ValueError) as error:
            fields = ["error", error]
        answer.write(b"\0".join(os.fsencode(str(field)) for field in fields))


if __name__ == "__main__":
    main()
