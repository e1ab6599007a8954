"""Cytoscape groups of clusters. They stay expanded: collapsing overlapping groups loses nodes."""

import re
from typing import Any

import numpy as np

from cyplugin.core.errors import LimitError
from cyplugin.core.result import Cluster
from cyplugin.core.text import counted, unused_name
from cyplugin.cytoscape.client import RequestRefusedError
from cyplugin.cytoscape.columns import users_columns
from cyplugin.cytoscape.networks import OpenNetwork, is_blank, open_networks
from cyplugin.cytoscape.pull import PulledNetwork
from cyplugin.cytoscape.records import Artefact, Record

# Deleting a group rescans the session's edge tables once for each edge that leaves the group.
SECONDS_PER_ROW = 6e-7
SLOWEST_REMOVAL = 10.0
TWIN = "twin"  # as a group's content: another had the same members when it was made


def check_removal_is_quick(
    source: OpenNetwork, network: PulledNetwork, clusters: list[Cluster], made: list[Cluster]
) -> None:
    """Refuse groups that, with those already `made`, would take Cytoscape too long to delete."""
    wanted = [cluster for cluster in clusters if cluster not in made]
    if not wanted:
        return
    rows = sum(each.count("edges") for each in open_networks(source.rest))
    leaving = [
        np.count_nonzero(np.isin(network.ends.pairs, np.array(cluster.members)).sum(axis=1) == 1)
        for cluster in (*made, *wanted)
    ]
    seconds = SECONDS_PER_ROW * rows * np.cumsum(leaving)[len(made) :]
    if seconds[-1] > SLOWEST_REMOVAL:
        fitting = int((seconds <= SLOWEST_REMOVAL).sum())
        fewer = f"ask for the first {fitting} at most, or " * bool(fitting)
        raise LimitError(
            f"Cytoscape would need about {seconds[-1]:,.0f} seconds to delete "
            f"{counted(len(leaving), 'such group')} again; {fewer}use --layout, which outlines "
            "and names the clusters."
        )


def create_groups(record: Record, clusters: list[Cluster]) -> None:
    source = record.source
    ours, _ = _find(record, record.made("group"))
    wanted = [c for c in clusters if c.name not in {each.subject for each in ours.values()}]
    taken = [artefact.name for artefact in record.made("group")]
    others = {frozenset(group["nodes"]) for group in source.groups()}
    artefacts = [
        Artefact(
            "group",
            unused_name(heading(record, cluster), taken),
            cluster.name,
            content=TWIN * (frozenset(cluster.members) in others),
        )
        for cluster in wanted
    ]
    record.announce(*artefacts)
    for cluster, artefact in zip(wanted, artefacts, strict=True):
        body = {"name": artefact.name, "nodes": cluster.members}
        artefact.signature = str(source.rest.post(f"{source.path}/groups", body)["groupSUID"])
    record.save()


def delete_groups(record: Record, artefacts: list[Artefact]) -> list[str]:
    source = record.source
    ours, changed = _find(record, artefacts)
    for suid in ours:
        source.rest.delete(f"{source.path}/groups", suid)
    removed = f"Removed {counted(len(ours), 'group')} of the run {record.name!r}."
    kept = [f"Kept the group {artefact.name!r}, as it may hold your work." for artefact in changed]
    return [removed] * bool(ours) + kept


def heading(record: Record, cluster: Cluster) -> str:
    """Cytoscape pastes a group's name into JSON unescaped, so keep it to harmless characters."""
    text = f"{record.name} {cluster.name} {cluster.title[:60]}"
    return " ".join(re.sub(r'["\\<>\x00-\x1f]', " ", text).split())


def _find(record: Record, artefacts: list[Artefact]) -> tuple[dict[int, Artefact], list[Artefact]]:
    """The groups that are as the run made them, by SUID; and those that the user has changed.

    Once any group or subnetwork has been deleted, Cytoscape may no longer tell any group's name.
    A group is then known by its members, and among twins by its SUID.
    """
    source = record.source
    if not artefacts or not (groups := source.groups()):
        return {}, []
    names = _names(source, groups)
    rows, columns = source.rows("node"), source.columns("node")
    nodes = record.keyed_nodes(rows)
    theirs = set(users_columns(columns, columns)) - {"name", "shared name"}
    present = set(source.elements("nodes"))
    members = {
        cluster.name: {nodes.get(key) for key in cluster.members} & present
        for cluster in record.stored_result().clusters
    }
    ours, changed = {}, []
    for artefact in artefacts:
        free = [group for group in groups if group["SUID"] not in ours]
        alike = [g["SUID"] for g in free if set(g["nodes"]) & present == members[artefact.subject]]
        by_suid = [g["SUID"] for g in free if str(g["SUID"]) == artefact.signature]
        by_name = [suid for suid, name in names.items() if name == artefact.name]
        if names:
            found = [suid for suid in by_name if suid in alike or not nodes]
        else:
            sure = len(alike) == 1 and artefact.content != TWIN
            found = alike if sure else [suid for suid in by_suid if suid in alike]
        if found and all(is_blank(rows.get(max(found), {}).get(title)) for title in theirs):
            ours[max(found)] = artefact
        elif found or by_name or by_suid or (alike and not names):
            changed.append(artefact)
    return ours, changed


def _names(source: OpenNetwork, groups: list[dict[str, Any]]) -> dict[int, str]:
    """Empty where Cytoscape will not tell."""
    names = {}
    for suid in (group["SUID"] for group in groups):
        try:
            arguments = {"network": source.reference, "node": f"SUID:{suid}"}
            names[suid] = source.rest.command("group", "get", expect="name", **arguments)["name"]
        except RequestRefusedError as error:
            if error.status != 200:
                return {}
            names[suid] = ""  # a quote in the name broke the reply, so it is not ours
    return names
