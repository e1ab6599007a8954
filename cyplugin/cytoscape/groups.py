"""Cytoscape groups of clusters. They stay expanded: collapsing overlapping groups loses nodes."""

import re

from cyplugin.core.result import Cluster
from cyplugin.core.text import unused_name
from cyplugin.cytoscape.client import RequestRefusedError
from cyplugin.cytoscape.networks import OpenNetwork
from cyplugin.cytoscape.records import Artefact, Record


def create_groups(record: Record, clusters: list[Cluster]) -> None:
    source = record.source
    taken = set(_group_names(source).values())
    grouped = {group.subject for group in record.made("group") if group.name in taken}
    wanted = [cluster for cluster in clusters if cluster.name not in grouped]
    artefacts = [
        Artefact("group", unused_name(heading(record, cluster), taken), cluster.name)
        for cluster in wanted
    ]
    record.announce(*artefacts)
    for cluster, artefact in zip(wanted, artefacts, strict=True):
        source.rest.post(f"{source.path}/groups", {"name": artefact.name, "nodes": cluster.members})


def delete_groups(source: OpenNetwork, artefacts: list[Artefact]) -> int:
    """Returns how many there were."""
    names = {artefact.name for artefact in artefacts}
    ours = [suid for suid, name in _group_names(source).items() if name in names]
    for suid in ours:
        source.rest.delete(f"{source.path}/groups", suid)
    return len(ours)


def heading(record: Record, cluster: Cluster) -> str:
    """Cytoscape pastes a group's name into JSON unescaped, so keep it to harmless characters."""
    text = f"{record.name} {cluster.name} {cluster.title[:60]}"
    return " ".join(re.sub(r'["\\<>\x00-\x1f]', " ", text).split())


def _group_names(source: OpenNetwork) -> dict[int, str]:
    names = {}
    for group in source.groups():
        try:
            names[group["SUID"]] = source.rest.command(
                "group",
                "get",
                expect="name",
                network=source.reference,
                node=f"SUID:{group['SUID']}",
            )["name"]
        except RequestRefusedError as error:
            if error.status != 200:  # with 200, a quote in the name broke the reply: not ours
                raise
    return names
