"""INFO.ini FOLDER UNIT: writes, for each operator, the script that calls `opc` for it."""

import configparser
import json
import shlex
import sys
from pathlib import Path

operators = configparser.ConfigParser(interpolation=None)
operators.read(sys.argv[1])
for name in operators.sections():
    request = Path(sys.argv[2], f"{name}_param.json").absolute()
    request.write_text(json.dumps({"op_type": name, "op_list": [{"bin_filename": name}]}))
    script = request.with_name(f"{name}-{operators[name]['opFile.value']}-0.sh")
    script.write_text(f'exec opc "$1" --input_param={shlex.quote(str(request))} --output="$2"\n')
