"""Decides whether one run of a function file's top level can stand for a fresh run in every case.

It can if it only computes, as a sieve does. It cannot if it reads a clock, draws or seeds random numbers,
opens a file or starts a thread. This is judged by the names in the code that the top level can reach,
and whatever is not known to be harmless is taken not to be: a needless fresh run costs only time.
"""

from __future__ import annotations

import ast
import sys
from _frozen_importlib_external import PathFinder

import gavel_exit
import gavel_imports
import gavel_source

# Packages that are slow to import, and that work as usual in a fork.
LIBRARIES = {"more_itertools", "networkx", "numba", "numpy", "pandas", "scipy", "sortedcontainers", "sympy"}
PRELOADS = LIBRARIES.union(gavel_imports.STANDARD_PRELOADS.split())

# Modules whose functions only compute, but for those in IMPURE_NAMES.
PURE_MODULES = (
    "__future__ abc array base64 binascii bisect builtins calendar cmath collections copy dataclasses "
    "datetime decimal difflib enum fractions functools graphlib hashlib heapq io itertools json math "
    "numba numbers numpy operator queue random re sortedcontainers statistics string struct sys textwrap "
    "types typing unicodedata zlib"
)
# One that is written `.name` counts only as an attribute, and `name=` only as a keyword.
IMPURE_NAMES = (
    # Clocks and chance, beside all that `random` has.
    "now today utcnow datetime64 samples kde_random "
    # Files and streams.
    "open open_code FileIO print stdout stderr __stdout__ __stderr__ load loadtxt fromfile memmap "
    # numba's threads.
    "prange parallel= target= "
    # Ways to reach what is not named.
    "__import__ __dict__ __builtins__ eval exec getattr globals locals vars attrgetter methodcaller modules .path"
)
# Decorators that do not call what they are given.
PLAIN_DECORATORS = {"cache", "lru_cache", "cached_property", "property", "staticmethod", "classmethod"}
# To read a longer file would cost more than it is likely to save.
LONGEST_TEXT = 200_000


class Survey:
    """What a function file may do, with the helpers that it imports."""

    def __init__(self, text: bytes) -> None:
        # What the files read so far import at their top levels, and a worker can import for them.
        self.imports_at_top: list[str] = []
        self.is_known = True
        self.mentioned: set[str] = set()
        draws = sys.modules["random"].__all__
        self.impure = {*IMPURE_NAMES.split(), *draws}
        self.imported: set[str] = set()
        # Code that can be reached, and that has yet to be read.
        self.reached: list[ast.AST] = []
        # By name, the bodies of the functions and classes that have not been mentioned so far.
        self.unreached: dict[str, list[ast.AST]] = {}

        self.add_file(text)
        self.top_level_only_computes = self.is_pure()
        self.preloads = list(self.imports_at_top)

        # Now the rest of the file. Each of these two answers can save a fork some work.
        self.reached += [node for body in self.unreached.values() for node in body]
        self.impure.remove("print")
        self.may_draw = not self.is_pure()
        self.impure.difference_update(draws)
        self.leaves_nothing_for_exit = self.is_pure()

    def is_pure(self) -> bool:
        """Reads all that has been reached."""
        while self.reached:
            self.read(self.reached.pop())
        return self.is_known and self.mentioned.isdisjoint(self.impure)

    def add_file(self, text: bytes) -> None:
        try:
            statements = ast.parse(text).body if len(text) <= LONGEST_TEXT else None
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            statements = None
        if statements is None or gavel_exit.mentions_finalisers(text):
            self.is_known = False

        for statement in statements or []:
            self.add_statement(statement, None)

        # A library may read, as it is imported, a variable that the lines before have set.
        for statement in statements or []:
            if any(word in text for word in (b"environ", b"putenv")) and not is_import(statement):
                break
            self.imports_at_top += [name for name in imported_by(statement) if root_of(name) in PRELOADS]

    def add_statement(self, statement: ast.stmt, owner: str | None) -> None:
        """Adds a statement of the top level, or of the body of the class `owner`."""
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'":
            self.reached += statement.orelse
        elif isinstance(statement, ast.FunctionDef) and all(map(is_plain, statement.decorator_list)):
            self.reached += [*statement.decorator_list, statement.args]
            self.reached += [statement.returns] if statement.returns else []
            # Once a class is in use, any of its methods may run without being named.
            for name in {statement.name, owner or statement.name}:
                self.add_body(name, statement.body)
        elif isinstance(statement, ast.ClassDef) and is_plain_class(statement) and owner is None:
            for member in statement.body:
                self.add_statement(member, statement.name)
        else:
            self.reached.append(statement)

    def add_body(self, name: str, body: list[ast.stmt]) -> None:
        if name in self.mentioned:
            self.reached += body
        else:
            self.unreached.setdefault(name, []).extend(body)

    def mention(self, name: str) -> None:
        self.mentioned.add(name)
        self.reached += self.unreached.pop(name, [])

    def read(self, node: ast.AST) -> None:
        self.reached += ast.iter_child_nodes(node)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            self.mention(node.id)
        elif isinstance(node, ast.Attribute):
            self.mention(node.attr)
            self.mention(f".{node.attr}")
        elif isinstance(node, ast.keyword) and node.arg:
            self.mention(f"{node.arg}=")
        elif isinstance(node, ast.Import):
            for alias in node.names:
                self.read_import(alias.name, alias.asname or root_of(alias.name))
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                self.read_import("." * node.level + (node.module or ""), alias.asname or alias.name)
                self.mention(f".{alias.name}")
                if alias.asname:
                    self.mention(alias.name)

    def read_import(self, module: str, bound_name: str) -> None:
        root, *submodules = module.split(".")
        for name in submodules:
            self.mention(name)

        helper = helper_file(root)
        if helper and not submodules:
            if helper not in self.imported:
                self.imported.add(helper)
                self.add_file(gavel_source.read(helper))
        elif helper or root not in PRELOADS:
            self.is_known = False
        elif root not in PURE_MODULES.split():
            # To import `time` is harmless, and to use it is not.
            self.impure.add(bound_name)
            self.is_known &= bound_name != "*"


def helper_file(name: str) -> str | None:
    """The file of a module that is the user's own, and is not a package."""
    spec = PathFinder.find_spec(name) if name and name not in sys.builtin_module_names else None
    if spec is None or spec.origin is None or spec.submodule_search_locations is not None:
        return None
    return spec.origin if spec.origin.endswith(".py") and gavel_imports.is_users(spec.origin) else None


def root_of(module: str) -> str:
    return module.partition(".")[0]


def is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, (ast.Import, ast.ImportFrom))


def imported_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
        return [statement.module]
    return [alias.name for alias in statement.names] if isinstance(statement, ast.Import) else []


def is_plain(decorator: ast.expr) -> bool:
    called = decorator.func if isinstance(decorator, ast.Call) else decorator
    return ast.unparse(called).removeprefix("functools.") in PLAIN_DECORATORS


def is_plain_class(definition: ast.ClassDef) -> bool:
    """Whether to define it runs none of its methods, as a decorator or a base might."""
    bases = [base for base in definition.bases if ast.unparse(base) != "object"]
    return not (bases or definition.keywords or definition.decorator_list)
