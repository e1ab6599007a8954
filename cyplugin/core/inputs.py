"""The files that a command has read, so that it writes over none of them.

Its arguments do not name them all: a reader also opens the names that lie beside a file.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_read: ContextVar[list[Path]] = ContextVar("read")


@contextmanager
def remembering_inputs() -> Iterator[None]:
    token = _read.set([])
    try:
        yield
    finally:
        _read.reset(token)


def note_input(path: Path) -> None:
    _read.get([]).append(path)


def inputs_so_far() -> list[Path]:
    return _read.get([])
