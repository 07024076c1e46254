"""The solution's source. Every driver is imported with the arguments `COPY PATH ROOT ...`: a copy of the
source, the original's path in the workspace, and the workspace."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

COPY, PATH, ROOT = sys.argv[1:4]
ARGUMENTS = sys.argv[5:]
HERE = os.path.dirname(os.path.abspath(__file__))


def load() -> CodeType:
    with open(COPY, "rb") as file:
        return compile(file.read(), PATH, "exec", dont_inherit=True)


def new_module(name: str) -> ModuleType:
    """A module for the solution to run in, from which it can import its neighbours."""
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = os.path.join(ROOT, PATH)
    # Last, or a variant named bisect.py would hide the standard module.
    sys.path.append(os.path.dirname(module.__file__))
    sys.argv[:] = [PATH, *ARGUMENTS]
    return module


def describe(error: BaseException) -> str:
    """A traceback of the solution's own frames."""
    import linecache
    import traceback

    linecache.cache[PATH] = (0, None, linecache.getlines(COPY), PATH)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(HERE):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames, limit=-100))


def check_syntax() -> None:
    try:
        load()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as failure:
        sys.exit(describe(failure))
