"""What the tools need of an asc2 kernel. asc2 implements it, so that ascsim never imports asc2."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, ClassVar

from ascsim import _engine


class Launcher(ABC):
    """An asc2 kernel with its block count, such as `kernel[8]`."""

    __slots__ = ()

    watcher: ClassVar[Callable[..., AbstractContextManager[None]] | None] = None
    """Surrounds each launch. Its arguments are the launcher, the three results of `prepare`, and the constants."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The name of the kernel's function."""

    @abstractmethod
    def prepare(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[_engine.Executable, int, list[Any]]:
        """The compiled kernel, the block count and the run-time arguments of a call."""

    @abstractmethod
    def constants(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        """The constant arguments of a call, by name."""
