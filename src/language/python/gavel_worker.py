"""The worker's loop. It speaks the protocol of src/runtime/protocol.rs."""

from __future__ import annotations

import os
import resource
import struct
import sys

import gavel_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CONTROL, INPUTS, ANSWERS = 3, 4, 5
ENDED, STAYED, READY, NOT_STARTED, STARTED = range(5)
WORDS = struct.Struct("<4Q")
ANNOUNCES_FORKS = os.environ.pop("GAVEL_ANNOUNCE_FORKS", None)
PEAK_UNITS_PER_KIB = 1024 if sys.platform == "darwin" else 1


def report(kind: int, status: int, usage: resource.struct_rusage) -> None:
    micros = round((usage.ru_utime + usage.ru_stime) * 1e6)
    os.write(CONTROL, WORDS.pack(kind, status, micros, usage.ru_maxrss // PEAK_UNITS_PER_KIB))


def serve(set_up: float, receive: Callable[[], tuple[bytes, list[int]]]) -> tuple[bytes, list[int]]:
    """Forks for each request. It returns only in a fork, with that fork's request and descriptors."""
    gavel_exit.flush_prints()
    gavel_exit.freeze_heap()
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
            if ANNOUNCES_FORKS:
                os.setpgid(0, 0)
                os.write(CONTROL, WORDS.pack(STARTED, os.getpid(), 0, 0))
            return request, descriptors

        for descriptor in descriptors:
            os.close(descriptor)
        _, status, usage = os.wait4(child, 0)
        report(ENDED, status, usage)
