"""Runs a solution once, on the input in a file. The arguments after the usual ones are what to call, which is
empty for a program; that file, unless the terminal is the input; and `--pdb` with pdb's own, if it is wanted."""

from __future__ import annotations

import getopt
import os
import pdb
import sys
from collections.abc import Callable
from typing import Any

import gavel_function
import gavel_imports
import gavel_recursion
import gavel_source
import gavel_wire

# Of a list or a tree, which may have a cycle.
MOST_SHOWN = 40


def new_debugger(arguments: list[str], shares_stdin: bool) -> pdb.Pdb:
    """Unless it `shares_stdin` with the solution, it keeps what that is now."""
    try:
        options, _ = getopt.getopt(arguments, "c:", ["command="])
    except getopt.GetoptError as error:
        sys.exit(f"pdb: {error}; it takes only -c COMMAND")

    terminal = None if shares_stdin else os.fdopen(os.dup(0))
    debugger = pdb.Pdb(stdin=terminal, stdout=terminal and sys.stdout, skip=["gavel_*"])
    debugger.rcLines.extend(command for _, command in options)

    def stop_here(*_: object, **__: object) -> None:
        debugger.set_trace(sys._getframe(1))

    sys.breakpointhook = stop_here
    return debugger


def run_program(path: str | None, debugger: pdb.Pdb | None) -> None:
    if path:
        os.dup2(os.open(path, os.O_RDONLY), 0)
        os.chdir(os.path.dirname(path) or ".")

    gavel_recursion.honour_own_limit(gavel_source.TEXT)
    run = debugger.run if debugger else exec
    run(gavel_source.load(), gavel_imports.new_module("__main__"))


def show_list(head: gavel_wire.ListNode) -> str:
    nodes = [head]
    while nodes[-1].next and len(nodes) < MOST_SHOWN:
        nodes.append(nodes[-1].next)
    return f"ListNode({[node.val for node in nodes]}{' ...' if nodes[-1].next else ''})"


def show_tree(root: gavel_wire.TreeNode) -> str:
    slots: list[gavel_wire.TreeNode | None] = [root]
    for node in slots:
        if node and len(slots) < MOST_SHOWN:
            slots += [node.left, node.right]

    more = " ..." if len(slots) >= MOST_SHOWN else ""
    while not slots[-1]:
        slots.pop()
    return f"TreeNode({[node and node.val for node in slots]}{more})"


def call_function(path: str, debugger: pdb.Pdb | None) -> None:
    gavel_wire.ListNode.__repr__ = show_list  # type: ignore[method-assign,assignment]
    gavel_wire.TreeNode.__repr__ = show_tree  # type: ignore[method-assign,assignment]
    gavel_recursion.lift_limits(gavel_source.TEXT)
    entry = gavel_function.Solution().entry()
    arguments = entry.read(gavel_wire.Reader(gavel_source.read(path)))

    function: Callable[..., Any] = entry.target
    if len(entry.names) > 1:
        function, arguments = entry.call, [arguments]
    else:
        arguments = entry.arguments(arguments)
        if not entry.is_bare:
            function = getattr(entry.target(), entry.names[0])

    if debugger:
        debugger.rcLines.insert(0, "args")
        debugger.runcall(function, *arguments)
    else:
        function(*arguments)


def main() -> None:
    plan, *rest = gavel_source.ARGUMENTS
    path = rest.pop(0) if rest and rest[0] != "--pdb" else None
    gavel_imports.take_over()
    del sys.argv[1:]
    sys.breakpointhook = sys.__breakpointhook__
    debugger = new_debugger(rest[1:], shares_stdin=bool(plan) or not path) if rest else None

    try:
        if plan:
            call_function(path or "", debugger)
        else:
            run_program(path, debugger)
    except Exception as error:
        if not debugger:
            raise
        sys.stderr.write(gavel_source.describe(error))
        debugger.reset()
        debugger.interaction(None, error.__traceback__)
        sys.exit(1)
