"""The worker's loop. It speaks the protocol of src/runtime/protocol.rs."""

from __future__ import annotations

import gc
import os
import resource
import struct
import sys
from collections.abc import Callable

CONTROL, INPUTS, ANSWERS = 3, 4, 5
ENDED, STAYED, READY, NOT_STARTED = range(4)
WORDS = struct.Struct("<4Q")


def report(kind: int, status: int, usage: resource.struct_rusage) -> None:
    micros = round((usage.ru_utime + usage.ru_stime) * 1e6)
    os.write(CONTROL, WORDS.pack(kind, status, micros, usage.ru_maxrss))


def has_threads() -> bool:
    return "threading" in sys.modules and sys.modules["threading"].active_count() > 1


def flush_prints() -> bool:
    """Flushes the standard streams as the interpreter does at exit, and says whether that worked."""
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except (OSError, ValueError, AttributeError):
        return False
    return True


def serve(
    set_up: float, receive: Callable[[], tuple[bytes, list[int]]], work: Callable[[bytes, list[int]], int]
) -> None:
    """Forks for each request. The fork does `work`, whose result is its exit code."""
    flush_prints()
    # Frozen objects are not visited by the collector, so forks do not copy their pages.
    gc.freeze()
    os.write(CONTROL, WORDS.pack(READY, os.getpid(), round(set_up * 1e6), 0))
    while True:
        request, descriptors = receive()
        if not request:
            os._exit(0)
        try:
            child = os.fork()
        except OSError as error:
            os.write(CONTROL, WORDS.pack(NOT_STARTED, error.errno or 0, 0, 0))
            continue
        if child == 0:
            os._exit(work(request, descriptors))
        for descriptor in descriptors:
            os.close(descriptor)
        _, status, usage = os.wait4(child, 0)
        report(ENDED, status, usage)
