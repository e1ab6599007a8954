"""Compiles hot loops, and runs them on all cores in pieces small enough to interrupt."""

import hashlib
import inspect
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.progress import COMPILING, Progress

Function = TypeVar("Function", bound=Callable[..., Any])
Outcome = TypeVar("Outcome")
METHODS = Path(__file__).parent
_thread = threading.local()


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached on disk and free of the GIL."""

    def compile_lazily(function: Function) -> Function:
        # numba names the cache after the function, and watches only the function's own file. A
        # constant, tuple or kernel that comes from another module would stay compiled in.
        function.__qualname__ += f"_{_source_digest(Path(inspect.getfile(function)).parent)}"
        try:
            return cast(Function, numba.njit(cache=True, nogil=True, **options)(function))
        except RuntimeError:  # numba found no folder that it may write to
            return cast(Function, numba.njit(nogil=True, **options)(function))

    return compile_lazily


@cache
def _source_digest(folder: Path) -> str:
    """Of all the methods, and of the kernel's own folder if that lies elsewhere."""
    if folder != METHODS and folder.is_relative_to(METHODS):
        return _source_digest(METHODS)
    digest = hashlib.sha256()
    for file in sorted({*METHODS.rglob("*.py"), *folder.glob("*.py")}):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def thread_count() -> int:
    """The cores that this thread may use; NUMBA_NUM_THREADS lowers it."""
    if getattr(_thread, "alone", False):
        return 1
    return int(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


@contextmanager
def on_one_core() -> Iterator[None]:
    """For work that already runs beside other work, and so must start no threads of its own."""
    before, _thread.alone = getattr(_thread, "alone", False), True
    try:
        yield
    finally:
        _thread.alone = before


def in_pieces(
    work: Callable[[int, int], Outcome],
    costs: IntArray | FloatArray,
    piece_cost: float,
    progress: Progress,
    message: str,
) -> list[Outcome]:
    """Call `work(start, stop)` over ranges of items that cost about `piece_cost`, in order.

    The ranges do not depend on the number of threads, so neither does the outcome.
    """
    pieces = np.floor(np.cumsum(costs) / piece_cost)
    bounds = [0, *(np.flatnonzero(np.diff(pieces)) + 1).tolist(), len(costs)]
    progress.report(0.0, message)
    work(0, 0)  # compile here, where Ctrl-C is heard
    outcomes = []
    pool = ThreadPoolExecutor(thread_count())  # starts no thread until it is given work
    spread = pool.map if thread_count() > 1 and len(bounds) > 2 else map
    try:
        for outcome in spread(work, bounds[:-1], bounds[1:]):
            outcomes.append(outcome)
            progress.report(len(outcomes) / (len(bounds) - 1), message)
    finally:
        pool.shutdown(cancel_futures=True)
    return outcomes


class _CompileNotice(event.Listener):
    def __init__(self, progress: Progress) -> None:
        self.progress = progress

    def on_start(self, _: event.Event) -> None:
        if self.progress.listener:
            self.progress.listener(self.progress.start, COMPILING)

    def on_end(self, _: event.Event) -> None:
        pass


@contextmanager
def explaining_compilation(progress: Progress) -> Iterator[None]:
    """Tell the listener why it is waiting whenever numba compiles."""
    with event.install_listener("numba:compile", _CompileNotice(progress)):
        yield
