"""Runs independent tasks through joblib: on threads, or on the backend that the caller set."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from typing import TypeVar

import joblib

from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import on_one_core

Outcome = TypeVar("Outcome")
POLL_SECONDS = 0.2


class _Board:
    """Where tasks in this process note how far they are, and learn that they must stop."""

    def __init__(self) -> None:
        self.done: dict[int, float] = {}
        self.stop = Event()

    def __reduce__(self) -> tuple[type["_Board"], tuple[()]]:
        return _Board, ()  # a worker in another process gets a blank one

    def note(self, number: int, fraction: float, _: str) -> None:
        self.done[number] = fraction


def run_tasks(
    tasks: Sequence[Callable[[Progress], Outcome]], jobs: int, progress: Progress, message: str
) -> Iterator[Outcome]:
    """Each task's outcome, in order."""
    board = _Board()
    parallel = joblib.Parallel(jobs, prefer="threads", return_as="generator", batch_size=1)
    calls = (joblib.delayed(_run)(task, number, board) for number, task in enumerate(tasks))
    # Another thread waits for joblib, so that this one is free to report and to hear a cancel.
    waiter = ThreadPoolExecutor(1)
    try:
        outcomes = waiter.submit(parallel, calls).result()
        for number in range(len(tasks)):
            following = waiter.submit(next, outcomes)
            while True:
                progress.report(sum(board.done.copy().values()) / len(tasks), message)
                if wait([following], POLL_SECONDS).done:
                    break
            board.done[number] = 1.0
            yield following.result()
        waiter.submit(list, outcomes).result()  # lets joblib finish
    finally:
        board.stop.set()
        waiter.shutdown(wait=False)


def _run(task: Callable[[Progress], Outcome], number: int, board: _Board) -> Outcome:
    with on_one_core():
        return task(Progress(partial(board.note, number), board.stop))
