"""The solution's module, and its imports of the user's other files."""

from __future__ import annotations

import builtins
import marshal
import os
import sys
from _frozen_importlib_external import FileFinder, PathFinder, SourceFileLoader, _get_supported_file_loaders  # type: ignore[attr-defined]

from gavel_source import ARGUMENTS, HERE, ORIGINAL, SCRATCH, TEXT, read, read_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
    from typing import Any

# Importing these changes nothing that a program can see, so a worker may do it once for all cases.
STANDARD_PRELOADS = (
    "__future__ abc array atexit base64 binascii bisect builtins calendar cmath codecs collections "
    "contextlib copy dataclasses datetime decimal difflib enum fractions functools gc graphlib hashlib "
    "heapq inspect io itertools json marshal math numbers operator os pathlib pickle pprint queue random "
    "re resource signal statistics string struct sys textwrap threading time traceback types typing "
    "unicodedata warnings weakref zlib"
)


def is_library_folder(folder: str) -> bool:
    """Whether an entry of `sys.path` holds the standard library or installed packages."""
    if folder.startswith(os.path.dirname(os.__file__)) or folder.endswith("-packages"):
        return True
    try:
        return any(name.endswith(".dist-info") for name in os.listdir(folder))
    except OSError:
        return False


USUAL_PATH = [folder for folder in sys.path if folder not in ("", HERE)]
LIBRARY_FOLDERS = [folder for folder in USUAL_PATH if is_library_folder(folder)]
LIBRARY_PREFIXES = tuple(os.path.join(folder, "") for folder in LIBRARY_FOLDERS)
# The text of each of the user's files that this process has loaded.
USERS_TEXTS = [TEXT]


def is_users(path: str) -> bool:
    return not path.startswith(LIBRARY_PREFIXES)


def is_taken(name: str) -> bool:
    """Whether a file of this name beside the solution would hide a module that it is not meant to.
    A variant is often named for what it uses, while a helper's name starts with `_`."""
    folders = LIBRARY_FOLDERS if name.startswith("_") else USUAL_PATH
    return name in sys.builtin_module_names or PathFinder.find_spec(name, folders) is not None


class NeighbourFinder(FileFinder):
    """Finds modules beside the solution, but lets no variant named bisect.py hide the real one."""

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, target)
        return None if spec and is_taken(fullname) else spec


def log_files(paths: Iterable[str]) -> None:
    """Tells gavel of files on which the verdict depends, for `--watch`."""
    try:
        os.makedirs(SCRATCH, exist_ok=True)
        with open(os.path.join(SCRATCH, "loaded"), "ab") as log:
            log.write(b"".join(os.fsencode(path) + b"\0" for path in paths))
    except OSError:
        pass


def log_missing_module(error: BaseException) -> None:
    """If `error` is about a missing module, logs each file that would supply it."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        files = (os.path.join(folder, *error.name.split(".")) + ".py" for folder in sys.path)
        log_files(file for file in files if os.path.isabs(file) and is_users(file))


def compile_helper(path: str) -> CodeType:
    """A .pyc file goes by its source's size and time in whole seconds, so it can outlive an edit.
    What is compiled here is kept with the whole text that it came from."""
    text = read_code(path)
    USERS_TEXTS.append(text)

    saved = os.path.join(SCRATCH, f"{hash(path)}.code")
    try:
        entry: tuple[bytes, CodeType] = marshal.loads(read(saved))
        saved_text, code = entry
        if saved_text == text and code.co_filename == path:
            return code
    except (OSError, EOFError, ValueError):
        pass

    log_files([path])
    code = compile(text, path, "exec", dont_inherit=True)
    try:
        with open(f"{saved}.{os.getpid()}", "wb") as file:
            file.write(marshal.dumps((text, code)))
        os.replace(file.name, saved)
    except OSError:
        pass
    return code


def refuse_breakpoint(*_: object, **__: object) -> None:
    """A debugger would read its commands from the case's input."""
    raise RuntimeError("breakpoint() needs a terminal; use `gavel debug` with this variant")


def take_over() -> None:
    """Puts the solution in the driver's place. No module of the driver can be imported after this."""
    for name in [name for name in sys.modules if name.startswith("gavel_")]:
        del sys.modules[name]

    folder = os.path.dirname(ORIGINAL)
    # As in Python, a link to a script elsewhere has that script's neighbours. Here it has its own too.
    folders = [os.path.dirname(os.path.realpath(ORIGINAL))] if os.path.islink(ORIGINAL) else []
    folders.append(folder)
    sys.path[:] = folders + USUAL_PATH
    for folder in folders:
        sys.path_importer_cache[folder] = NeighbourFinder(folder, *_get_supported_file_loaders())

    usual_get_code = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        return compile_helper(loader.path) if is_users(loader.path) else usual_get_code(loader, fullname)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]

    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = refuse_breakpoint

    sys.argv[:] = [ORIGINAL, *ARGUMENTS[1:]]
    command: list[str] = vars(sys).get("orig_argv", [])
    if "-c" in command:
        command[command.index("-c") :] = sys.argv


def new_module(name: str) -> dict[str, Any]:
    """The names of a new module for the solution to run in."""
    module = sys.modules[name] = type(sys)(name)
    namespace = vars(module)
    namespace.update(__file__=ORIGINAL, __cached__=None, __loader__=SourceFileLoader(name, ORIGINAL))
    namespace["__builtins__"] = builtins if name == "__main__" else vars(builtins)
    if name == "__main__" and sys.version_info < (3, 14):
        namespace["__annotations__"] = {}
    return namespace
