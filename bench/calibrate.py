"""`make calibrate` rewrites the manual's tables of the timing model from held_out.csv and the built-in parameters."""

import argparse
import re
from pathlib import Path

from calibration import manual
from calibration.plot import plot

from ascsim._accuracy import held_out

SOURCE = Path(__file__).parents[1] / "src" / "platform" / "timing.cpp"


def build_in(parameters):
    source = SOURCE.read_text("utf-8")
    for arch, name, value in re.findall(r"^(c\d+) (\w+) (\S+)$", parameters.read_text("utf-8"), re.MULTILINE):
        earlier_column = r"\w+\([^)]*\), " * (arch == "c310")
        source = re.sub(rf"(&T::{name}, {earlier_column}(?:fitted|joint)\()[^,]*", rf"\g<1>{float(value):g}", source)
    SOURCE.write_text(source, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parameters", nargs="?", type=Path, help=f"instead, put this fit's values into {SOURCE.name}")
    arguments = parser.parse_args()
    if arguments.parameters:
        build_in(arguments.parameters)
        return
    manual.write()
    manual.PLOT.write_text(plot(held_out()), encoding="utf-8")
    print(manual.bar_table())


if __name__ == "__main__":
    main()
