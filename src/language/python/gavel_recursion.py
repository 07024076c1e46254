"""How deep a solution may recurse: a program as deep as the limit that it sets, and a function as deep
as its memory lets it."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNLIMITED = 2**30
# A program sees another function under this name.
get_limit = sys.getrecursionlimit


def hide_own_frames() -> None:
    """Keeps the caller's frame, and those below it, from counting towards the recursion limit."""
    # PyPy's limit is a size of stack, of which these frames are next to nothing.
    if sys.implementation.name != "cpython":
        return

    set_limit = sys.setrecursionlimit
    usual = get_limit()
    # The lowest limit that is accepted is the present depth, which no function tells.
    for depth in range(1, usual):
        try:
            set_limit(depth)
        except RecursionError:
            continue
        break
    depth -= 2

    set_limit(usual + depth)
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - depth,
        setrecursionlimit=lambda limit: set_limit(limit + depth * (0 < limit < UNLIMITED)),
    )


def lift_limits(text: bytes) -> None:
    sys.setrecursionlimit(UNLIMITED)
    lift_fixed_limit(text)


def honour_own_limit(text: bytes) -> None:
    """Lets a program that raises its limit reach it, as it can in every other version of Python."""
    if b"setrecursionlimit" in text:
        lift_fixed_limit(text)


def lift_fixed_limit(text: bytes) -> None:
    # These two versions also count the calls that pass through C, like those of a function under
    # `@cache`, and stop at a number between 800 and 10,000 that no setting changes.
    if sys.implementation.name == "cpython" and sys.version_info[:2] in ((3, 12), (3, 13)):
        if not lift_c_limit():
            use_caches_written_in_python()
        elif b"thread" in text.lower():
            # Only where it is needed, since `threading` slows every fork.
            lift_c_limit_in_new_threads()


def lift_c_limit() -> bool:
    """Raises this thread's `c_recursion_remaining`, and says whether it could."""
    try:
        import ctypes

        get_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))
    except (ImportError, AttributeError):
        return False

    # In `PyThreadState` it follows the two ints for Python's own limit: what remains, and the limit.
    fields = (ctypes.c_int * 16).from_address(get_state())
    limit = get_limit()
    for at in range(2, len(fields)):
        if fields[at - 1] == limit and 0 < limit - fields[at - 2] < 100:
            fields[at] = UNLIMITED
            return True
    return False


def lift_c_limit_in_new_threads() -> None:
    import threading

    usual_start = vars(threading.Thread)["_bootstrap_inner"]

    def start(thread: threading.Thread) -> None:
        lift_c_limit()
        usual_start(thread)

    threading.Thread._bootstrap_inner = start  # type: ignore[attr-defined]


def use_caches_written_in_python() -> None:
    """For an interpreter with no ctypes: `functools` has a slower cache that makes no call through C."""
    import functools
    import runpy

    accelerator = sys.modules["_functools"]
    modules: dict[str, Any] = sys.modules
    modules["_functools"] = None
    vars(functools)["_lru_cache_wrapper"] = runpy.run_module("functools")["_lru_cache_wrapper"]
    modules["_functools"] = accelerator
