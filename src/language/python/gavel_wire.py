"""Python values to and from the wire, by the types of a Rust signature."""

from __future__ import annotations

import collections
import operator
import reprlib
import struct
from typing import Any

NO_NODE = -(2**63)
LENGTH = struct.Struct("<I")


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right


class Invalid(Exception):
    """Why a result is no value of the problem's type."""


class Reader:
    def __init__(self, data: bytes | memoryview) -> None:
        self.data = data
        self.at = 0

    def take(self, size: int) -> bytes | memoryview:
        self.at += size
        return self.data[self.at - size : self.at]

    def length(self) -> int:
        self.at += 4
        return int(LENGTH.unpack_from(self.data, self.at - 4)[0])

    def numbers(self, code: str) -> list[Any]:
        return list(memoryview(self.take(self.length() * struct.calcsize(code))).cast(code))  # type: ignore[call-overload]


class Codec:
    """One type. This base is `()`, which takes no bytes."""

    due = "None"

    def read(self, reader: Reader) -> Any:
        return None

    def write(self, value: Any, out: bytearray) -> None:
        pass

    def read_many(self, reader: Reader) -> list[Any]:
        return [self.read(reader) for _ in range(reader.length())]

    def write_many(self, values: Any, out: bytearray) -> None:
        for value in values:
            self.write(value, out)

    def misfit(self, value: Any) -> Invalid:
        kind, shown = type(value).__name__, reprlib.repr(value)
        what = "None" if value is None else f"a {kind}" if shown.startswith("<") else f"the {kind} {shown}"
        return Invalid(f"returned {what} where {self.due} is due")


class Bool(Codec):
    due = "a bool"

    def read(self, reader: Reader) -> bool:
        return reader.take(1)[0] != 0

    def write(self, value: Any, out: bytearray) -> None:
        if type(value).__name__ not in ("bool", "bool_"):
            raise self.misfit(value)
        out.append(bool(value))


class Integer(Codec):
    def __init__(self, name: str) -> None:
        self.due = f"an int that fits {name}"
        self.signed = name[0] == "i"
        self.size = 8 if name.endswith("size") else int(name[1:]) // 8
        code = {1: "b", 2: "h", 4: "i", 8: "q"}.get(self.size, "")
        self.code = code if self.signed else code.upper()

    def read(self, reader: Reader) -> int:
        # In CPython 3.9 only the sum is the shared object for a small number, which `n is 1` counts on.
        return int.from_bytes(reader.take(self.size), "little", signed=self.signed) + 0

    def read_many(self, reader: Reader) -> list[Any]:
        return reader.numbers(self.code) if self.code else super().read_many(reader)

    def write(self, value: Any, out: bytearray) -> None:
        if isinstance(value, bool):
            raise self.misfit(value)
        try:
            out += operator.index(value).to_bytes(self.size, "little", signed=self.signed)
        except (TypeError, OverflowError):
            raise self.misfit(value) from None

    def write_many(self, values: Any, out: bytearray) -> None:
        if self.code and set(map(type, values)) == {int}:
            try:
                out += struct.pack(f"<{len(values)}{self.code}", *values)
                return
            except struct.error:
                pass
        super().write_many(values, out)


class Float(Codec):
    due = "a float"

    def read(self, reader: Reader) -> Any:
        return struct.unpack("<d", reader.take(8))[0]

    def write(self, value: Any, out: bytearray) -> None:
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            raise self.misfit(value)
        try:
            out += struct.pack("<d", value)
        except (struct.error, OverflowError):
            raise self.misfit(value) from None


class Char(Codec):
    due = "a str of one character"

    def read(self, reader: Reader) -> str:
        return chr(reader.length())

    def read_many(self, reader: Reader) -> list[Any]:
        return list(map(chr, reader.numbers("I")))

    def write(self, value: Any, out: bytearray) -> None:
        if not isinstance(value, str) or len(value) != 1:
            raise self.misfit(value)
        out += LENGTH.pack(ord(value))


class String(Codec):
    due = "a str"

    def read(self, reader: Reader) -> str:
        return str(reader.take(reader.length()), "utf-8")

    def write(self, value: Any, out: bytearray) -> None:
        if not isinstance(value, str):
            raise self.misfit(value)
        data = value.encode("utf-8", "surrogatepass")
        out += LENGTH.pack(len(data)) + data


class Vec(Codec):
    def __init__(self, name: str, item: Codec) -> None:
        self.due = f"a list ({name})"
        self.item = item

    def read(self, reader: Reader) -> list[Any]:
        return self.item.read_many(reader)

    def write(self, value: Any, out: bytearray) -> None:
        if not isinstance(value, (list, tuple, collections.deque)):
            raise self.misfit(value)
        out += LENGTH.pack(len(value))
        self.item.write_many(value, out)


I32 = Integer("i32")


class Nodes(Codec):
    """Nodes are made by the solution's own class, if it has one, and known by their fields."""

    def __init__(self, name: str, namespace: dict[str, Any]) -> None:
        self.due = f"a {name} or None"
        self.new = made = namespace[name]
        code = getattr(made.__init__, "__code__", None)
        links = code.co_argcount - len(made.__init__.__defaults__ or ()) - 2 if code else 0
        if links > 0:
            self.new = lambda val: made(val, *[None] * links)


class List(Nodes):
    def read(self, reader: Reader) -> Any:
        head = None
        for val in reversed(reader.numbers("i")):
            node = self.new(val)
            node.next, head = head, node
        return head

    def write(self, value: Any, out: bytearray) -> None:
        vals: dict[int, Any] = {}
        while value is not None:
            if not hasattr(value, "next") or not hasattr(value, "val"):
                raise self.misfit(value)
            if id(value) in vals:
                raise Invalid("returned a list with a cycle")
            vals[id(value)] = value.val
            value = value.next
        out += LENGTH.pack(len(vals))
        I32.write_many(vals.values(), out)


class Tree(Nodes):
    def read(self, reader: Reader) -> Any:
        slots = [None if val == NO_NODE else self.new(val) for val in reader.numbers("q")]
        children = iter(slots[1:])
        for node in slots:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
        return slots[0] if slots else None

    def check(self, root: Any) -> None:
        """Refuses a node that is its own descendant. Subtrees that are merely shared are fine."""
        on_path: dict[int, bool] = {}
        stack = [(root, True)]
        while stack:
            node, entering = stack.pop()
            if not entering:
                on_path[id(node)] = False
            elif on_path.get(id(node)):
                raise Invalid("returned a tree with a cycle")
            elif node is not None and id(node) not in on_path:
                if not all(hasattr(node, field) for field in ("val", "left", "right")):
                    raise self.misfit(node)
                I32.write(node.val, bytearray())
                on_path[id(node)] = True
                stack += [(node, False), (node.left, True), (node.right, True)]

    def write(self, value: Any, out: bytearray) -> None:
        self.check(value)
        slots = [value]
        for node in slots:
            if node is not None:
                slots += [node.left, node.right]
        while slots and slots[-1] is None:
            slots.pop()
        out += struct.pack(
            f"<I{len(slots)}q", len(slots), *(NO_NODE if node is None else node.val for node in slots)
        )


def codec(name: str, namespace: dict[str, Any]) -> Codec:
    if "ListNode" in name:
        return List("ListNode", namespace)
    if "TreeNode" in name:
        return Tree("TreeNode", namespace)
    simple = {"()": Codec, "bool": Bool, "f64": Float, "char": Char, "String": String}
    return simple[name]() if name in simple else Integer(name)
