"""Each feature through each front, with the mock in a process of its own."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

import cyplugin
from benchmarks.page import table
from benchmarks.processes import CYPLUGIN, Cost, Time, cost, server, timed
from benchmarks.suite import Suite

NETWORKS = {
    "collins": ("yeast/collins2007.tsv", "yeast/complexes_cyc2008.tsv"),
    "human-biogrid": ("human/biogrid_3.4.164.tsv.gz", "human/complexes_corum.tsv"),
}


def section(suite: Suite) -> str:
    with TemporaryDirectory() as folder:
        columns = [
            dict(_measure(suite.data / network, suite.data / known, Path(folder)))
            for network, known in NETWORKS.values()
        ]
        first = [
            cost(*CYPLUGIN, "detect", suite.data / NETWORKS["collins"][0], f"--method={method}",
                 NUMBA_CACHE_DIR=f"{folder}/{method}").seconds
            for method in ("neocomplex", "rsrgm")
        ]  # fmt: skip
    rows = [[step, *(column[step] for column in columns)] for step in columns[0]]
    return (
        f"{table(['Step', *NETWORKS], rows)}\n\n"
        f"`--help` takes {cost(*CYPLUGIN, '--help', repeats=5).seconds:.2f} s. A first-ever "
        f"`detect`, which compiles, takes {first[0]:.0f} s with NEOComplex and {first[1]:.0f} s "
        "with RSRGM."
    )


def _measure(network: Path, known: Path, folder: Path) -> Iterator[tuple[str, str]]:
    detect = (*CYPLUGIN, "detect", network)
    cost(*detect, "--method=rsrgm", "--max-units=5")  # compiles if need be
    yield "`detect --method rsrgm`", _whole(cost(*detect, "--method=rsrgm", repeats=3))
    yield "`detect --support`", _whole(cost(*detect, "--support"))
    yield "`diff`, with itself", _whole(cost(*CYPLUGIN, "diff", network, network))
    for output in ("out.html", "out.cx2", "out.svg", "out.pdf"):
        yield f"`detect -o {output}`", _whole(cost(*detect, "-o", folder / output, repeats=3))
    naming = ("--known", known, "--annotations", known, "-o", folder / "out.json")
    yield "`detect --known --annotations`", _whole(cost(*detect, *naming))
    scoring = ("--reference", known, "--network", network)
    yield "`evaluate`", _whole(cost(*CYPLUGIN, "evaluate", folder / "out.json", *scoring))
    yield "`sweep`, 20 settings", _whole(cost(*CYPLUGIN, "sweep", network, "--reference", known))
    with server(["mock", network]) as url:
        cytoscape = cyplugin.Cytoscape(url)
        with cytoscape.using(None) as source:
            if not source.views():  # as large networks have none at first
                source.rest.post(f"{source.path}/views", {})
        result = cyplugin.neocomplex(cytoscape.pull())
        yield "Library: pull", _ours(timed(cytoscape.pull))
        yield "Library: push", _ours(timed(partial(cytoscape.push, result)))
        yield "Library: reopen a run", _ours(timed(partial(cytoscape.load, "neocomplex")))
        for extra in ("", "--layout", "--overview"):
            cytoscape.remove("neocomplex")
            command = (*CYPLUGIN, "run", "--cyrest", url, *extra.split())
            yield f"`{f'run {extra}'.strip()}`", _whole(cost(*command))
        again = (*CYPLUGIN, "run", "--cyrest", url, "--name", "further")
        yield "A further `run`", _whole(cost(*again))
        export = (*CYPLUGIN, "export", "further", "--cyrest", url, "-o", folder / "out.tsv")
        yield "`export -o out.tsv`", _whole(cost(*export))
        with server(["serve", "--no-dock", "--cyrest", url]) as service:
            job = timed(partial(_job, f"{service}api/v1/jobs"))
            yield "HTTP: a job from submission to done", f"{job.seconds:.2f} s"


def _job(url: str) -> None:
    with requests.Session() as session:
        session.trust_env = False
        job = session.post(url, json={"method": "neocomplex"}, timeout=60).json()
        while job["status"] in ("queued", "running"):
            time.sleep(0.02)
            job = session.get(f"{url}/{job['id']}", timeout=60).json()
    if job["status"] != "done":
        raise SystemExit(job["message"])


def _whole(measured: Cost) -> str:
    return f"{measured.seconds:.2f} s, {measured.megabytes} MB"


def _ours(measured: Time) -> str:
    return f"{measured.seconds:.2f} s ({measured.cpu_seconds:.2f} s of our CPU)"
