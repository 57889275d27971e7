"""The toolkit's programs. The scripts in its `bin/`, its CMake files and its installers start them."""

import importlib
import sys

from ascsim import __version__, cli

_MODULES = {"msopgen": "msopgen", "kernel": "kernel_library", "package": "package", "install": "installer"}
_MODULES |= {name: name for name in ("op_build", "opc", "makeself")}


def main(program: str, *words: str) -> int:
    if words in (("--version",), ("-v",)):
        print(f"{program}: the stand-in of ascsim {__version__}, and not the vendor's program")
        return 0
    if program == "bisheng":
        return cli.main(["cc", *words])
    return cli.report_errors(lambda: importlib.import_module(f"ascsim._toolkit.{_MODULES[program]}").main(words))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
