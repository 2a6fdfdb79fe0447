"""The link to mlirtest: one JSON object a line, in each direction.

Each request has an id, and is over when a message with that id and no "call" goes back. Until
then the thread that serves it may ask mlirtest questions.
"""
from __future__ import annotations

import _thread
import io
import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Callable

# The link moves off the standard streams, which belong to configurations and their children.
_input: BinaryIO
_output = os.fdopen(os.dup(1), "wb")
_sending = _thread.allocate_lock()

# For a thread that serves a request: its id, how to wait for an answer, and the process's id.
_thread_state: Any = getattr(_thread, "_local")()  # threading.local, without its import


def send(**message: object) -> None:
    line = json.dumps(message, default=str).encode() + b"\n"
    with _sending:
        _output.write(line)
        _output.flush()


def receive() -> Any:
    """Returns the next message, or None once mlirtest has no more."""
    return json.loads(_input.readline() or "null")


def converse(request: int, wait: Callable[[], Any]) -> None:
    """Makes this thread's questions part of a request."""
    _thread_state.request, _thread_state.wait, _thread_state.pid = request, wait, os.getpid()


def can_ask() -> bool:
    """Is false in a thread or a forked process that the suite itself has started."""
    return getattr(_thread_state, "pid", None) == os.getpid()


def ask(call: str, **arguments: object) -> Any:
    """Has mlirtest do something and returns its answer. A refusal is a ValueError."""
    if not can_ask():
        raise RuntimeError("mlirtest's lit package cannot be used from a thread of the suite's own")
    send(id=_thread_state.request, call=call, value=arguments)
    answer = _thread_state.wait()
    if answer is None:
        sys.exit("mlirtest has stopped")
    if answer.get("error"):
        raise ValueError(answer["error"])
    return answer.get("value")


class _Stream(io.RawIOBase):
    """Sends what is printed through the link, so that it stays in order with mlirtest's own."""

    def __init__(self, number: int) -> None:
        self.number = number

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.number

    def write(self, data: Any) -> int:
        send(stream=self.number, text=bytes(data).decode(errors="replace"))
        return len(data)


def connect(link: BinaryIO) -> None:
    """Takes requests from link, a copy of standard input, and frees the standard streams."""
    global _input
    _input = link
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    streams: list[Any] = [_Stream(1), _Stream(2)]  # unbuffered, which the type stubs disallow
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(raw, "utf-8", "backslashreplace", newline="\n", write_through=True)
        for raw in streams)
