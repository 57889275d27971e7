"""Reads and edits the symbols and relocations of a 64-bit, little-endian ELF object file.

`objcopy` can rename symbols, but it cannot point a relocation at another symbol.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ascsim._errors import BuildError

LOCAL, GLOBAL, WEAK = 0, 1, 2
OBJECT, FUNCTION, SECTION = 1, 2, 3
HIDDEN = 2
WRITABLE, ALLOCATED, CODE, THREAD_LOCAL = 0x1, 0x2, 0x4, 0x400
SYMBOL_TABLE, RELOCATIONS, ZEROS, GROUP, LARGE_INDICES = 2, 4, 8, 17, 18
X86_64, AARCH64 = 62, 183
_CALLS = {X86_64: {4}, AARCH64: {282, 283}}
_RESERVED_INDICES, _LARGE_INDEX = 0xFF00, 0xFFFF

_SECTION = struct.Struct("<IIQQQQIIQQ")
_SYMBOL = struct.Struct("<IBBHQQ")
_RELOCATION = struct.Struct("<QIIq")


@dataclass
class Section:
    name: str
    type: int
    flags: int
    offset: int
    size: int
    link: int
    info: int


@dataclass(eq=False)
class Symbol:
    name: str
    binding: int = GLOBAL
    type: int = 0
    visibility: int = 0
    section: int = 0
    """0 if it is undefined, and negative for an index that the format reserves."""
    value: int = 0
    size: int = 0


class Relocation(NamedTuple):
    place: int
    """Of this record in the file."""
    offset: int
    symbol: Symbol
    is_call: bool


class ObjectFile:
    def __init__(self, data: bytes) -> None:
        self._data = bytearray(data)
        self.machine = int.from_bytes(data[18:20], "little")
        if not data.startswith(b"\x7fELF\x02\x01") or self.machine not in _CALLS:
            raise BuildError("Ascend C can be built only for Linux on x86-64 or AArch64")
        self._headers, count, names = struct.unpack_from("<Q12xHH", data, 40)
        first = _SECTION.unpack_from(data, self._headers)
        table = data[self._headers : self._headers + (count or first[5]) * _SECTION.size]
        rows = list(_SECTION.iter_unpack(table))
        names_at = rows[first[6] if names == _LARGE_INDEX else names][4]
        self.sections = [Section(self._text(names_at + row[0]), row[1], row[2], *row[4:8]) for row in rows]
        self._relocations = {each.info: each for each in self.sections if each.type == RELOCATIONS}
        self._table = next(each for each in self.sections if each.type == SYMBOL_TABLE)
        self._large = next((each for each in self.sections if each.type == LARGE_INDICES), None)
        self.symbols = list(self._read_symbols())
        self._indices = {symbol: index for index, symbol in enumerate(self.symbols)}

    def _text(self, offset: int) -> str:
        return self._data[offset : self._data.index(0, offset)].decode(errors="surrogateescape")

    def _content(self, section: Section) -> bytes:
        return bytes(self._data[section.offset : section.offset + section.size])

    def _read_symbols(self) -> Iterator[Symbol]:
        names_at = self.sections[self._table.link].offset
        for index, (name, info, other, section, value, size) in enumerate(
            _SYMBOL.iter_unpack(self._content(self._table))
        ):
            if section == _LARGE_INDEX and self._large:
                (section,) = struct.unpack_from("<I", self._data, self._large.offset + 4 * index)
            elif section >= _RESERVED_INDICES:
                section = -section
            yield Symbol(self._text(names_at + name), info >> 4, info & 15, other, section, value, size)

    def initial_value(self, symbol: Symbol) -> bytes:
        section = self.sections[symbol.section]
        start = section.offset + symbol.value
        return bytes(symbol.size if section.type == ZEROS else self._data[start : start + symbol.size])

    def relocations(self, section: int) -> Iterator[Relocation]:
        if table := self._relocations.get(section):
            for index, (offset, kind, symbol, _) in enumerate(_RELOCATION.iter_unpack(self._content(table))):
                place = table.offset + index * _RELOCATION.size
                yield Relocation(place, offset, self.symbols[symbol], kind in _CALLS[self.machine])

    def add(self, symbol: Symbol) -> Symbol:
        """It must not be local, since those come first."""
        self._indices[symbol] = len(self.symbols)
        self.symbols.append(symbol)
        return symbol

    def retarget(self, relocation: Relocation, symbol: Symbol) -> None:
        struct.pack_into("<I", self._data, relocation.place + 12, self._indices[symbol])

    def empty(self, section: int) -> None:
        self.sections[section].size = 0
        if section in self._relocations:
            self._relocations[section].size = 0

    def _replace(self, section: Section, content: bytes | bytearray) -> None:
        self._data += bytes(-len(self._data) % 8)
        section.offset, section.size = len(self._data), len(content)
        self._data += content

    def to_bytes(self) -> bytes:
        # The old names stay, since the sections' own names may be in the same table.
        names = bytearray(self._content(self.sections[self._table.link]))
        rows, large = bytearray(), bytearray()
        for each in self.symbols:
            is_large = each.section >= _RESERVED_INDICES
            section = _LARGE_INDEX if is_large else abs(each.section)
            name = len(names) if each.name else 0
            rows += _SYMBOL.pack(name, each.binding << 4 | each.type, each.visibility, section, each.value, each.size)
            large += struct.pack("<I", each.section if is_large else 0)
            names += each.name.encode(errors="surrogateescape") + b"\0"
        self._replace(self.sections[self._table.link], names)
        self._replace(self._table, rows)
        if self._large:
            self._replace(self._large, large)
        for index, section_ in enumerate(self.sections):
            struct.pack_into(
                "<QQ", self._data, self._headers + index * _SECTION.size + 24, section_.offset, section_.size
            )
        return bytes(self._data)
