"""Routes about the runs that are stored in a network."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from flask import Response
from pydantic import Field
from werkzeug.utils import secure_filename

from cyplugin.analysis.comparison import Comparison
from cyplugin.core.options import Extras, Format, RunName
from cyplugin.core.parameters import Parameters
from cyplugin.core.result import Cluster
from cyplugin.core.text import counted, describe_result
from cyplugin.cytoscape.records import find_record
from cyplugin.export.destinations import write_whole
from cyplugin.export.methods_text import citations, methods_paragraph
from cyplugin.export.results import render
from cyplugin.figures.drawings import network_of
from cyplugin.figures.svg import cluster_picture
from cyplugin.service.job_routes import outcome_of
from cyplugin.service.jobs import Task
from cyplugin.service.routing import MEDIA_TYPES, Done, route
from cyplugin.service.state import service
from cyplugin.workflow import assessment
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.runs import Run, RunInfo

RUNS = "/networks/<int:network>/runs"
RUN = RUNS + "/<run>"


class Addition(Naming, Extras):
    style: bool = Field(False, description="Apply the run's style again.")
    show: bool = Field(False, description="Switch Cytoscape to the network that this opens.")


class Import(Parameters):
    file: str = Field(description="The id of an uploaded file of clusters.")
    name: RunName | None = None
    id_column: str | None = None


class Repeat(Parameters):
    name: RunName | None = Field(None, description="Keep the run, and store the new one as this.")


class Export(Parameters):
    format: Format


class Other(Parameters):
    other: str = Field(description="Another run of the same network.")


class Picture(Parameters):
    labels: bool = False
    stamp: str = Field("", description="The run's date, so that browsers may keep the picture.")


@dataclass(frozen=True)
class RunView:
    info: RunInfo
    summary: list[str]
    changes: list[str]
    methods: str
    citations: list[str]
    clusters: list[Cluster]  # members are node SUIDs
    titles: dict[str, str]
    colours: dict[str, str]
    unclustered: list[str]
    with_counterparts: list[str]  # clusters that can be opened beside other species


@route("GET", RUNS)
def runs(network: int) -> list[RunInfo]:
    """A network's runs, oldest first."""
    return service().cytoscape.runs(network)


@route("POST", RUNS, 201)
def import_run(network: int, body: Import) -> RunInfo:
    """Store an uploaded file of clusters as a run."""
    path = service().uploads.path(body.file)
    push = service().cytoscape.push
    return push(path, network=network, name=body.name, id_column=body.id_column).info


@route("GET", RUN)
def open_run(network: int, run: str) -> RunView:
    """A run with all its clusters, rebuilt from the network's columns."""
    opened = service().open_run(network, run)
    found = opened.run
    parts = (
        part for group in found.complex_clusters for part in (group.source, *group.counterparts)
    )
    return RunView(
        info=found.info,
        summary=describe_result(found),
        changes=found.messages,
        methods=methods_paragraph(found),
        citations=citations(found),
        clusters=found.clusters,
        titles={cluster.name: cluster.title for cluster in found.clusters},
        unclustered=[
            label
            for node, label in zip(found.nodes, network_of(found).labels, strict=True)
            if node not in opened.membership.of
        ],
        colours=opened.membership.colours,
        with_counterparts=[p.cluster for p in parts if p.species == found.species and p.cluster],
    )


@route("DELETE", RUN)
def remove_run(network: int, run: str) -> Done:
    """Take away all that a run made."""
    return Done([f"Removed the run {run!r}.", *service().cytoscape.remove(run, network=network)])


@route("POST", RUN + "/repeat", 202)
def repeat(network: int, run: str, body: Repeat) -> Task:
    """Run again with the stored parameters, as a job."""
    state = service()
    with state.cytoscape.using(network) as source:
        find_record(source, run)
    return Task(
        f"Repeating {run}",
        lambda progress: outcome_of(
            state.reporting_to(progress).repeat(run, network=network, new_name=body.name)
        ),
    )


@route("POST", RUN + "/extras")
def add(network: int, run: str, body: Addition) -> Done:
    """Add groups, subnetworks, an overview, a layout or names to a run."""
    state = service()
    wanted: dict[str, Any] = dict(body) | state.uploads.named_in(body)
    return Done(state.cytoscape.add(run, network=network, **wanted).messages)


@route("GET", RUN + "/comparison")
def compare(network: int, run: str, query: Other) -> Comparison:
    """Which clusters two runs share."""
    return assessment.compare(
        *(service().open_run(network, name).run for name in (run, query.other))
    )


@route("GET", RUN + "/export", sends=tuple(dict.fromkeys(MEDIA_TYPES.values())))
def export(network: int, run: str, query: Export) -> Response:
    """Download a run as a table, a CX2 network or a report."""
    found = service().cytoscape.load(run, network=network)
    disposition = f'attachment; filename="{_file_stem(found)}.{query.format}"'
    return Response(
        render(found, query.format),
        mimetype=MEDIA_TYPES[query.format],
        headers={"Content-Disposition": disposition},
    )


@route("POST", RUN + "/export")
def save(network: int, run: str, body: Export) -> Done:
    """Save an export under a new name in the service's download folder.

    Cytoscape's built-in browser cannot be relied on to download.
    """
    found, folder = service().cytoscape.load(run, network=network), service().settings.save_to
    content, stem = render(found, body.format), _file_stem(found)
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.{body.format}" for n in count(1))
    path = next(path for path in paths if not path.exists())
    write_whole(path, content)
    return Done([f"Saved {path}"])


@route("POST", RUN + "/clusters/<cluster>/selection")
def select(network: int, run: str, cluster: str) -> Done:
    """Select a cluster in Cytoscape, and bring it into view."""
    members = service().open_run(network, run).run.cluster(cluster).members
    selected = service().cytoscape.select(members, network=network)
    return Done([f"Selected {counted(selected, 'protein')}."])


@route("GET", RUN + "/clusters/<cluster>/picture", sends=("image/svg+xml",))
def picture(network: int, run: str, cluster: str, query: Picture) -> Response:
    """A picture of a cluster."""
    opened = service().open_run(network, run, recheck=False)
    if opened.run.info.date != query.stamp:
        opened = service().open_run(network, run)
    found = opened.run
    svg = cluster_picture(
        network_of(found), opened.membership, found.cluster(cluster), labelled=query.labels
    )
    caching = "private, max-age=60" if query.stamp else "no-store"
    return Response(svg, mimetype="image/svg+xml", headers={"Cache-Control": caching})


def _file_stem(run: Run) -> str:
    return secure_filename(f"{run.info.network_name[:60]} {run.name}") or "clusters"
