"""Shows exceptions in terms of the user's files, without this package's frames."""
from __future__ import annotations

import traceback


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [frame for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith("<")]


def format_exception(error: BaseException) -> str:
    return "".join(["Traceback (most recent call last):\n", *traceback.format_list(_frames(error)),
                    *traceback.format_exception_only(type(error), error)])


def place(error: BaseException, path: str) -> str:
    """Returns the position in the file at path that led to the error."""
    if isinstance(error, SyntaxError) and error.filename == path:
        return f"{path}:{error.lineno}:{error.offset or 1}"
    for frame in reversed(_frames(error)):
        if frame.filename == path:
            return f"{path}:{frame.lineno}:{(getattr(frame, 'colno', None) or 0) + 1}"
    return path
