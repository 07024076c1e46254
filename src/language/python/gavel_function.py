"""Serves a solution in the site's form. The argument after the usual ones says what to call, as JSON."""

from __future__ import annotations

import json
import os
import resource
import struct
import sys
import time
from types import CodeType
from typing import Any

import gavel_chance
import gavel_exit
import gavel_imports
import gavel_measure
import gavel_nodes
import gavel_recursion
import gavel_routines
import gavel_sharing
import gavel_source
import gavel_wire
import gavel_worker
from gavel_routines import Function
from gavel_wire import Invalid, Reader

ANSWER_AND_STAY, TIME, HEAP = 1, 2, 5
VALUE, INVALID, CRASH, FIGURES = range(4)
FORK_HERE = 2**32 - 1

# In the site's order, which decides what a name like `pow` or `bisect` means.
PRE_IMPORTED = "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json"


def site_names() -> dict[str, Any]:
    """What the site defines ahead of a solution."""
    names: dict[str, Any] = {}
    modules = PRE_IMPORTED.split()
    lines = [f"from {name} import *" for name in [*modules, "builtins"]]
    lines += [f"import {name}" for name in modules]
    exec("\n".join([*lines, "from typing import *"]), names)

    if b"Sorted" in gavel_source.TEXT:
        try:
            exec("import sortedcontainers\nfrom sortedcontainers import *", names)
        except ImportError:
            pass
    names.update(ListNode=gavel_wire.ListNode, TreeNode=gavel_wire.TreeNode)
    names.update(NestedInteger=gavel_nodes.NestedInteger, _hidden=gavel_routines.HIDDEN)
    return names


def module_name() -> str:
    """The name that `import` would give the file, by which pickle and numba find it from other processes."""
    stem = os.path.splitext(os.path.basename(gavel_source.PATH))[0]
    if "." in stem or stem in sys.modules or gavel_imports.is_taken(stem):
        return "solution"

    # Its namesake may lie in a folder that is added to the path as it runs.
    text = gavel_source.TEXT
    extends_path = b"sys.path." in text or b"sys.path +" in text
    imports_it = any(b"import" in line and os.fsencode(stem) in line.split() for line in text.splitlines())
    return "solution" if extends_path or imports_it else stem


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
            order = [body.length() for _ in range(calls)]
            if order == [FORK_HERE]:
                gavel_measure.go_on_in_a_fork()
                frames.push(FIGURES, struct.pack("<2Q", 0, 0))
                continue
            batch = [entry.read(Reader(inputs[index])) for index in order]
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


class Solution:
    """The user's file, whose top level runs either once in the worker or afresh in each fork."""

    def __init__(self) -> None:
        self.plan = json.loads(gavel_source.ARGUMENTS[0])
        self.code: CodeType = gavel_source.load()
        names = site_names()
        self.namespace = gavel_imports.new_module(module_name())
        self.namespace.update(names)
        # The driver's modules cannot be imported, so pickle must find these in the solution's.
        for name in "ListNode", "TreeNode", "NestedInteger":
            names[name].__module__ = self.namespace["__name__"]
        exec(compile(self.plan["supplied"], "<supplied>", "exec"), self.namespace)
        self.loaded: Function | None = None

    def entry(self) -> Function:
        """What to call. The top level is run first, if it has not been."""
        if self.loaded is None:
            exec(self.code, self.namespace)
            self.loaded = gavel_routines.BY_NAME[self.plan["routine"]](self.plan, self.namespace)
        return self.loaded

    def set_up(self, survey: gavel_sharing.Survey) -> None:
        """Does as much as can be done once for all cases."""
        if survey.top_level_only_computes:
            self.entry()
            return

        for module in survey.preloads:
            try:
                __import__(module)
            except Exception:
                # Each fork meets the same error, at the right line.
                break


def explain(error: BaseException) -> str:
    gavel_imports.log_missing_module(error)
    return gavel_source.describe(error)


def work(solution: Solution, request: bytes) -> None:
    """The life of one fork, which ends here unless it has given all of its answers."""
    while request:
        frames, crashed = Frames(), False
        try:
            handle(solution.entry(), request, frames)
        except BaseException as error:
            frames.push(CRASH, explain(error).encode("utf-8", "replace"))
            crashed = True
        gavel_exit.flush_prints()
        frames.flush()

        if crashed or request[0] >= TIME:
            os._exit(int(crashed))
        if request[0] != ANSWER_AND_STAY:
            return
        gavel_worker.report(gavel_worker.STAYED, 0, resource.getrusage(resource.RUSAGE_SELF))
        request = os.read(gavel_worker.CONTROL, 32)


def main() -> None:
    # What a solution printed before it was stopped is what its author most wants to see.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    gavel_imports.take_over()
    gavel_chance.import_random()
    solution = Solution()
    gavel_recursion.lift_limits(gavel_source.TEXT)
    survey = gavel_sharing.Survey(gavel_source.TEXT)

    start = time.process_time()
    try:
        solution.set_up(survey)
    except Exception as failure:
        sys.exit(explain(failure))
    set_up = time.process_time() - start

    request, _ = gavel_worker.serve(set_up, lambda: (os.read(gavel_worker.CONTROL, 32), []))
    if survey.may_draw:
        gavel_chance.reseed()
    work(solution, request)
    if survey.leaves_nothing_for_exit:
        os._exit(0)
    gavel_exit.leave(0)
