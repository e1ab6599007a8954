"""A stored run as the panel shows it."""

from dataclasses import dataclass
from typing import Any, Self

from cyplugin.core.result import Cluster
from cyplugin.core.statistics import cluster_row, filled_statistics
from cyplugin.core.text import describe_result
from cyplugin.export.methods_text import citations, methods_paragraph
from cyplugin.figures.partners import network_of, partner_counts
from cyplugin.service.state import OpenRun
from cyplugin.workflow.runs import Run, RunInfo


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    type: str
    description: str
    brief: bool


@dataclass(frozen=True)
class RunView:
    info: RunInfo
    stamp: str  # changes with the run and its network
    summary: list[str]
    changes: list[str]  # since the run was made
    methods: str
    citations: list[str]
    clusters: list[Cluster]  # members are node SUIDs
    statistics: list[Column]
    values: list[dict[str, Any]]  # of the statistics, for each cluster
    titles: dict[str, str]
    colours: dict[str, str]
    binding: dict[str, list[int]]  # for a unit, how many members bind each partner
    identifiers: dict[str, str]  # by SUID, a node's name where its label is another
    unclustered: list[str]
    with_counterparts: list[str]  # clusters that can be opened beside other species

    @classmethod
    def of(cls, opened: OpenRun) -> Self:
        run, network = opened.run, network_of(opened.run)
        rows = [cluster_row(cluster) for cluster in run.clusters]
        columns = [each for each in filled_statistics(rows) if each.key != "members"]
        names = network.aliases.get("name", network.labels)
        proteins = list(zip(network.nodes, network.labels, names, strict=True))
        return cls(
            info=run.info,
            stamp=run.stamp,
            summary=describe_result(run),
            changes=list(dict.fromkeys([*run.caveats, *run.messages])),
            methods=methods_paragraph(run),
            citations=citations(run),
            clusters=run.clusters,
            statistics=[Column(c.key, c.label, c.type, c.description, c.brief) for c in columns],
            values=[{column.key: row[column.key] for column in columns} for row in rows],
            titles={cluster.name: cluster.title for cluster in run.clusters},
            colours=opened.membership.colours,
            binding={
                cluster.name: [counts[partner] for partner in cluster.partners]
                for cluster in run.clusters
                if cluster.partners and (counts := partner_counts(network, cluster))
            },
            identifiers={
                str(node): name for node, label, name in proteins if name and name != label
            },
            unclustered=[label for node, label, _ in proteins if node not in opened.membership.of],
            with_counterparts=_with_counterparts(run),
        )


def _with_counterparts(run: Run) -> list[str]:
    parts = (part for each in run.complex_clusters for part in (each.source, *each.counterparts))
    return [part.cluster for part in parts if part.species == run.species and part.cluster]
