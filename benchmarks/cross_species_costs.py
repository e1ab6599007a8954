"""The time and peak memory of a cyplugin command.

A child's peak starts from its parent's, so a small process, this module, starts the command.
"""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: int | str


def cost(*arguments: str | Path, repeats: int = 1) -> Cost:
    """Of the fastest of `repeats` runs, each in a new process."""
    command = [sys.executable, __file__, *arguments]
    runs = (subprocess.check_output(command, text=True).split() for _ in range(repeats))
    return min(Cost(float(seconds), int(peak) or "n/a") for seconds, peak in runs)


def _peak_megabytes() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak // (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    start = time.perf_counter()
    run = subprocess.run([sys.executable, "-m", "cyplugin", *sys.argv[1:]], capture_output=True)
    if run.returncode:
        sys.exit(run.stderr.decode(errors="replace"))
    print(time.perf_counter() - start, _peak_megabytes())
