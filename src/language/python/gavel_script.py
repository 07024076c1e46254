"""Runs a stdin/stdout program: `once`, or as a worker that will `serve` it a fork for each case."""

from __future__ import annotations

import atexit
import builtins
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


def hide_own_frames() -> None:
    """Keeps the frames below the program's from counting towards its recursion limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    usual = get_limit()
    # The lowest limit that is accepted is the present depth, which no function tells.
    for depth in range(1, usual):
        try:
            set_limit(depth)
        except RecursionError:
            continue
        break
    set_limit(usual + depth)
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - depth,
        setrecursionlimit=lambda limit: set_limit(limit + depth * (0 < limit < 2**30)),
    )


def run() -> int:
    """Runs the program as the interpreter would, and gives its exit code."""
    hide_own_frames()
    namespace = vars(gavel_source.new_module("__main__"))
    namespace["__builtins__"] = builtins
    try:
        exec(CODE, namespace)
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 255
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.stderr.write(gavel_source.describe(error))
        return 1
    return 0


def reopen(name: str, descriptor: int, mode: str) -> None:
    """Makes a standard stream anew, since the worker's own was opened on another kind of file."""
    raw = io.FileIO(descriptor, mode, closefd=False)
    raw.name = f"<{name}>"
    buffer = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    text = io.TextIOWrapper(buffer, "utf-8", "surrogateescape", "\n")
    vars(text)["mode"] = mode
    vars(sys).update({name: text, f"__{name}__": text})


def needs_real_exit() -> bool:
    """Whether a thread, an open file, a finaliser or the C library may still have output to give."""
    kinds = set(map(type, gc.get_objects()))
    return (
        gavel_worker.has_threads()
        or vars(sys).get("stdout") is not sys.__stdout__
        or vars(sys).get("stderr") is not sys.__stderr__
        or "ctypes" in sys.modules
        or any(hasattr(kind, "__del__") and kind.__name__ != "generator" for kind in kinds)
    )


def run_in_fork(_: bytes, descriptors: list[int]) -> int:
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.closerange(3, 6)
    reopen("stdin", 0, "r")
    reopen("stdout", 1, "w")
    gc.freeze()
    code = run()
    if needs_real_exit():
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
