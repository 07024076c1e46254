"""The build of one source: checks its syntax, and lists what it defines in a file beside the copy."""

from __future__ import annotations

import ast
import os
import sys
import warnings
from collections.abc import Iterator

import gavel_source


def definitions(body: list[ast.stmt], owner: str) -> Iterator[tuple[str, int]]:
    """The classes and functions of a block, and the methods of each name's last class, with their lines."""
    last_classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
    for node in body:
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)) and not is_partial(node):
            yield owner + node.name, node.lineno
    if not owner:
        for name, node in last_classes.items():
            yield from definitions(node.body, f"{name}.")


def is_partial(node: ast.ClassDef | ast.FunctionDef) -> bool:
    """Whether it is meant to share its name: an overload, a setter, or a class that extends its namesake."""
    if isinstance(node, ast.ClassDef):
        return node.name in map(ast.unparse, node.bases)
    decorators = map(ast.unparse, node.decorator_list)
    return any(name.endswith("overload") or name.startswith(f"{node.name}.") for name in decorators)


def write_beside_copy(name: str, text: str) -> None:
    with open(os.path.join(os.path.dirname(gavel_source.COPY), name), "wb") as file:
        file.write(text.encode("utf-8", "replace"))


def main() -> None:
    try:
        with warnings.catch_warnings(record=True) as warned:
            gavel_source.load()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as failure:
        sys.exit(gavel_source.describe(failure))

    try:
        body = ast.parse(gavel_source.TEXT).body
    except (RecursionError, MemoryError):
        body = []
    write_beside_copy("definitions", "".join(f"{name} {line}\n" for name, line in definitions(body, "")))
    write_beside_copy("warnings", "".join(f"\0:{one.lineno}: warning: {one.message}\n" for one in warned))
