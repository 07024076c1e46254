"""Prints the solution with the user's modules that it imports.

Each module stays a module, with names of its own: the bundle has its text, and a finder that serves it."""

from __future__ import annotations

import ast
import contextlib
import importlib.util
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder

import gavel_imports
import gavel_source

FINDER = """\
def _serve_modules(sources, packages):
    import importlib.util, sys

    class Finder:
        def find_spec(self, name, path=None, target=None):
            if name in sources:
                return importlib.util.spec_from_loader(name, self, is_package=name in packages)

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            module.__file__ = module.__name__ + ".py"
            exec(compile(sources[module.__name__], module.__file__, "exec"), vars(module))

    sys.meta_path.insert(0, Finder())
"""


def extend_path(tree: ast.Module, file: str) -> None:
    """Runs the statements of a top level that add to `sys.path`, with those that they are likely to need."""
    names: dict[str, object] = {"__file__": file}
    for statement in tree.body:
        code = ast.unparse(statement)
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom)) and code.split()[1].startswith(
            ("os", "sys", "pathlib")
        )
        is_of_path = isinstance(statement, (ast.Expr, ast.Assign, ast.AugAssign, ast.If)) and (
            "sys.path" in code or "__file__" in code
        )
        if is_import or is_of_path:
            with contextlib.suppress(Exception), contextlib.redirect_stdout(sys.stderr):
                exec(code, names)


def imported_names(tree: ast.Module, package: str) -> Iterator[str]:
    """All that may be modules, wherever the import stands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


class Modules:
    def __init__(self) -> None:
        self.specs: dict[str, ModuleSpec | None] = {}
        self.sources: dict[str, str] = {}

    def add_imports_of(self, source: str, file: str, package: str) -> None:
        tree = ast.parse(source, file)
        extend_path(tree, file)
        for name in imported_names(tree, package):
            self.add(name)

    def add(self, name: str) -> ModuleSpec | None:
        """Adds the module and the packages that it is in, if they are the user's."""
        if name in self.specs:
            return self.specs[name]

        self.specs[name] = spec = self.find(name)
        if spec:
            self.sources[name] = source = (
                importlib.util.decode_source(gavel_source.read_code(spec.origin)) if spec.origin else ""
            )
            self.add_imports_of(source, spec.origin or name, spec.parent or "")
        return spec

    def find(self, name: str) -> ModuleSpec | None:
        parent, _, own = name.rpartition(".")
        folders = sys.path
        if parent:
            package = self.add(parent)
            folders = list(package and package.submodule_search_locations or [])

        # Asked for by its last part alone, a folder with no __init__.py needs no parent to have been imported.
        spec = None if name in sys.builtin_module_names else PathFinder.find_spec(own, folders)
        if not spec:
            return None
        spec.name = name
        spec.submodule_search_locations = places = spec.submodule_search_locations and list(
            spec.submodule_search_locations
        )
        is_source = spec.origin is None or spec.origin.endswith(".py")
        return spec if is_source and gavel_imports.is_users(spec.origin or (places or [""])[0]) else None


def literal(source: str) -> str:
    """One that keeps the lines apart, where that can be done."""
    for quotes in ("'''", '"""'):
        if quotes not in source and source.endswith("\n") and "\r" not in source:
            return f"r{quotes}{source}{quotes}"
    return repr(source)


def preamble_lines(tree: ast.Module) -> int:
    """How many lines must stay at the top: up to the last import from `__future__`."""
    futures = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    return futures[-1].end_lineno or 0 if futures else 0


def main() -> None:
    gavel_imports.take_over()
    text = importlib.util.decode_source(gavel_source.TEXT)
    modules = Modules()
    modules.add_imports_of(text, gavel_source.ORIGINAL, "")

    specs = [spec for spec in modules.specs.values() if spec]
    if specs:
        sources = "".join(f"{name!r}: {literal(source)},\n" for name, source in modules.sources.items())
        packages = [spec.name for spec in specs if spec.submodule_search_locations is not None]
        lines = text.split("\n")
        lines.insert(
            preamble_lines(ast.parse(text)), f"{FINDER}\n\n_serve_modules({{\n{sources}}}, {packages!r})\n\n"
        )
        text = "\n".join(lines)
    sys.stdout.write(text)
