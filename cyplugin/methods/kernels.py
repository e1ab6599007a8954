"""Compiles hot loops, and runs them on all cores in pieces small enough to interrupt."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.progress import COMPILING, Progress

Function = TypeVar("Function", bound=Callable[..., Any])
Outcome = TypeVar("Outcome")


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached on disk and free of the GIL."""

    def compile_lazily(function: Function) -> Function:
        try:
            return cast(Function, numba.njit(cache=True, nogil=True, **options)(function))
        except RuntimeError:  # numba found no folder that it may write to
            return cast(Function, numba.njit(nogil=True, **options)(function))

    return compile_lazily


def thread_count() -> int:
    """The cores that this process may use; NUMBA_NUM_THREADS lowers it."""
    return int(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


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
    pool = ThreadPoolExecutor(thread_count())
    try:
        for future in [pool.submit(work, start, stop) for start, stop in pairwise(bounds)]:
            outcomes.append(future.result())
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
