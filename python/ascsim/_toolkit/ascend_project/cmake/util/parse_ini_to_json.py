"""INFO.ini... OUTPUT.json: merges what `op_build` wrote about the operators."""

import configparser
import json
import sys
from pathlib import Path

operators = configparser.ConfigParser(interpolation=None)
operators.read(sys.argv[1:-1])
Path(sys.argv[-1]).write_text(json.dumps({name: dict(operators[name]) for name in operators.sections()}, indent=2))
