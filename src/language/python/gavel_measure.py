"""Timing and weighing the call alone."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from typing import Any

UNKNOWN = 2**64 - 1


def time_calls(call: Callable[[Any], Any], inputs: list[Any]) -> tuple[int, int]:
    # Or the collector would charge the calls for visiting all of the batch's inputs.
    gc.freeze()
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
