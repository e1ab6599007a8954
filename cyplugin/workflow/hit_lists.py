"""A list of proteins, perhaps with fold changes, as the background that lies among them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cyplugin.core.network import Network
from cyplugin.core.summary import Statement
from cyplugin.core.text import counted
from cyplugin.workflow.request import Request


def is_hit_list(source: Any) -> bool:
    """Of what a caller holds. The readers tell a file of hits by raising `GeneListError`."""
    if getattr(source, "ndim", 0) == 1:  # an array, or a pandas Series or Index
        return True
    listed = isinstance(source, list | tuple | set | frozenset | Mapping)
    return listed and all(isinstance(name, str) for name in source)


def among_hits(hits: Any, background: Network, request: Request) -> Network:
    from cyplugin.workflow.sets import read_proteins

    where = request.where or ()
    table = read_proteins(
        hits, background, id_column=request.id_column, sheet=request.sheet, where=where
    )
    measured = {title: table.values(title) for title in table.measures}
    chosen, rule = np.array(table.positions), " with " * bool(where) + " and ".join(where)
    network = replace(background, measurements=measured, pull_downs=None).subnetwork(chosen)
    taken = (
        f"The interactions among the {counted(len(network), 'protein')}{rule} of {table.name} "
        f"were taken from {background.summary.name!r}."
    )
    summary = replace(
        network.summary,
        name=Path(table.name).stem,
        notes=(taken, table.note),
        statements=(Statement("Hit list", taken), *network.summary.statements),
        # These counts concern the whole background.
        loops=0,
        merged=0,
        missing_weights=0,
        below_min_weight=0,
    )
    return replace(network, summary=summary)
