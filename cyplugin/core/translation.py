"""Moves clusters from one kind of identifier to another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from cyplugin.core.result import Cluster
from cyplugin.core.summary import Node

# An identifier -> the (identifier, label) of each protein that it stands for; maybe none.
Translator = Callable[[Node], Sequence[tuple[Node, str]]]


def translate(clusters: Iterable[Cluster], translator: Translator) -> list[Cluster]:
    """Rename every protein. Those with no translation go, as does a cluster left with none."""
    translated = (_translate(cluster, translator) for cluster in clusters)
    return without_lost_parents([cluster for cluster in translated if cluster.members])


def without_lost_parents(clusters: Sequence[Cluster]) -> list[Cluster]:
    """For after some clusters have been left out."""
    present = {None, *(cluster.name for cluster in clusters)}
    return [c if c.parent in present else replace(c, parent=None, relation=None) for c in clusters]


def by_label(clusters: Sequence[Cluster]) -> list[Cluster]:
    """The same clusters with readable names as identifiers, as files hold them."""
    labels: dict[Node, str] = {}
    for cluster in clusters:
        labels.update(zip(cluster.members, cluster.labels, strict=True))
        labels.update(zip(cluster.partners, cluster.partner_labels, strict=True))
    return translate(clusters, lambda node: [(labels[node], labels[node])])


def _translate(cluster: Cluster, translator: Translator) -> Cluster:
    members = [
        (node, label, place)
        for place, member in enumerate(cluster.members)
        for node, label in translator(member)
    ]
    partners = [entry for partner in cluster.partners for entry in translator(partner)]
    origin = cluster.origin
    if origin:
        edges = tuple(
            (source, target, necc)
            for first, second, necc in origin.predicted_edges
            for source, _ in translator(first)
            for target, _ in translator(second)
        )
        origin = replace(origin, predicted_edges=edges)
    return replace(
        cluster,
        members=tuple([entry[0] for entry in members]),
        labels=tuple([entry[1] for entry in members]),
        strengths=tuple([cluster.strengths[entry[2]] for entry in members]),
        member_support=cluster.member_support
        and tuple([cluster.member_support[entry[2]] for entry in members]),
        background_edges=tuple(
            (source, target)
            for first, second in cluster.background_edges
            for source, _ in translator(first)
            for target, _ in translator(second)
        ),
        partners=tuple([entry[0] for entry in partners]),
        partner_labels=tuple([entry[1] for entry in partners]),
        origin=origin,
    )
