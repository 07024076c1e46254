"""Runs a stdin/stdout program: `once`, or as a worker that will `serve` it a fork for each case."""

from __future__ import annotations

import os
import sys

import gavel_exit
import gavel_imports
import gavel_recursion
import gavel_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType


def run(code: CodeType) -> int:
    """Runs the program and gives its exit code. Any unusual ending is raised, for the interpreter."""
    gavel_recursion.hide_own_frames()
    try:
        exec(code, gavel_imports.new_module("__main__"))
        return 0
    except SystemExit as stop:
        if stop.code is None or (isinstance(stop.code, int) and 0 <= stop.code < 256):
            return stop.code or 0
        raise
    except BaseException as error:
        uncaught = error
    finally:
        # CPython does this after a file, before it waits for threads or calls what `atexit` has.
        if gavel_exit.IS_CPYTHON:
            gavel_exit.flush_prints()

    report_without_own_frames(uncaught)
    raise uncaught


def report_without_own_frames(error: BaseException) -> None:
    """Readies `sys.excepthook` for an uncaught exception, as if the program had been run directly."""
    gavel_imports.log_missing_module(error)
    frames = gavel_source.users_frames(error)
    hook = vars(sys).get("excepthook", sys.__excepthook__)
    if hook is sys.__excepthook__:
        sys.stderr.write(gavel_source.describe(error))

    def stand_in(*_: object) -> None:
        sys.excepthook = hook
        sys.last_traceback = error.__traceback__ = frames
        if hook is not sys.__excepthook__:
            hook(type(error), error, frames)

    sys.excepthook = stand_in


def preload(code: CodeType) -> None:
    """Imports the standard modules that the program's top level will."""
    lines = [line for line in gavel_source.TEXT.splitlines() if b"import" in line]
    for name in gavel_imports.STANDARD_PRELOADS.split():
        if name in code.co_names and any(name.encode() in line for line in lines):
            __import__(name)


def fork_for_each_case(code: CodeType) -> None:
    """Returns only in a fork, whose standard input and output are those of its case."""
    import _socket

    import gavel_worker

    channel = _socket.socket(fileno=gavel_worker.CONTROL)

    def receive() -> tuple[bytes, list[int]]:
        request, extra, _, _ = channel.recvmsg(32, 64)
        return request, [descriptor for _, _, data in extra for descriptor in memoryview(data).cast("i")]

    gavel_imports.take_over()
    gavel_recursion.honour_own_limit(gavel_source.TEXT)
    preload(code)
    _, (stdin, stdout) = gavel_worker.serve(0, receive)

    # The worker's streams serve as they are: it has used neither, and their files are of the same kinds.
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    channel.close()
    for descriptor in (stdin, stdout, gavel_worker.INPUTS, gavel_worker.ANSWERS):
        os.close(descriptor)


def main() -> None:
    code = gavel_source.load()
    if gavel_source.ARGUMENTS[0] == "once":
        gavel_imports.take_over()
        gavel_recursion.honour_own_limit(gavel_source.TEXT)
        sys.exit(run(code))

    fork_for_each_case(code)
    gavel_exit.leave(run(code))
