"""Streams and events. Work runs at once, so they only tell the checker what is ordered."""

import contextlib
from collections.abc import Iterator

import torch

from ._device import Device, set_device

_PRIVATE_USE_1 = 20  # The number of the device's type in c10.


class Event:
    """It holds a `torch.Event`, whose methods refuse a subclass."""

    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None:
        self._event = torch.Event("npu", enable_timing=enable_timing, blocking=blocking, interprocess=interprocess)

    def record(self, stream: torch.Stream | None = None) -> None:
        self._event.record(stream or current_stream())

    def wait(self, stream: torch.Stream | None = None) -> None:
        self._event.wait(stream or current_stream())

    def query(self) -> bool:
        return self._event.query()

    def synchronize(self) -> None:
        self._event.synchronize()

    def elapsed_time(self, end_event: "Event") -> float:
        """Milliseconds of simulation. `ascsim profile` predicts the chip's time."""
        return self._event.elapsed_time(end_event._event)


class _Handle(int):
    """Our handles are small numbers. The type tells `kernel[blocks, stream]` from a grid of two dimensions."""


class Stream(torch.Stream):
    def __new__(cls, device: Device = None, priority: int = 0, **identity: int) -> "Stream":
        set_device(device)
        if identity:
            return super().__new__(cls, **identity)
        return super().__new__(cls, device="npu:0", priority=priority)

    def record_event(self, event: Event | None = None) -> Event:  # type: ignore[override]
        event = event or Event()
        event.record(self)
        return event

    def wait_event(self, event: Event | torch.Event) -> None:
        event.wait(self)

    @property
    def npu_stream(self) -> int:
        """The `aclrtStream`."""
        return _Handle(torch.ops.ascsim_npu.stream_handle(self.stream_id))


def _stream(number: int, device: Device) -> Stream:
    return Stream(device, stream_id=number, device_index=0, device_type=_PRIVATE_USE_1)


def default_stream(device: Device = None) -> Stream:
    return _stream(0, device)


def current_stream(device: Device = None) -> Stream:
    return _stream(torch.ops.ascsim_npu.current_stream(), device)


def set_stream(stream: torch.Stream | None) -> None:
    if stream is not None:
        torch.ops.ascsim_npu.set_stream(stream.stream_id)


@contextlib.contextmanager
def stream(stream: torch.Stream | None) -> Iterator[None]:
    outer = current_stream()
    set_stream(stream)
    try:
        yield
    finally:
        set_stream(outer)


def is_current_stream_capturing() -> bool:
    return False
