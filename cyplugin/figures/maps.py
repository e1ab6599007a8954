"""The map of complexes: each with its outline and name, shared proteins between, and a key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cyplugin.core.result import Cluster, Result
from cyplugin.core.summary import Node
from cyplugin.core.text import counted
from cyplugin.figures.arrangement import Arrangement
from cyplugin.figures.choice import Show, caption, shown_clusters
from cyplugin.figures.fill import Fill
from cyplugin.figures.keys import key
from cyplugin.figures.links import LinkLook
from cyplugin.figures.membership import Membership
from cyplugin.figures.partners import network_of
from cyplugin.figures.picture import Picture
from cyplugin.figures.symbols import LABEL_SIZE


@dataclass(frozen=True, eq=False)
class ComplexMap:
    clusters: list[Cluster]
    picture: Picture
    caption: str
    places: dict[Node, tuple[float, float]]
    links: dict[tuple[Node, Node], str]  # the sort of each line; the network may lack its edge
    link_looks: Mapping[str, LinkLook]
    elsewhere: float = 0.0  # the opacity of edges that leave the map


def complex_map(
    result: Result, show: Show = None, fill: Fill | None = None, remarks: Sequence[str] = ()
) -> ComplexMap:
    """The best or the chosen clusters, with their baits, and their partners if they are few."""
    network, clusters = network_of(result), shown_clusters(result, show)
    plan = Arrangement(network, clusters, Membership(result.clusters), fill, named=True)
    said, size = caption(result, clusters, show), max(int(0.85 * plan.name_size), LABEL_SIZE)
    remarks = [said, *_partners_left_out(plan, clusters), *remarks, *result.caveats]
    explained = key(plan.entries(), plan.picture.box, size, fill, remarks)
    nodes, seats = plan.nodes, plan.seats.round(1).tolist()
    return ComplexMap(
        clusters,
        replace(plan.picture, key=explained, description=said),
        said,
        {node: (at.real, at.imag) for node, at in zip(nodes, seats, strict=True)},
        {
            (nodes[a], nodes[b]): sort
            for sort, (first, second) in plan.links.items()
            for a, b in zip(first.tolist(), second.tolist(), strict=True)
        },
        plan.link_looks,
    )


def cluster_picture(
    result: Result,
    cluster: Cluster,
    fill: Fill | None = None,
    membership: Membership | None = None,
    *,
    labelled: bool = True,
) -> Picture:
    """Every member of one cluster. Give the result's `membership` when drawing many."""
    return picture_of(cluster_plan(result, cluster, fill, membership), cluster, labelled=labelled)


def cluster_plan(
    result: Result, cluster: Cluster, fill: Fill | None, membership: Membership | None
) -> Arrangement:
    network = network_of(result)
    whole = membership or Membership(result.clusters)
    return Arrangement(network, [cluster], whole, fill, named=False)


def picture_of(plan: Arrangement, cluster: Cluster, *, labelled: bool = True) -> Picture:
    picture = replace(plan.picture, description=f"{cluster.name} {cluster.title}".strip())
    if not labelled:
        return replace(picture, labels=())
    remarks = _partners_left_out(plan, [cluster])
    return (
        replace(picture, key=key([], picture.box, LABEL_SIZE, None, remarks))
        if remarks
        else picture
    )


def _partners_left_out(plan: Arrangement, clusters: Sequence[Cluster]) -> list[str]:
    missing = len({node for cluster in clusters for node in cluster.partners} - set(plan.nodes))
    return [f"Not drawn: {counted(missing, 'partner')} of non-cohesive units."] * bool(missing)
