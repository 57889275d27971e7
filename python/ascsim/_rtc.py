"""The command behind `aclrtcCompileProg`: `ascsim-rtc SOURCE OUTPUT COUNT [NAME=INSTANCE]... [FLAG]...`.

COUNT is the number of instances. The exit status is 1 if the source is wrong, and 2 if a flag is.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from ascsim import _engine
from ascsim._build.flags import Flags
from ascsim._build.products import build_library
from ascsim._errors import BuildError


def main(words: Sequence[str]) -> int:
    source, output, count, *rest = words
    named, flags = rest[: int(count)], rest[int(count) :]
    instances = {name: kernel.removeprefix("&") for name, _, kernel in (word.partition("=") for word in named)}
    try:
        npu_arch = Flags(flags).npu_arch or _engine.current_chip().npu_arch
        library = build_library([Path(source)], flags, npu_arch, instances)
    except (BuildError, ValueError) as error:
        print(_engine.printable(str(error)), file=sys.stderr)
        return 1 if isinstance(error, BuildError) else 2
    # `aclrtBinaryLoadFromData` reads this line.
    Path(output).write_bytes(f"ascsim kernels, version 1, for dav-{npu_arch}\n".encode() + library.read_bytes())
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
