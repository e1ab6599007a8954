"""Times whole processes. Peak memory comes from `os.wait4`, so this needs Linux or macOS."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

CYPLUGIN = (sys.executable, "-m", "cyplugin")
# A child's peak starts from its parent's, so a small process stands between the two.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: int


class Time(NamedTuple):
    seconds: float
    cpu_seconds: float


def cost(*command: object, repeats: int = 1, **environment: str) -> Cost:
    """The median of `repeats` runs."""
    costs = []
    for _ in range(repeats):
        arguments = [sys.executable, "-c", _MEASURE, *map(str, command)]
        printed = subprocess.check_output(arguments, env=os.environ | environment)
        status, seconds, peak = map(float, printed.split())
        if status:
            raise SystemExit(f"Failed: {' '.join(map(str, command))}")
        megabytes = round(peak / (2**20 if sys.platform == "darwin" else 2**10))
        costs.append(Cost(seconds, megabytes))
    return sorted(costs)[len(costs) // 2]


def timed(work: Callable[[], object], repeats: int = 3) -> Time:
    """The median of `repeats` calls in this process, after one to warm up."""
    work()
    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return Time(median(walls), median(cpus))


@contextmanager
def server(arguments: Sequence[object]) -> Iterator[str]:
    """Runs `cyplugin mock` or `cyplugin serve` on a free port, and gives its address."""
    command = [*CYPLUGIN, *map(str, arguments), "--port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            yield next(w for line in process.stderr for w in line.split() if w.startswith("http:"))
        finally:
            process.terminate()
