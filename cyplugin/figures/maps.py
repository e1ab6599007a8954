"""The map of complexes: each with its outline and name, shared proteins between, and a key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cyplugin.core.result import Cluster, Result
from cyplugin.core.summary import Node
from cyplugin.figures.arrangement import Arrangement
from cyplugin.figures.choice import Show, caption, shown_clusters
from cyplugin.figures.fill import Fill
from cyplugin.figures.keys import Entry, key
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
    label_sizes: Mapping[str, int]  # by label
    charts: Mapping[Node, str]  # in place of the cells that tell of clusters that are not shown
    elsewhere: float = 0.3  # the opacity of any other edges; 0 hides them


def complex_map(
    result: Result, show: Show = None, fill: Fill | None = None, remarks: Sequence[str] = ()
) -> ComplexMap:
    """The best or the chosen clusters, with their baits, and their partners if they are few."""
    network, clusters = network_of(result), shown_clusters(result, show)
    plan = Arrangement(network, clusters, Membership(result.clusters), fill, named=True)
    said = caption(result, clusters, show)
    return map_of(plan, plan.entries(), [said, *remarks, *result.caveats])


def lone_map(result: Result, fill: Fill | None) -> Picture:
    """A result's only cluster, with its name and a key."""
    plan = Arrangement(
        network_of(result), result.clusters, Membership(result.clusters), fill, named=True
    )
    return map_of(plan, plan.entries(), [""]).picture


def map_of(plan: Arrangement, entries: Sequence[Entry], remarks: Sequence[str]) -> ComplexMap:
    """The first remark is the caption."""
    said, size = remarks[0], max(int(0.85 * plan.name_size), LABEL_SIZE)
    explained = key(entries, plan.picture.box, size, plan.looks.fill, [*remarks, *plan.omissions()])
    nodes, seats = plan.nodes, plan.seats.round(1).tolist()
    return ComplexMap(
        plan.clusters,
        replace(plan.picture, key=explained, description=said),
        said,
        {node: (at.real, at.imag) for node, at in zip(nodes, seats, strict=True)},
        {
            (nodes[a], nodes[b]): sort
            for sort, (first, second) in plan.links.items()
            for a, b in zip(first.tolist(), second.tolist(), strict=True)
        },
        plan.link_looks,
        plan.label_sizes(),
        plan.looks.charts(plan.whole),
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
    return picture_of(cluster_plan(result, cluster, fill, membership), labelled=labelled)


def cluster_plan(
    result: Result, cluster: Cluster, fill: Fill | None, membership: Membership | None
) -> Arrangement:
    network = network_of(result)
    whole = membership or Membership(result.clusters)
    return Arrangement(network, [cluster], whole, fill, named=False)


def picture_of(plan: Arrangement, *, labelled: bool = True) -> Picture:
    [cluster] = plan.clusters
    picture = replace(plan.picture, description=f"{cluster.name} {cluster.title}".strip())
    if not labelled:
        return replace(picture, labels=())
    if remarks := plan.omissions():
        return replace(picture, key=key([], picture.box, LABEL_SIZE, None, remarks))
    return picture
