import json
from typing import Any


def parse(text: bytes) -> Any:
    return json.loads(text)
