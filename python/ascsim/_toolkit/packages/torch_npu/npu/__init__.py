"""`torch.npu`, which is also `torch_npu.npu`."""

import contextlib
import time
import types
from collections.abc import Iterator
from dataclasses import dataclass

import torch

from ascsim import _engine

Device = torch.device | str | int | None

# The vendor's switches for its own operators and their layouts. The CPU computes those, in torch's layouts.
config = types.SimpleNamespace(allow_internal_format=False)
matmul = types.SimpleNamespace(allow_hf32=False)
conv = types.SimpleNamespace(allow_hf32=False)


def set_compile_mode(jit_compile: bool = False) -> None:
    """Chooses how the vendor builds its own operators, so it changes nothing here."""


def is_available() -> bool:
    return True


is_initialized = is_bf16_supported = is_available


def init() -> None:
    """The device is ready once `torch_npu` is imported."""


def _is_in_bad_fork() -> bool:
    return False


def device_count() -> int:
    return 1


def current_device() -> int:
    return 0


def set_device(device: Device) -> None:
    index = device if device is None or isinstance(device, int) else torch.device(device).index
    if index is not None and index > 0:
        raise RuntimeError(f"there is no npu:{index}: ascsim has one device, npu:0")


class device(contextlib.nullcontext[None]):
    def __init__(self, device: Device) -> None:
        super().__init__()
        set_device(device)


@dataclass(frozen=True)
class DeviceProperties:
    name: str
    cube_core_num: int
    vector_core_num: int


def get_device_properties(device: Device = None) -> DeviceProperties:
    set_device(device)
    chip = _engine.current_chip()
    return DeviceProperties(chip.name, chip.cube_cores, chip.vector_cores)


def get_device_name(device: Device = None) -> str:
    return get_device_properties(device).name


def synchronize(device: Device = None) -> None:
    """Raises the fault of a kernel that has failed."""
    set_device(device)
    torch.ops.ascsim_npu.synchronize()


class Event:
    """A launch has ended when it returns, so an event has happened once it is recorded. It keeps the host's time."""

    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None:
        self._time: float | None = None

    def record(self, stream: "Stream | None" = None) -> None:
        self._time = time.perf_counter()

    def wait(self, stream: "Stream | None" = None) -> None:
        synchronize()

    def synchronize(self) -> None:
        synchronize()

    def query(self) -> bool:
        return True

    def elapsed_time(self, end_event: "Event") -> float:
        """In milliseconds of simulation. `ascsim profile` predicts the chip's time."""
        if self._time is None or end_event._time is None:
            raise RuntimeError("both events must be recorded first")
        return (end_event._time - self._time) * 1000


class Stream:
    """Every one stands for the same stream of the device."""

    def __init__(self, device: Device = None, priority: int = 0) -> None:
        set_device(device)
        self.device = torch.device("npu", 0)
        self.npu_stream: int = torch.ops.ascsim_npu.stream()

    def synchronize(self) -> None:
        synchronize()

    def wait_event(self, event: Event) -> None:
        synchronize()

    def wait_stream(self, stream: "Stream") -> None:
        synchronize()

    def query(self) -> bool:
        return True

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record(self)
        return event


def current_stream(device: Device = None) -> Stream:
    return Stream(device)


default_stream = current_stream


@contextlib.contextmanager
def stream(stream: Stream | None) -> Iterator[None]:
    yield


# The CPU's kernels draw the random numbers, from the CPU's generator.


def manual_seed(seed: int) -> None:
    torch.default_generator.manual_seed(seed)


manual_seed_all = manual_seed


def get_rng_state(device: Device = None) -> torch.Tensor:
    return torch.get_rng_state()


def set_rng_state(new_state: torch.Tensor, device: Device = None) -> None:
    torch.set_rng_state(new_state)


def empty_cache() -> None:
    torch.ops.ascsim_npu.empty_cache()


def memory_allocated(device: Device = None) -> int:
    return int(torch.ops.ascsim_npu.memory(False)[0])


def max_memory_allocated(device: Device = None) -> int:
    return int(torch.ops.ascsim_npu.memory(False)[1])


def memory_reserved(device: Device = None) -> int:
    return int(torch.ops.ascsim_npu.memory(False)[2])


def reset_peak_memory_stats(device: Device = None) -> None:
    torch.ops.ascsim_npu.memory(True)
