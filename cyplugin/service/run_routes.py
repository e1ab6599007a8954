"""Routes about the runs that are stored in a network."""

from copy import copy
from typing import Any

from flask import Response
from pydantic import Field

from cyplugin.analysis.comparison import Comparison
from cyplugin.core.errors import InputError
from cyplugin.core.options import Extras, RunName
from cyplugin.core.parameters import File, Parameters
from cyplugin.core.progress import Progress
from cyplugin.core.text import counted
from cyplugin.cytoscape.records import find_record
from cyplugin.export.options import Format, MapOptions
from cyplugin.export.results import render
from cyplugin.figures.fill import fill_by
from cyplugin.figures.maps import cluster_picture
from cyplugin.figures.svg import svg
from cyplugin.methods.catalogue import METHODS
from cyplugin.service.bodies import with_paths
from cyplugin.service.exporting import SENT_TYPES, Delivery, attachment, deliver, file_stem
from cyplugin.service.job_routes import outcome_of
from cyplugin.service.jobs import Outcome, Task
from cyplugin.service.routing import Done, route
from cyplugin.service.run_view import RunView
from cyplugin.service.state import check_not_replaced, service
from cyplugin.workflow import assessment
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.revising import Revision
from cyplugin.workflow.runs import RunInfo

RUNS = "/networks/<int:network>/runs"
RUN = RUNS + "/<run>"
ADDITIONS = {
    "layout": "Drawing the map",
    "subnetworks": "Opening a subnetwork",
    "overview": "Opening the overview",
    "side_by_side": "Opening the species side by side",
    "groups": "Making groups",
    "style": "Styling",
    **dict.fromkeys(("predicted_edges", "background_edges"), "Adding edges"),
    **dict.fromkeys(("support", "measure", "measurements"), "Measuring"),
}


def _as_in_naming(name: str) -> Any:
    return copy(Naming.model_fields[name])


class Seen(Parameters):
    stamp: str | None = Field(
        None, description="The run's stamp. If it has changed since, the request is refused."
    )


class Addition(Revision, Extras):
    style: bool = Field(False, description="Apply the run's style again.")
    show: bool = Field(False, description="Switch Cytoscape to the network that this opens.")


class NewRun(Parameters):
    name: RunName | None = Field(None, description="Store the new run under this name.")
    replace: bool = Field(True, description="If false, a name that is in use gets a number.")


class Import(NewRun):
    file: str = Field(
        title="File of clusters",
        description="An export of cyplugin's, or the output of ClusterONE, MCL, MCODE and others.",
        json_schema_extra={"format": "upload"},
    )
    id_map: File = _as_in_naming("id_map")
    id_column: str | None = _as_in_naming("id_column")
    set_columns: tuple[str | int, ...] | None = _as_in_naming("set_columns")


class Repeat(NewRun):
    parameters: dict[str, Any] = Field({}, description="Parameters to change.")


class Export(Parameters):
    format: Format


class Saving(Export, MapOptions, Delivery):
    pass


class Other(Parameters):
    other: str = Field(description="Another run of the same network.")


class Picture(Seen):
    labels: bool = False
    color_by: str | None = Field(None, description="Fill the proteins by this numeric column.")


@route("GET", RUNS)
def runs(network: int) -> list[RunInfo]:
    """A network's runs, oldest first."""
    return service().cytoscape.runs(network)


@route("POST", RUNS, 201)
def import_run(network: int, body: Import) -> Task:
    """Store an uploaded file of clusters as a run."""
    state, options = service(), dict(with_paths(body))
    path = state.uploads.path(options.pop("file"))
    return Task(
        "Importing clusters",
        lambda progress: outcome_of(
            state.reporting_to(progress).push(path, network=network, **options)
        ),
    )


@route("GET", RUN)
def open_run(network: int, run: str) -> RunView:
    """A run with all its clusters, rebuilt from the network's columns."""
    return RunView.of(service().open_run(network, run))


@route("DELETE", RUN)
def remove_run(network: int, run: str) -> Task:
    """Take away all that a run made."""
    state = service()

    def work(progress: Progress) -> Outcome:
        kept = state.reporting_to(progress).remove(run, network=network)
        return Outcome([f"Removed the run {run!r}.", *kept])

    return Task(f"Removing {run}", work)


@route("POST", RUN + "/repeat", 202)
def repeat(network: int, run: str, body: Repeat) -> Task:
    """Run again with the stored parameters, as a job."""
    state = service()
    with state.cytoscape.using(network) as source:
        method = METHODS.get(find_record(source, run).document["method"])
    if unknown := body.parameters.keys() - (method.parameters.model_fields if method else ()):
        raise InputError(f"The run {run!r} has no parameter {min(unknown)!r}.")

    def work(progress: Progress) -> Outcome:
        placing: dict[str, Any] = {
            "network": network,
            "new_name": body.name,
            "replace": body.replace,
        }
        return outcome_of(state.reporting_to(progress).repeat(run, **placing, **body.parameters))

    return Task(f"Repeating {run}", work)


@route("POST", RUN + "/extras")
def add(network: int, run: str, body: Addition, query: Seen) -> Task:
    """Add a map, networks, groups, names, measurements or support to a run."""
    state, wanted = service(), dict(with_paths(body))
    seen = state.run_as_seen(network, run, query.stamp).run.info if query.stamp else None

    def work(progress: Progress) -> Outcome:
        cytoscape = state.reporting_to(progress)
        with cytoscape.using(network):
            check_not_replaced(cytoscape, seen)
            return Outcome(cytoscape.add(run, network=network, **wanted).messages)

    asked = (title for name, title in ADDITIONS.items() if name in body.changed())
    return Task(f"{next(asked, 'Naming')}: {run}", work)


@route("GET", RUN + "/comparison")
def compare(network: int, run: str, query: Other) -> Comparison:
    """Match two runs' clusters, with what changed first."""
    return assessment.compare(
        *(service().open_run(network, name).run for name in (run, query.other))
    )


@route("GET", RUN + "/export", sends=SENT_TYPES)
def export(network: int, run: str, query: Export) -> Response:
    """Download a run as a table, a CX2 network, a report or a map."""
    found = service().cytoscape.load(run, network=network)
    stem = file_stem(found.info.network_name, found.name)
    return attachment(render(found, query.format), stem, query.format)


@route("POST", RUN + "/export")
def save(network: int, run: str, body: Saving, query: Seen) -> Task:
    """Export a run, under a new name in the service's download folder or as a file to fetch."""
    state = service()
    seen = state.run_as_seen(network, run, query.stamp).run.info if query.stamp else None

    def work(progress: Progress) -> Outcome:
        cytoscape = state.reporting_to(progress.part(0.0, 0.4))
        with cytoscape.using(network):
            check_not_replaced(cytoscape, seen)
            found = cytoscape.load(run, network=network)
        progress.report(0.4, "Writing the file")
        content = render(found, body.format, MapOptions.check(body.values_of(MapOptions)))
        progress.check()
        stem = file_stem(found.info.network_name, found.name)
        return deliver(state, content, stem, body.format, body)

    return Task(f"Exporting {run}", work)


@route("POST", RUN + "/clusters/<cluster>/selection")
def select(network: int, run: str, cluster: str, query: Seen) -> Done:
    """Select a cluster in Cytoscape, and bring it into view."""
    state = service()
    with state.cytoscape.using(network):
        members = state.open_run(network, run, query.stamp).run.cluster(cluster).members
        selected = state.cytoscape.select(members, network=network)
    return Done([f"Selected {counted(selected, 'protein')}."])


@route("GET", RUN + "/clusters/<cluster>/picture", sends=("image/svg+xml",))
def picture(network: int, run: str, cluster: str, query: Picture) -> Response:
    """A picture of a cluster."""
    state = service()
    opened = state.run_as_seen(network, run, query.stamp)
    found = opened.run
    fill = fill_by(found, query.color_by)
    drawn = cluster_picture(
        found, found.cluster(cluster), fill, opened.membership, labelled=query.labels
    )
    caching = "private, max-age=60" if query.stamp else "no-store"
    return Response(svg(drawn), mimetype="image/svg+xml", headers={"Cache-Control": caching})
