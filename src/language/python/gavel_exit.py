"""Ends a fork as the interpreter would end. Most programs leave nothing for the interpreter's own exit
to do, and to skip it is several times as quick."""

from __future__ import annotations

import atexit
import gc
import os
import sys

from gavel_imports import USERS_TEXTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

IS_CPYTHON = sys.implementation.name == "cpython"
GENERATOR = type(_ for _ in ())


def freeze_heap() -> None:
    """Hides all objects so far from the collector, so that it neither copies their pages nor lists them."""
    if IS_CPYTHON:
        gc.freeze()


def mentions_finalisers(text: bytes) -> bool:
    """Whether a source may set up work for the exit that the types of its live objects do not show."""
    if b"yield" in text and any(word in text for word in (b"finally", b"except", b"with ", b"with(")):
        return True
    return any(word in text for word in (b"__del__", b"weakref", b"freeze", b"ctypes", b"cffi"))


def flush_prints() -> bool:
    """Flushes the standard streams, and says whether that worked."""
    is_flushed = True
    for name in ("stderr", "stdout"):
        stream = vars(sys).get(name)
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            is_flushed = False
    return is_flushed


def needs_real_exit() -> bool:
    """Whether a thread, an open file, a finaliser or the C library may still have something to do."""
    if not IS_CPYTHON or any(map(mentions_finalisers, USERS_TEXTS)):
        return True
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        return True
    if vars(sys).get("stdout") is not sys.__stdout__ or vars(sys).get("stderr") is not sys.__stderr__:
        return True

    kinds = set(map(type, gc.get_objects()))
    return any(kind is not GENERATOR and hasattr(kind, "__del__") for kind in kinds)


def leave(code: int) -> NoReturn:
    is_quick = not needs_real_exit()
    if is_quick and atexit._ncallbacks():
        atexit._run_exitfuncs()
        is_quick = not needs_real_exit()

    if is_quick and flush_prints():
        os._exit(code)
    sys.exit(code)
