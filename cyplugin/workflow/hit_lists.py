"""A list of proteins, perhaps with fold changes, as the background that lies among them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cyplugin.core.errors import InputError
from cyplugin.core.filters import Condition
from cyplugin.core.interactions import Interactions
from cyplugin.core.network import Network
from cyplugin.core.summary import Statement
from cyplugin.core.text import counted
from cyplugin.workflow.request import Request


def is_hit_list(source: Any) -> bool:
    """Of what a caller holds. The readers tell a file of hits by raising `GeneListError`."""
    listed = isinstance(source, list | tuple | set | frozenset | Mapping)
    return listed and all(isinstance(name, str) for name in source)


def among_hits(hits: Any, background: Network, request: Request) -> Network:
    from cyplugin.workflow.sets import read_proteins

    table = read_proteins(hits, background, id_column=request.id_column)
    measured = {title: table.values(title) for title in table.measures}
    chosen = np.array(table.positions)
    # Conditions hold for rows of edges, so each hit stands as an edge to itself.
    values = {title: column[chosen] for title, column in measured.items()}
    rows = Interactions(background.labels, chosen, chosen, values, name=table.name)
    conditions = [Condition.parse(text, rows) for text in request.where or ()]
    chosen = chosen[np.all([np.ones(len(chosen)), *(each.holds(rows) for each in conditions)], 0)]
    rule = " with " * bool(conditions) + " and ".join(map(str, conditions))
    if not len(chosen):
        raise InputError(f"{table.name} has no protein{rule}; loosen it with --where.")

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
