"""The vendor's graph compiler comes with its `torch_npu`. Tests often import it, and use it only in a graph mode."""

from typing import NoReturn


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"ascsim's torchair has no `{name}`: graphs are not simulated; run the model eagerly")
