"""Serves a solution in the site's form. The fourth argument says what to call, as JSON."""

from __future__ import annotations

import json
import os
import resource
import struct
import sys
import time
from typing import Any

import gavel_measure
import gavel_source
import gavel_wire
import gavel_worker
from gavel_wire import LENGTH, Invalid, Reader

ANSWER_AND_STAY, TIME, HEAP = 1, 2, 5
VALUE, INVALID, CRASH, FIGURES = range(4)

# In the site's order, which decides what a name like `pow` or `bisect` means.
PRE_IMPORTED = "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json"


def run_top_level() -> tuple[dict[str, Any], float]:
    """Runs the solution's top level, and gives its names and the CPU time that it took."""
    code = gavel_source.load()
    namespace = vars(gavel_source.new_module("solution"))
    modules = PRE_IMPORTED.split()
    lines = [f"from {name} import *" for name in [*modules, "builtins"]] + [
        f"import {name}" for name in modules
    ]
    exec("\n".join([*lines, "from typing import *"]), namespace)
    with open(gavel_source.COPY, "rb") as file:
        if b"Sorted" in file.read():
            try:
                exec("import sortedcontainers\nfrom sortedcontainers import *", namespace)
            except ImportError:
                pass
    namespace.update(ListNode=gavel_wire.ListNode, TreeNode=gavel_wire.TreeNode)
    # Deep recursion is bounded by the memory limit alone.
    sys.setrecursionlimit(2**30)
    start = time.process_time()
    exec(code, namespace)
    return namespace, time.process_time() - start


class Function:
    def __init__(self, plan: dict[str, Any], namespace: dict[str, Any]) -> None:
        methods = plan["methods"]
        self.names = [method["name"] for method in methods]
        self.params = [[gavel_wire.codec(name, namespace) for name in method["params"]] for method in methods]
        self.results = [gavel_wire.codec(method["result"], namespace) for method in methods]
        self.judged, self.argument = plan["judged"], plan["argument"]
        self.is_bare = plan["owner"] is None
        self.target = namespace[plan["owner"] or self.names[0]]

    def read(self, reader: Reader) -> Any:
        return [param.read(reader) for param in self.params[0]]

    def call(self, arguments: Any) -> Any:
        if self.is_bare:
            return self.target(*arguments)
        return getattr(self.target(), self.names[0])(*arguments)

    def write(self, arguments: Any, result: Any) -> bytearray:
        out = bytearray()
        if self.judged == "result":
            self.results[0].write(result, out)
            return out
        changed = arguments[self.argument]
        if self.judged == "prefix":
            self.results[0].write(result, bytearray())
            if not 0 <= result <= len(changed):
                raise Invalid(f"returned k = {result} for a list of length {len(changed)}")
            changed = changed[:result]
        self.params[0][self.argument].write(changed, out)
        return out


class Class(Function):
    def read(self, reader: Reader) -> Any:
        numbers = (reader.length() for _ in range(reader.length()))
        return [(number, [param.read(reader) for param in self.params[number]]) for number in numbers]

    def call(self, arguments: Any) -> bytearray:
        instance = self.target(*arguments[0][1])
        out = bytearray(LENGTH.pack(len(arguments)) + LENGTH.pack(0))
        for at in range(1, len(arguments)):
            number, values = arguments[at]
            result = getattr(instance, self.names[number])(*values)
            out += LENGTH.pack(number)
            try:
                # At once, since a later call may change a list that this one returned.
                self.results[number].write(result, out)
            except Invalid as reason:
                raise Invalid(f"call {at + 1}, {self.names[number]}, {reason}") from None
        return out

    def write(self, arguments: Any, result: Any) -> bytearray:
        return bytearray(result)


class Frames(bytearray):
    def push(self, tag: int, body: bytes | bytearray) -> None:
        self.extend(struct.pack("<BI", tag, len(body)) + body)

    def flush(self) -> None:
        while self:
            del self[: os.write(gavel_worker.ANSWERS, self)]


def handle(entry: Function, request: bytes, frames: Frames) -> None:
    mode, count, size, calls = gavel_worker.WORDS.unpack(request)
    body = Reader(memoryview(os.pread(gavel_worker.INPUTS, size, 0)))
    inputs = [body.take(body.length()) for _ in range(count)]
    if mode == HEAP:
        for data in inputs:
            frames.push(
                FIGURES, struct.pack("<2Q", *gavel_measure.count_heap(entry.call, entry.read(Reader(data))))
            )
    elif mode >= TIME:
        call = entry.call if mode == TIME else lambda arguments: None
        while body.at < size:
            batch = [entry.read(Reader(inputs[body.length()])) for _ in range(calls)]
            frames.push(FIGURES, struct.pack("<2Q", *gavel_measure.time_calls(call, batch)))
    else:
        del body
        inputs.reverse()
        flushed = time.monotonic()
        while inputs:
            arguments = entry.read(Reader(inputs.pop()))
            try:
                frames.push(VALUE, entry.write(arguments, entry.call(arguments)))
            except Invalid as reason:
                frames.push(INVALID, str(reason).encode("utf-8", "replace"))
            if inputs and (calls or time.monotonic() - flushed > 0.0005):
                frames.flush()
                flushed = time.monotonic()


def set_up() -> tuple[Function, float]:
    namespace, seconds = run_top_level()
    return (Class if PLAN["judged"] == "calls" else Function)(PLAN, namespace), seconds


def work(request: bytes, _: list[int]) -> int:
    """The life of one fork."""
    entry = ENTRY
    while request:
        frames, crashed = Frames(), False
        try:
            entry = entry or set_up()[0]
            handle(entry, request, frames)
        except BaseException as error:
            frames.push(CRASH, gavel_source.describe(error).encode("utf-8", "replace"))
            crashed = True
        gavel_worker.flush_prints()
        frames.flush()
        if crashed or request[0] != ANSWER_AND_STAY:
            return int(crashed)
        gavel_worker.report(gavel_worker.STAYED, 0, resource.getrusage(resource.RUSAGE_SELF))
        request = os.read(gavel_worker.CONTROL, 32)
    return 0


PLAN = json.loads(sys.argv[4])
# What a solution printed before it was stopped is what its author most wants to see.
sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
ENTRY: Function | None
try:
    ENTRY, SET_UP = set_up()
except Exception as failure:
    sys.exit(gavel_source.describe(failure))
if gavel_worker.has_threads():
    # Threads do not survive a fork, so each fork must start its own.
    ENTRY, SET_UP = None, 0
gavel_worker.serve(SET_UP, lambda: (os.read(gavel_worker.CONTROL, 32), []), work)
