"""Threads, Dask, progress and cancelling."""

import os
import pickle
import subprocess
import sys
import threading

import joblib
import networkx as nx
import numpy as np
import pytest

from benchmarks.page import ROOT
from cyplugin import as_network
from cyplugin.core.errors import CancelledError
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import COMPILING
from cyplugin.methods.rsrgm.detect import find_units
from cyplugin.methods.rsrgm.parameters import RsrgmParameters

GRAPH = nx.powerlaw_cluster_graph(300, 4, 0.5, seed=0)
NETWORK = as_network(GRAPH)
SEARCH = RsrgmParameters(iterations=20)
RESTARTS = RsrgmParameters(solver="restarts", restarts=4, iterations=20)
both_solvers = pytest.mark.parametrize("parameters", [SEARCH, RESTARTS], ids=["search", "restarts"])


def assert_same(first, second):
    assert first.clusters and first.clusters == second.clusters
    assert first.objective == second.objective
    assert (first.theta != second.theta).nnz == (first.psi != second.psi).nnz == 0


@both_solvers
def test_the_thread_count_does_not_change_the_result(parameters, monkeypatch):
    monkeypatch.setattr("cyplugin.methods.rsrgm.update.PIECE_COST", 1000)
    results = []
    for threads in (1, 3):
        for module in ("kernels", "rsrgm.restarts"):
            monkeypatch.setattr(f"cyplugin.methods.{module}.thread_count", lambda n=threads: n)
        results.append(find_units(NETWORK, parameters))
    assert_same(*results)


def test_a_cpu_without_wide_vectors_gives_the_same_bits():
    program = (
        "import pickle, sys; from tests.methods.test_rsrgm_running import *; "
        "pickle.dump([find_units(NETWORK, p) for p in (SEARCH, RESTARTS)], sys.stdout.buffer)"
    )
    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_NUM_THREADS": "1",
        "NPY_DISABLE_CPU_FEATURES": " ".join(
            np.show_config("dicts")["SIMD Extensions"].get("found", [])
        ),
    }
    output = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | plain, cwd=ROOT
    )
    for parameters, result in zip((SEARCH, RESTARTS), pickle.loads(output), strict=True):
        assert_same(result, find_units(NETWORK, parameters))


@both_solvers
def test_the_seed_matters_and_the_order_of_edges_does_not(parameters):
    result = find_units(NETWORK, parameters)
    reordered = as_network(nx.Graph((v, u) for u, v in reversed(list(GRAPH.edges))))
    assert_same(result, find_units(reordered, parameters))
    reseeded = parameters.model_copy(update={"seed": 1})
    assert find_units(NETWORK, reseeded).objective != result.objective


def test_restarts_on_a_dask_cluster_give_the_same_result():
    distributed = pytest.importorskip("distributed")
    expected = find_units(NETWORK, RESTARTS)
    lock = threading.Lock()  # as in real listeners, and it cannot be pickled
    progress = Progress(lambda *_: lock.locked(), threading.Event())
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    # The scheduler serves HTTP even without a dashboard, by default on a fixed port.
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        result = find_units(NETWORK, RESTARTS, progress)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(executed.values()) == RESTARTS.restarts
    assert_same(result, expected)


@both_solvers
def test_progress_rises_to_the_end(parameters):
    reports = []
    find_units(NETWORK, parameters, Progress(lambda *report: reports.append(report)))
    fractions = [fraction for fraction, message in reports if message != COMPILING]
    assert fractions == sorted(fractions) and fractions[0] < 0.5 and fractions[-1] == 1


@both_solvers
def test_a_cancel_stops_the_work(parameters):
    cancel, before = threading.Event(), set(threading.enumerate())
    progress = Progress(lambda fraction, _: fraction > 0 and cancel.set(), cancel)
    endless = parameters.model_copy(update={"iterations": 100_000, "restarts": 1000})
    with pytest.raises(CancelledError):
        find_units(NETWORK, endless, progress)
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()
