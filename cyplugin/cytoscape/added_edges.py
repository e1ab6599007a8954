"""Edges that a run adds when asked, from orthology or from a background, and takes out again."""

from collections.abc import Sequence
from typing import Literal

from cyplugin.core.result import Cluster
from cyplugin.core.summary import Node
from cyplugin.core.text import counted
from cyplugin.cytoscape.columns import EDGE_MARKS, NECC, users_columns
from cyplugin.cytoscape.networks import OpenNetwork, is_blank
from cyplugin.cytoscape.pull import COPIES, EdgeColumns
from cyplugin.cytoscape.records import Artefact, Record
from cyplugin.cytoscape.views import MOST_EDGE_LOOKS

EdgeKind = Literal["predicted edges", "background edges"]
EDGE_KINDS: tuple[EdgeKind, ...] = ("predicted edges", "background edges")
Edge = tuple[Node, Node, float | None]  # with its NECC, if that is known


def edges_of(clusters: Sequence[Cluster], kind: EdgeKind) -> list[Edge]:
    edges: list[Edge] = []
    for cluster in clusters:
        if kind == "background edges":
            edges += [(first, second, None) for first, second in cluster.background_edges]
        elif cluster.origin:
            edges += cluster.origin.predicted_edges
    return list({frozenset(edge[:2]): edge for edge in edges}.values())


def interaction_of(record: Record, kind: EdgeKind) -> str:
    return EDGE_MARKS[kind] + record.name


def marked(network: OpenNetwork, interaction: str) -> list[int]:
    return network.elements("edges", column="interaction", query=interaction)


def add_edges(record: Record, network: OpenNetwork, kind: EdgeKind, edges: list[Edge]) -> None:
    """Add to the run's network, or to one that it opened, those that are not there yet."""
    if not edges:
        return
    interaction = interaction_of(record, kind)
    if network == record.source and not record.made(kind):
        record.announce(Artefact(kind, interaction))
    present = {frozenset(network.ends_of(edge)) for edge in marked(network, interaction)}
    if not (edges := [edge for edge in edges if frozenset(edge[:2]) not in present]):
        return
    body = [
        {"source": first, "target": second, "directed": False, "interaction": interaction}
        for first, second, _ in edges
    ]
    made = network.rest.post(f"{network.path}/edges", body)
    rows = [
        {"SUID": edge["SUID"], record.column(NECC): necc}
        for edge, (*_, necc) in zip(made, edges, strict=True)
        if necc is not None
    ]
    network.write_rows("edge", rows)


def delete_edges(record: Record, artefacts: list[Artefact]) -> list[str]:
    source, artefact = record.source, artefacts[0]
    source.expanded_groups()
    if not (edges := set(marked(source, artefact.name))):
        return []
    kept = _written_on(source, edges, artefact.name)
    for view in source.views() if source.count("edges") <= MOST_EDGE_LOOKS else ():
        kept |= view.bypassed(edges)
    if edges - kept:  # without a list, the command deletes the user's selection
        listed = ",".join(f"SUID:{edge}" for edge in edges - kept)
        source.rest.command(
            "network", "delete", expect="edges", network=source.reference, edgeList=listed
        )
    which = counted(len(kept), artefact.kind.removesuffix("s"))
    return [f"Kept {which} that you worked on."] * bool(kept)


def _written_on(source: OpenNetwork, edges: set[int], interaction: str) -> set[int]:
    table, touched = EdgeColumns(source), set()
    suids = table.suids.tolist()
    for title in users_columns(source.columns("edge"), source.columns("node")):
        if title in (*COPIES, "interaction") or title.endswith(f"::{NECC}"):
            continue
        for suid, cell in zip(suids, table.cells(title), strict=True):
            as_made = is_blank(cell) or (title == "name" and interaction in cell)
            if suid in edges and not as_made:
                touched.add(suid)
    return touched
