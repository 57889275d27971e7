"""The dependency files of `ascsim cc`: what `-M`, `-MM`, `-MD`, `-MMD`, `-MF`, `-MT`, `-MQ` and `-MP` ask for."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path


def _quoted(name: str) -> str:
    return re.sub(r"(\\*)([ \t#])", r"\1\1\\\2", name).replace("$", "$$")


def depfile_path(flags: Sequence[tuple[str, str]], target: Path) -> Path | None:
    """Where the rule goes beside an object or a program; None if no rule is wanted."""
    given = dict(flags)
    if "-MD" not in given and "-MMD" not in given:
        return None
    return Path(given["-MF"]) if "-MF" in given else target.with_suffix(".d")


def make_rule(flags: Sequence[tuple[str, str]], target: Path, source: Path, files: Mapping[str, bool]) -> str:
    """`files` are those that any image read, each with whether it is a system header."""
    given = dict(flags)
    targets = [value if name == "-MT" else _quoted(value) for name, value in flags if name in ("-MT", "-MQ")]
    lists_system = "-MM" not in given and "-MMD" not in given
    headers = [
        _quoted(path)
        for path, is_system in files.items()
        if (lists_system or not is_system) and path != str(source.absolute())
    ]
    rule = f"{' '.join(targets) or _quoted(str(target))}: " + " \\\n ".join([_quoted(str(source)), *headers]) + "\n"
    return rule + "".join(f"\n{header}:\n" for header in headers if "-MP" in given)
