"""Runs a stdin/stdout program: `once`, or as a worker that will `serve` it a fork for each case."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys

import gavel_source

# Importing these reads no input and starts no thread, so it can be done once for all cases.
SAFE_TO_PRELOAD = (
    "array bisect collections copy dataclasses datetime decimal enum fractions functools heapq itertools "
    "json math operator queue random re statistics string threading time typing"
)


def run() -> int:
    """Runs the program as the interpreter would, and gives its exit code."""
    try:
        exec(CODE, vars(gavel_source.new_module("__main__")))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 255
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.stderr.write(gavel_source.describe(error))
        return 1
    return 0


def run_in_fork(_: bytes, descriptors: list[int]) -> int:
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.closerange(3, 6)
    # The worker's own streams were opened on other kinds of file.
    stdin, stdout = os.fdopen(0, "rb", closefd=False), os.fdopen(1, "wb", closefd=False)
    for name, stream in (("stdin", stdin), ("stdout", stdout)):
        text = io.TextIOWrapper(stream, "utf-8", "surrogateescape", "\n")
        vars(sys).update({name: text, f"__{name}__": text})
    gc.freeze()
    code = run()
    # A thread, an open file or a finaliser may have output to give, which only a real exit gets.
    kinds = set(map(type, gc.get_objects()))
    if gavel_worker.has_threads() or any(
        hasattr(kind, "__del__") and kind.__name__ != "generator" for kind in kinds
    ):
        sys.exit(code)
    # Otherwise this is all of it that matters, and is several times as quick.
    atexit._run_exitfuncs()
    return code if gavel_worker.flush_prints() else 120


def receive() -> tuple[bytes, list[int]]:
    request, extra, _, _ = CHANNEL.recvmsg(32, 64)
    return request, [descriptor for _, _, data in extra for descriptor in memoryview(data).cast("i")]


SERVES = sys.argv[4] == "serve"
CODE = gavel_source.load()
if not SERVES:
    sys.exit(run())
else:
    import _socket

    import gavel_worker

    CHANNEL = _socket.socket(fileno=os.dup(gavel_worker.CONTROL))
    for preloaded in set(SAFE_TO_PRELOAD.split()).intersection(CODE.co_names):
        __import__(preloaded)
    gavel_worker.serve(0, receive, run_in_fork)
