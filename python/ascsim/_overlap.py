"""Tensors that share memory, so that copies of them can share it too."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ascsim._arguments import Buffer

_Key = TypeVar("_Key")


@dataclass
class OverlapGroup(Generic[_Key]):
    """The memory of one tensor, or of several that overlap, with the offset of each."""

    address: int
    size: int = 0
    offsets: dict[_Key, int] = field(default_factory=dict)


def overlap_groups(buffers: Mapping[_Key, Buffer]) -> list[OverlapGroup[_Key]]:
    """In the order of the buffers. The order of their addresses would change from run to run."""
    groups: list[OverlapGroup[_Key]] = []
    for key, (address, size, _) in sorted(buffers.items(), key=lambda item: item[1]):
        if not groups or address >= groups[-1].address + groups[-1].size:
            groups.append(OverlapGroup(address))
        group = groups[-1]
        group.offsets[key] = address - group.address
        group.size = max(group.size, group.offsets[key] + size)
    rank = {key: position for position, key in enumerate(buffers)}
    return sorted(groups, key=lambda group: min(rank[key] for key in group.offsets))
