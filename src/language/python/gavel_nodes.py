"""Nodes that are known by their identity, and nested integers. src/model/harness/nodes.rs has the format."""

from __future__ import annotations

from typing import Any

import gavel_wire
from gavel_wire import I32, LENGTH, Codec, Invalid, Reader


class NestedInteger:
    def __init__(self, value: int | None = None) -> None:
        self._integer = value
        self._list: list[NestedInteger] = []

    def isInteger(self) -> bool:
        return self._integer is not None

    def add(self, elem: NestedInteger) -> None:
        self._integer = None
        self._list.append(elem)

    def setInteger(self, value: int) -> None:
        self._integer, self._list = value, []

    def getInteger(self) -> int | None:
        return self._integer

    def getList(self) -> list[NestedInteger]:
        return self._list

    def __repr__(self) -> str:
        return repr(self._list if self._integer is None else self._integer)


class Nested(Codec):
    due = "a NestedInteger"

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.new = namespace["NestedInteger"]

    def read(self, reader: Reader) -> Any:
        if reader.take(1)[0] == 0:
            return self.new(I32.read(reader))
        nested = self.new()
        for item in self.read_many(reader):
            nested.add(item)
        return nested

    def write(self, value: Any, out: bytearray) -> None:
        if not hasattr(value, "isInteger"):
            raise self.misfit(value)
        if value.isInteger():
            out.append(0)
            I32.write(value.getInteger(), out)
        else:
            out += b"\1" + LENGTH.pack(len(value.getList()))
            self.write_many(value.getList(), out)


class Table:
    """The nodes of one input, and those of its answer so far. Holding them keeps their ids apart."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.given: list[Any] = []
        self.origins: dict[int, int] = {}
        self.written: list[Any] = []
        self.numbers: dict[int, int] = {}


TABLE = Table()


class Linked(Codec):
    def __init__(self, description: dict[str, Any], namespace: dict[str, Any]) -> None:
        self.due = f"a {description['class']} or None"
        self.values = [(name, codec(ty, namespace)) for name, ty in description["values"]]
        self.links, self.listed = description["links"], description["listed"]
        self.fields = [name for name, _ in self.values] + self.links + ([self.listed] if self.listed else [])

        # The class may be the solution's own, whose constructor needs some arguments.
        self.new = namespace[description["class"]]
        code = getattr(self.new.__init__, "__code__", None)
        required = code.co_argcount - len(self.new.__init__.__defaults__ or ()) - 1 if code else 0
        self.blanks = ([0] * len(self.values) + [None] * required)[:required]

    def read_link(self, reader: Reader) -> Any:
        number = reader.length()
        if number > len(TABLE.given):
            TABLE.given.append(self.new(*self.blanks))
            TABLE.origins[id(TABLE.given[-1])] = number
        return TABLE.given[number - 1] if number else None

    def read(self, reader: Reader) -> Any:
        filled = len(TABLE.given)
        root = self.read_link(reader)
        while filled < len(TABLE.given):
            node = TABLE.given[filled]
            filled += 1
            for name, value in self.values:
                setattr(node, name, value.read(reader))
            for name in self.links:
                setattr(node, name, self.read_link(reader))
            if self.listed:
                setattr(node, self.listed, [self.read_link(reader) for _ in range(reader.length())])
        return root

    def write_link(self, node: Any, out: bytearray) -> None:
        if node is not None and id(node) not in TABLE.numbers:
            if not all(hasattr(node, field) for field in self.fields):
                raise self.misfit(node)
            TABLE.written.append(node)
            TABLE.numbers[id(node)] = len(TABLE.written)
        out += LENGTH.pack(0 if node is None else TABLE.numbers[id(node)])

    def write(self, value: Any, out: bytearray) -> None:
        sent = len(TABLE.written)
        self.write_link(value, out)
        while sent < len(TABLE.written):
            node = TABLE.written[sent]
            sent += 1
            out += LENGTH.pack(TABLE.origins.get(id(node), 0))
            for name, field in self.values:
                held = getattr(node, name)
                # A flag is often set from a number.
                field.write(bool(held) if isinstance(field, gavel_wire.Bool) else held, out)
            for link in self.links_of(node, out):
                self.write_link(link, out)

    def links_of(self, node: Any, out: bytearray) -> Any:
        if not self.listed:
            return [getattr(node, name) for name in self.links]

        links = getattr(node, self.listed) or []
        if not hasattr(links, "__len__"):
            raise Invalid(f"returned a node whose {self.listed} are no list")
        out += LENGTH.pack(len(links))
        return links


def codec(ty: Any, namespace: dict[str, Any]) -> Codec:
    """For a type as plan.rs describes it."""
    if isinstance(ty, list):
        return gavel_wire.Vec(ty[0], codec(ty[1], namespace))
    if isinstance(ty, dict):
        return Linked(ty, namespace)
    return Nested(namespace) if ty == "NestedInteger" else gavel_wire.codec(ty, namespace)
