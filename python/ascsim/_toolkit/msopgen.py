"""`msopgen gen`: makes a new operator project from a JSON description."""

import argparse
import json
import re
import string
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ascsim._operator.project import compute_unit, snake_case

_TEMPLATES = Path(__file__).with_name("project")
_DTYPES = {"fp16": "float16", "half": "float16", "fp32": "float", "float32": "float", "bfloat16": "bf16"}
_DTYPES |= {"float64": "double", "fp64": "double"}
_ATTRIBUTES = {"int": "Int", "float": "Float", "bool": "Bool", "string": "String", "str": "String"}


class _Template(string.Template):
    delimiter = "@"


def _word(value: object, what: str) -> str:
    """Names go into C++, CMake and file names, so they must be identifiers."""
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", value):
        raise ValueError(f"{what} is {value!r}, but must be a name of letters, digits and underscores")
    return value


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _parameter(direction: str, tensor: dict[str, Any]) -> str:
    name = _word(tensor.get("name"), f"the name of an {direction.lower()}")
    kind = _word(tensor.get("param_type", "required"), f"the param_type of `{name}`").upper()
    types = [_word(dtype, f"a type of `{name}`").lower() for dtype in _listed(tensor.get("type"))]
    formats = [_word(each, f"a format of `{name}`").upper() for each in _listed(tensor.get("format", "ND"))]
    dtypes = ", ".join(f"ge::DT_{_DTYPES.get(dtype, dtype).upper()}" for dtype in types)
    layouts = ", ".join(f"ge::FORMAT_{each}" for each in (formats * len(types) if len(formats) == 1 else formats))
    return f'    {direction}("{name}").ParamType({kind}).DataType({{{dtypes}}}).Format({{{layouts}}});\n'


def _literal(kind: str, value: object) -> str:
    """Descriptions give numbers and lists as JSON, or as text."""
    if kind == "String":
        return (
            '"' + "".join(chr(b) if chr(b).isalnum() and b < 128 else f"\\{b:03o}" for b in str(value).encode()) + '"'
        )
    if isinstance(value, str):
        value = json.loads(value.lower().replace("{", "[").replace("}", "]"))
    if kind.startswith("List"):
        return "{" + ", ".join(_literal(kind.removeprefix("List"), item) for item in _listed(value)) + "}"
    if not isinstance(value, int | float) or (kind == "Int" and value % 1 != 0):
        raise ValueError(f"{value!r} is no {kind.lower()}")
    return json.dumps({"Int": int, "Float": float, "Bool": bool}[kind](value))


def _attribute(attribute: dict[str, Any]) -> str:
    name = _word(attribute.get("name"), "the name of an attribute")
    types = _listed(attribute.get("type"))
    given = _word(types[0] if len(types) == 1 else types, f"the type of `{name}`").lower()
    element = given.removeprefix("list").lstrip("_")
    if element not in _ATTRIBUTES:
        raise ValueError(f"`{name}` has the type {given}, but it must be one of {', '.join(_ATTRIBUTES)}, or a list")
    kind = "List" * (element != given) + _ATTRIBUTES[element]
    presence = _word(attribute.get("param_type", "required"), f"the param_type of `{name}`").lower()
    if presence not in ("required", "optional"):
        raise ValueError(f"the param_type of `{name}` is {presence}, but must be required or optional")
    if presence == "required":
        return f'    Attr("{name}").{kind}();\n'
    try:
        default = _literal(kind, attribute["default_value"]) if attribute.get("default_value", "") != "" else ""
    except ValueError as error:
        raise ValueError(f"the default_value of `{name}` cannot be read: {error}") from None
    return f'    Attr("{name}").AttrType(OPTIONAL).{kind}({default});\n'


def _fields(operator: dict[str, Any], chips: Sequence[str]) -> dict[str, str]:
    inputs, outputs = operator.get("input_desc", []), operator.get("output_desc", [])
    definition = [_parameter("Input", each) for each in inputs] + [_parameter("Output", each) for each in outputs]
    names = [each["name"] for each in inputs]
    names += [each["name"] + "_ref" * (each["name"] in names) for each in outputs]
    return {
        "type": _word(operator.get("op"), "`op`"),
        "name": snake_case(operator["op"]),
        "definition": "".join([*definition, *map(_attribute, operator.get("attr", []))]).rstrip("\n"),
        "configs": "".join(f'.AddConfig("{chip}")' for chip in chips),
        "parameters": "".join(f"GM_ADDR {name}, " for name in names),
        "compute_units": ";".join(chips),
    }


def _read(description: Path, wanted: str | None) -> dict[str, Any]:
    try:
        operators = _listed(json.loads(description.read_bytes()))
    except ValueError as error:
        raise ValueError(f"{description} is not JSON: {error}") from None
    chosen = [each for each in operators if isinstance(each, dict) and wanted in (None, each.get("op"))]
    if len(chosen) != 1:
        raise ValueError(f"{description} must describe one operator, or -op must name one; {len(chosen)} match")
    return chosen[0]


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="msopgen", description="ascsim's stand-in: makes an operator project.")
    parser.add_argument("command", choices=["gen"])
    parser.add_argument("-i", "--input", type=Path, required=True, help="the operator's description, in JSON")
    parser.add_argument("-c", "--compute_unit", required=True, help="such as ai_core-Ascend910B2")
    parser.add_argument("-lan", "--language", choices=["cpp"], default="cpp")
    parser.add_argument("-f", "--framework", help="no framework plugin is made, whichever is named")
    parser.add_argument("-op", "--operator", help="which one, if the description has several")
    parser.add_argument("-m", "--mode", choices=["0", "1"], default="0", help="1 adds to an existing project")
    parser.add_argument("-out", "--output", type=Path, default=Path())
    options = parser.parse_args(words)

    chips = [_word(compute_unit(unit.removeprefix("ai_core-")), "-c") for unit in options.compute_unit.split(",")]
    fields = _fields(_read(options.input, options.operator), chips)
    files = {
        options.output / str(path.relative_to(_TEMPLATES)).removesuffix(".in").replace("NAME", fields["name"]): path
        for path in _TEMPLATES.rglob("*.in")
        if options.mode == "0" or "NAME" in path.name
    }
    if existing := [path for path in files if path.exists()]:
        raise FileExistsError(f"{existing[0]} would be lost; name another folder with -out, or add to it with -m 1")
    for path, template in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_Template(template.read_text()).substitute(fields))
        if path.suffix == ".sh":
            path.chmod(0o755)
    print(f"msopgen: made the project of {fields['type']} in {options.output}")
    return 0
