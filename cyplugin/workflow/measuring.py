"""The user's measurements, by complex. Importing this loads no numpy."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from cyplugin.core.errors import InputError
from cyplugin.core.keywords import checks_keywords
from cyplugin.core.parameters import File, Parameters, Spelling
from cyplugin.core.result import Result
from cyplugin.core.text import counted

if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from cyplugin.core.arrays import FloatArray
    from cyplugin.core.network import Network

TOPIC = "Measurements"
MAX_FDR = 0.05  # for the summary's count


class Measuring(Parameters):
    measurements: File = Field(
        None,
        title="Table of measurements",
        description="Proteins with fold changes, scores or a hit flag, or a plain list of hits, to "
        "sum up for each cluster.",
    )
    measure: Annotated[str | None, Spelling("COLUMN")] = Field(
        None,
        title="Measurement",
        description="The column to sum up for each cluster: of that table, or else a node column.",
    )


@checks_keywords
def measure(
    result: Result,
    values: Any = None,
    *,
    column: str | None = None,
    id_map: str | Path | None = None,
    id_column: str | None = None,
) -> Result:
    """Give each cluster its mean, the number measured and an FDR (`Cluster.measurement`).

    `values` is a table's file, a mapping or Series from proteins to numbers, or a list of hits.
    `column` is that table's or, with no `values`, a node column of the network.
    """
    import numpy as np

    from cyplugin.analysis.shifts import is_flag, measure_groups
    from cyplugin.workflow.annotating import relabel

    result = relabel(result, id_map)
    if (network := result.network) is None:
        raise InputError("Measurements need the network in which the clusters were found.")
    columns, title, source, reading = _columns(network, values, column, id_column)
    found = columns[title]
    known = ~np.isnan(found)
    if not known.any():
        raise InputError(f"No protein of the network has a number in {source}.")
    if (found[known] == 1).all():  # only the hits are marked
        found = known.astype(float)
    measured = measure_groups(found, [network.positions(c.members) for c in result.clusters])
    clusters = [replace(c, measurement=m) for c, m in zip(result.clusters, measured, strict=True)]
    passing = sum(each.fdr is not None and each.fdr <= MAX_FDR for each in measured)
    everyone = counted(int(np.count_nonzero(~np.isnan(found))), "protein")
    finding, test = (
        ("rich in hits", "a one-sided hypergeometric test")
        if is_flag(found)
        else ("shifted", "a two-sided test of the sum of its members' normal scores")
    )
    network = replace(network, measurements={**network.measurements, **columns})  # to colour by
    return replace(result, clusters=clusters, network=network).told(
        TOPIC,
        f"{passing:,} of {len(clusters):,} clusters are {finding} in {source} at FDR {MAX_FDR}, "
        f"against the network's {everyone} with a value. {reading}".strip(),
        methods=f"Each cluster was tested for being {finding} in {source}, against all measured "
        f"proteins of the network, by {test} with Benjamini-Hochberg correction.",
    )


def measure_result(result: Result, measuring: Measuring, id_column: str | None = None) -> Result:
    if measuring.measurements is None and measuring.measure is None:
        return result
    return measure(result, measuring.measurements, column=measuring.measure, id_column=id_column)


def _columns(
    network: Network, values: Any, column: str | None, id_column: str | None
) -> tuple[Mapping[str, FloatArray], str, str, str]:
    """Values for each protein by title, the chosen title, its name in prose, and the reading."""
    import numpy as np

    from cyplugin.workflow.sets import read_proteins

    if values is None:
        title = _chosen(column, network.measurements, f"The network {network.summary.name!r}")
        return network.measurements, title, repr(title), ""
    table = read_proteins(values, network, id_column=id_column)
    if column is None and not table.measures:
        hits = np.zeros(len(network))
        hits[table.positions] = 1
        return {"hit": hits}, "hit", table.name, table.note
    title = _chosen(column, table.measures, table.name)
    named = f"{title!r} of {table.name}" if isinstance(values, str | Path) else "the given values"
    return {each: table.values(each) for each in table.measures}, title, named, table.note


def _chosen(column: str | None, titles: Collection[str], owner: str) -> str:
    if column in titles:
        return str(column)
    like = [title for title in titles if column is None or title.casefold() == column.casefold()]
    if len(like) == 1:
        return like[0]
    if column is None and titles:
        problem = "has several columns of numbers; choose one with --measure"
    else:
        problem = "has no column of numbers" + f" called {column!r}" * bool(column)
    raise InputError(f"{owner} {problem}{'. It has: ' * bool(titles)}{', '.join(titles)}.")
