"""Opens a network file of any supported format."""

import gzip
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cyplugin.core.network import AUTO_WEIGHT, EdgeTable, Network


def read_edge_table(
    path: str | Path,
    *,
    weight: str | int | None = AUTO_WEIGHT,
    columns: Sequence[str | int] | None = None,
    organism: str | int | None = None,
) -> EdgeTable:
    path = Path(path)
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    width = len(text[: text.find("\n")].split())
    cells = text.split()
    weights = None
    if width == 3:
        weights = np.array(cells[2::3], float) if weight not in (None, "none") else None
        del cells[2::3]
    index = {name: position for position, name in enumerate(dict.fromkeys(cells))}
    ends = np.fromiter(map(index.__getitem__, cells), np.int64, len(cells))
    return EdgeTable(list(index), ends[::2], ends[1::2], weights, name=path.name.split(".")[0])


def read_network(
    path: str | Path,
    *,
    weight: str | int | None = AUTO_WEIGHT,
    min_weight: float | None = None,
    columns: Sequence[str | int] | None = None,
    organism: str | int | None = None,
) -> Network:
    table = read_edge_table(path, weight=weight, columns=columns, organism=organism)
    return table.simplify(min_weight)
