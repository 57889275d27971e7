"""... FOLDER AUTOGEN --opsinfo-dir FOLDER...: makes the file that a project copies and passes to `opc`.

It is empty, since ascsim's `opc` finds the kernel by itself.
"""

import argparse
import configparser
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("places", nargs="+")
parser.add_argument("--opsinfo-dir", nargs="+", type=Path, required=True)
options = parser.parse_args()
operators = configparser.ConfigParser(interpolation=None)
operators.read(file for folder in options.opsinfo_dir for file in folder.glob("aic-*-ops-info.ini"))
output = Path(options.places[-2], "dynamic")
output.mkdir(parents=True, exist_ok=True)
for name in operators.sections():
    (output / f"{operators[name]['opFile.value']}.py").touch()
