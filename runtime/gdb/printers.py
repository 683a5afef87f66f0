"""Shows the containers of minicpp's library in gdb, and so in editors that drive it.

`minicpp gdb-script` prints this file. The members that it reads are those that `-g` describes in
place of the real fields: see src/lower/debug_library.rs.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator

import gdb

Children = Iterator[tuple[str, gdb.Value]]

# As in debug_library.rs, which cuts a longer array short.
MOST_BYTES_SHOWN = 60_000


def numbered(values: Iterator[gdb.Value]) -> Children:
    return ((f"[{index}]", value) for index, value in enumerate(values))


class Text:
    def __init__(self, value: gdb.Value, _name: str) -> None:
        self.value = value

    def to_string(self) -> gdb.LazyString:
        return self.value["data_"].lazy_string(length=int(self.value["size_"]))

    def display_hint(self) -> str:
        return "string"


class Sequence:
    def __init__(self, value: gdb.Value, name: str) -> None:
        self.value = value
        self.name = name

    def length(self) -> int | None:
        raise NotImplementedError

    def values(self) -> Iterator[gdb.Value]:
        raise NotImplementedError

    def to_string(self) -> str:
        length = self.length()
        return self.name if length is None else f"{self.name} of length {length}"

    def children(self) -> Children:
        return numbered(self.values())

    def display_hint(self) -> str:
        return "array"


class Elements(Sequence):
    def shown(self) -> int:
        array = self.value["elements"].type
        return int(array.sizeof // array.target().sizeof)

    def length(self) -> int | None:
        is_whole = (self.shown() + 1) * self.value["elements"].type.target().sizeof <= MOST_BYTES_SHOWN
        return self.shown() if is_whole else None

    def values(self) -> Iterator[gdb.Value]:
        return (self.value["elements"][index] for index in range(self.shown()))


class Range(Sequence):
    def length(self) -> int:
        if "element_count" in self.value.type:
            return int(self.value["element_count"])
        return int(self.value["end_of_elements"] - self.value["first_element"])

    def values(self) -> Iterator[gdb.Value]:
        return (self.value["first_element"][index] for index in range(self.length()))


class Bits(Sequence):
    def length(self) -> int:
        return int(self.value["bit_count"])

    def values(self) -> Iterator[gdb.Value]:
        words = self.value["words"]
        return (gdb.Value(bool(int(words[bit // 64]) >> bit % 64 & 1)) for bit in range(self.length()))


class Blocks(Sequence):
    def length(self) -> int:
        return int(self.value["finish"] - self.value["start"])

    def values(self) -> Iterator[gdb.Value]:
        blocks, start = self.value["blocks"], int(self.value["start"])
        per_block = blocks.type.target().target().range()[1] + 1
        for position in range(start, start + self.length()):
            yield blocks[position // per_block].dereference()[position % per_block]


class Nodes(Sequence):
    def length(self) -> int | None:
        return int(self.value["node_count"]) if "node_count" in self.value.type else None

    def is_map(self) -> bool:
        return "key" in self.value["first_node"].type.target()

    def values(self) -> Iterator[gdb.Value]:
        node = self.value["first_node"]
        # A chain that does not count its nodes ends with a null pointer.
        for _ in itertools.islice(itertools.count(), self.length()):
            if int(node) == 0:
                return
            if self.is_map():
                yield node["key"]
            yield node["value"]
            node = node["next"]

    def display_hint(self) -> str:
        return "map" if self.is_map() else "array"


PRINTERS: dict[str, Callable[[gdb.Value, str], Text | Sequence]] = {
    "data_": Text,
    "elements": Elements,
    "first_element": Range,
    "bit_count": Bits,
    "blocks": Blocks,
    "first_node": Nodes,
}


def find_printer(value: gdb.Value) -> Text | Sequence | None:
    name = value.type.strip_typedefs().unqualified().tag or ""
    if not name.startswith("std::__minicpp::") :
        return None
    short_name = "std::" + name.split("<")[0].split("::")[-1]
    members = (field.name or "" for field in value.type.strip_typedefs().fields())
    return next((PRINTERS[member](value, short_name) for member in members if member in PRINTERS), None)


gdb.pretty_printers.append(find_printer)
