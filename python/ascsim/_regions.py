"""Tensors that share memory, so that copies of them can share it too."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ascsim._arguments import Buffer

_Key = TypeVar("_Key")


@dataclass
class Region(Generic[_Key]):
    """The memory of one tensor, or of several that overlap, with the offset of each."""

    address: int
    size: int = 0
    offsets: dict[_Key, int] = field(default_factory=dict)


def regions_of(buffers: Mapping[_Key, Buffer]) -> list[Region[_Key]]:
    """In the order of the buffers, which unlike that of their addresses is the same in every run."""
    regions: list[Region[_Key]] = []
    for key, (address, size, _) in sorted(buffers.items(), key=lambda item: item[1]):
        if not regions or address >= regions[-1].address + regions[-1].size:
            regions.append(Region(address))
        region = regions[-1]
        region.offsets[key] = address - region.address
        region.size = max(region.size, region.offsets[key] + size)
    rank = {key: position for position, key in enumerate(buffers)}
    return sorted(regions, key=lambda region: min(rank[key] for key in region.offsets))
