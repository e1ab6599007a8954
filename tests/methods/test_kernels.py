"""Compiled kernels follow their source, and tasks that run side by side start no more threads."""

import threading

import numpy as np

from cyplugin.core.progress import SILENT
from cyplugin.methods.kernels import in_pieces
from cyplugin.methods.parallel import run_tasks
from tests.support import python

KERNEL = """
from constants import FACTOR
from cyplugin.methods.kernels import kernel

@kernel()
def scaled(value):
    return FACTOR * value

print(scaled(1), sum(scaled.stats.cache_hits.values()))
"""


def test_a_constant_in_another_module_is_not_left_compiled_in(tmp_path):
    (tmp_path / "scale.py").write_text(KERNEL)
    printed = []
    for factor in (2, 2, 30):
        (tmp_path / "constants.py").write_text(f"FACTOR = {factor}")
        printed.append(python("-c", "import scale", cwd=tmp_path).stdout.split())
    assert printed == [["2", "0"], ["2", "1"], ["30", "0"]]


def test_a_task_does_its_pieces_on_its_own_thread():
    def task(progress):
        threads = in_pieces(lambda *_: threading.get_ident(), np.ones(8), 1, progress, "")
        return set(threads) == {threading.get_ident()}

    assert all(run_tasks([task] * 3, 2, SILENT, ""))
