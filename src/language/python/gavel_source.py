"""The solution's source. Every driver is given the arguments `COPY PATH ROOT SCRATCH ...`: a copy of the
source, the original's path in the workspace, the workspace, and a folder that lasts for one command."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, TracebackType

COPY, PATH, ROOT, SCRATCH, *ARGUMENTS = sys.argv[1:]
ORIGINAL = os.path.join(ROOT, PATH)
HERE = os.path.dirname(__file__)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def read_code(path: str) -> bytes:
    """Python itself cannot read a file that was saved as UTF-16."""
    text = read(path)
    return text.decode("utf-16").encode() if text.startswith((b"\xff\xfe", b"\xfe\xff")) else text


def file_with_text() -> str:
    """The original, unless it is in another encoding or has been edited since it was copied."""
    try:
        return ORIGINAL if read(ORIGINAL).removeprefix(b"\xef\xbb\xbf") == TEXT else COPY
    except OSError:
        return COPY


TEXT = read(COPY)
# The name that the code is compiled under. `inspect` and numba open the file of that name.
FILE = file_with_text()


def load() -> CodeType:
    return compile(TEXT, FILE, "exec", dont_inherit=True)


def users_frames(error: BaseException) -> TracebackType | None:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(HERE):
        frames = frames.tb_next
    return frames


def describe(error: BaseException) -> str:
    """A traceback of the solution's own frames, with paths from the workspace's root."""
    import traceback

    entries = traceback.format_exception(type(error), error, users_frames(error), limit=-100)
    is_ours = (f'  File "{HERE}', '  File "<frozen importlib')
    text = "".join(entry for entry in entries if not entry.startswith(is_ours))
    return text.replace(f'File "{FILE}"', f'File "{PATH}"').replace(f'File "{ROOT}/', 'File "')
