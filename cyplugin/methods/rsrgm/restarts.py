"""The paper's protocol: the best of many fits from dense random starts."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import joblib
import numpy as np

from cyplugin.core import limits
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import thread_count
from cyplugin.methods.rsrgm.factor import Factor
from cyplugin.methods.rsrgm.model import Fit, Model, assess
from cyplugin.methods.rsrgm.update import Step, iterate

POLL_SECONDS = 0.2


class _Board:
    """Where restarts in this process note how far they are, and learn that they must stop."""

    def __init__(self) -> None:
        self.done: dict[int, float] = {}
        self.stop = Event()

    def __reduce__(self) -> tuple[type[_Board], tuple[()]]:
        return _Board, ()  # a worker in another process gets a blank one


def best_restart(
    model: Model, restarts: int, iterations: int, seed: int, progress: Progress
) -> Fit:
    """Restarts run on threads, or on whichever joblib backend the caller has configured."""
    board = _Board()
    room_for = limits.MAX_FACTOR_CELLS // max(model.size * model.unit_count, 1)
    parallel = joblib.Parallel(
        min(thread_count(), room_for), prefer="threads", return_as="generator", batch_size=1
    )
    tasks = (
        joblib.delayed(_restart)(model, iterations, seed, number, board)
        for number in range(restarts)
    )
    # Another thread waits for joblib, so that this one is free to report and to hear a cancel.
    waiter = ThreadPoolExecutor(1)
    try:
        best = waiter.submit(lambda: _lowest(parallel(tasks), board))
        while not best.done():
            done = sum(board.done.copy().values())
            progress.report(done / restarts, "Fitting the units from random starts")
            wait([best], POLL_SECONDS)
        return best.result()
    finally:
        board.stop.set()
        waiter.shutdown(wait=False)


def _lowest(fits: Iterable[Fit], board: _Board) -> Fit:
    def noted(number: int, fit: Fit) -> Fit:
        board.done[number] = 1.0
        Progress(cancel=board.stop).check()
        return fit

    return min((noted(*item) for item in enumerate(fits)), key=lambda fit: fit.objective)


def _restart(model: Model, iterations: int, seed: int, number: int, board: _Board) -> Fit:
    random, progress = np.random.default_rng([seed, number]), Progress(cancel=board.stop)
    shape = (model.size, model.unit_count)
    theta, psi = (Factor.of_dense(random.random(shape, np.float32)) for _ in range(2))
    for iteration in range(iterations):
        board.done[number] = iteration / iterations
        theta, psi = iterate(model, theta, psi, Step(), progress)
    return assess(model, theta.matrix(), psi.matrix().T.tocsr(), progress)
