"""The checker's findings in SARIF 2.1.0, which code hosts show as annotations."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ascsim import _engine
from ascsim._check import Finding, Note

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_ROOT = "SRCROOT"


def source_root() -> Path:
    """The repository that holds the current folder, or else that folder. Code hosts want paths from there."""
    here = Path.cwd().resolve()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def _text(text: str) -> dict[str, str]:
    """In a message of SARIF, `[text](target)` is a link. The user's text must not become one."""
    return {"text": text.replace("](", "] (")}


def _place(where: Finding | Note, root: Path) -> dict[str, Any]:
    if not where.file:
        return {}
    path = Path(where.file).resolve()
    if path.is_relative_to(root):
        artifact = {"uri": quote(os.fsencode(path.relative_to(root))), "uriBaseId": _ROOT}
    else:
        artifact = {"uri": path.as_uri()}
    region = {"region": {"startLine": where.line}} if where.line > 0 else {}
    return {"physicalLocation": {"artifactLocation": artifact, **region}}


def _result(finding: Finding, root: Path) -> dict[str, Any]:
    return {
        "ruleId": finding.code,
        "level": finding.severity,
        "message": _text(finding.message + (f"\nhint: {finding.hint}" if finding.hint else "")),
        "locations": [_place(finding, root)] if finding.file else [],
        "relatedLocations": [
            {"id": index, "message": _text(note.message), **_place(note, root)}
            for index, note in enumerate(finding.notes)
        ],
        "occurrenceCount": finding.count,
    }


def sarif_log(findings: Sequence[Finding], root: Path, version: str, checksum: str) -> dict[str, Any]:
    rules = [
        {
            "id": code,
            "shortDescription": {"text": summary},
            "defaultConfiguration": {"level": "error" if is_error else "warning"},
        }
        for code, is_error, summary in _engine.codes()
    ]
    run = {
        "tool": {"driver": {"name": "ascsim", "version": version, "rules": rules}},
        "originalUriBaseIds": {_ROOT: {"uri": root.as_uri().removesuffix("/") + "/"}},
        "results": [_result(finding, root) for finding in findings],
    }
    return {"version": "2.1.0", "$schema": _SCHEMA, "properties": {"checksum": checksum}, "runs": [run]}
