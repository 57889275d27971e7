"""`opc`, the kernel compiler that a project calls after `op_build`. Here it checks that the kernel compiles."""

import argparse
import json
import os
from collections.abc import Sequence
from pathlib import Path

from ascsim import _engine
from ascsim._errors import BuildError
from ascsim._operator.host import build_host
from ascsim._operator.layouts import defined_types
from ascsim._operator.package import kernel_error
from ascsim._operator.snapshot import Snapshot
from ascsim._toolkit.op_build import projects_in


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="opc", description="ascsim's stand-in: checks that a kernel compiles.")
    parser.add_argument("--input_param", type=Path, required=True, help="JSON that names the operator")
    parser.add_argument("--output", type=Path, required=True, help="where to write")
    options, _ = parser.parse_known_args(words)  # The others choose among the vendor's binaries.
    request, chip = json.loads(options.input_param.read_bytes()), _engine.current_chip()
    operator_type, name = request["op_type"], Path(request["op_list"][0]["bin_filename"]).name
    library = Path(os.environ.get("ASCEND_CUSTOM_OPP_PATH", ""), "op_impl/ai_core/tbe/op_tiling/liboptiling.so")
    project = next((each for each in projects_in(library) if operator_type in defined_types(each)), None)
    if project is None:
        raise ValueError(f"{library} has no host code of {operator_type}")
    definition = build_host(project, chip.npu_arch).definition(operator_type, chip)
    if error := kernel_error(Snapshot.take(project), definition, chip.npu_arch):
        raise BuildError(error)
    # The scripts look for these two. The code itself is compiled when a call first needs it.
    record = {"binFileName": name, "binFileSuffix": ".o", "coreType": "MIX", "supportInfo": {}}
    (options.output / f"{name}.json").write_text(json.dumps(record))
    (options.output / f"{name}.o").touch()
    return 0
