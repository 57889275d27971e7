import json
from typing import Any


def parse(text: bytes) -> Any:
    """The engine's JSON, in which a user's names need not be UTF-8."""
    return json.loads(text.decode(errors="replace"))
