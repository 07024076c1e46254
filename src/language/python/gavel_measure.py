"""Timing and weighing the call alone."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import gavel_exit

UNKNOWN = 2**64 - 1


def time_calls(call: Callable[[Any], Any], inputs: list[Any]) -> tuple[int, int]:
    # Or the collector would charge the calls for visiting all of the batch's inputs.
    gavel_exit.freeze_heap()
    start = time.perf_counter_ns()
    outputs = list(map(call, inputs))
    elapsed = time.perf_counter_ns() - start
    del outputs
    return elapsed, 0


def count_heap(call: Callable[[Any], Any], arguments: Any) -> tuple[int, int]:
    """Peak bytes. Python does not count allocations."""
    try:
        import tracemalloc
    except ImportError:
        return UNKNOWN, UNKNOWN
    tracemalloc.start()
    call(arguments)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak, UNKNOWN


def go_on_in_a_fork() -> None:
    """Returns in a child, which has what earlier calls left behind, but has touched none of its pages."""
    if "pypyjit" in sys.builtin_module_names:
        # What a JIT has learnt from a call would look like a result that was kept.
        __import__("pypyjit").set_param("off")
    gavel_exit.flush_prints()
    child = os.fork()
    if child != 0:
        os._exit(0 if os.waitpid(child, 0)[1] == 0 else 1)
