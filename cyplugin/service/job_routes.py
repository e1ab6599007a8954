"""Routes that take files, and that start, watch and cancel jobs."""

from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Literal

import orjson
from flask import Response, request, send_file
from pydantic import Field

from cyplugin.core.document import from_document
from cyplugin.core.errors import InputError, NotFoundError
from cyplugin.core.parameters import Parameters
from cyplugin.core.progress import Progress
from cyplugin.core.reading import Reading
from cyplugin.core.text import counted, describe_result
from cyplugin.cytoscape.networks import find_network
from cyplugin.export.options import MEDIA_TYPES
from cyplugin.export.results import render
from cyplugin.export.tables import ortholog_table
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.service.bodies import JobRequest, NetworkSource
from cyplugin.service.exporting import SENT_TYPES
from cyplugin.service.jobs import JobView, Outcome, Task
from cyplugin.service.routing import route
from cyplugin.service.state import service
from cyplugin.workflow import detection
from cyplugin.workflow.pipeline import analyse
from cyplugin.workflow.runs import Run


class AlignmentRequest(Parameters):
    networks: dict[str, NetworkSource] = Field(min_length=2, description="By species.")
    scores: list[str] = Field(min_length=1, description="Ids of uploaded sequence score files.")
    parameters: AlignmentParameters = Field(default_factory=lambda: AlignmentParameters.check({}))


class FileName(Parameters):
    name: str = Field(description="The file's name; its extension helps to tell its format.")


class ResultFormat(Parameters):
    format: Literal["json", "tsv", "csv", "xlsx", "txt", "gmt"] = "json"


@dataclass(frozen=True)
class Uploaded:
    id: str


def outcome_of(run: Run) -> Outcome:
    return Outcome(run.describe(), render(run, "json"), run.info)


def clustering(body: JobRequest) -> Task:
    state, source, wanted = service(), body.resolve(), body.plain()
    if isinstance(source, Path) and (body.selection or body.grow):
        raise InputError("A file has no selection; that needs a network in Cytoscape.")
    selected = None
    if isinstance(source, int) and (body.selection or body.grow):  # it may change in the queue
        selected = find_network(state.cytoscape.rest, source).selection()

    def work(progress: Progress) -> Outcome:
        cytoscape = state.reporting_to(progress)
        if isinstance(source, int) or body.open:
            return outcome_of(cytoscape.carry_out(wanted, source, selected))
        result, _ = analyse(source, wanted, progress, opener=cytoscape.open_network)
        return Outcome(describe_result(result), render(result, "json"))

    return Task(f"Finding complexes with {body.chosen_method.title}", work)


@route("POST", "/files", 201, file=True)
def upload(query: FileName) -> Uploaded:
    """Upload a file as the request's body, for other requests to name by its id."""
    return Uploaded(service().uploads.add(query.name, request.stream))


@route("GET", "/files/<file>", sends=("application/octet-stream",))
def download(file: str) -> Response:
    """Fetch a file, such as the orthologs that an alignment made."""
    path = service().uploads.path(file)
    return send_file(path, "application/octet-stream", as_attachment=True, conditional=False)


@route("POST", "/jobs", 202)
def submit(body: JobRequest) -> Task:
    """Cluster an open network and push the result, or cluster an uploaded file."""
    return clustering(body)


@route("POST", "/alignments", 202)
def submit_alignment(body: AlignmentRequest) -> Task:
    """Align networks with IsoRankN. The finished job's `file` can serve as `orthologs`."""
    state = service()
    sources = {species: source.resolve() for species, source in body.networks.items()}
    scores = [state.uploads.path(file) for file in body.scores]

    def work(progress: Progress) -> Outcome:
        read = partial(state.cytoscape.open_network, reading=Reading.check({}))
        networks = {species: read(source) for species, source in sources.items()}
        orthologs = detection.align(
            networks, scores, **progress.as_keywords(), **body.parameters.model_dump()
        ).orthologs
        file = state.uploads.add("alignment.tsv", BytesIO(ortholog_table(orthologs).encode()))
        found = f"Found {counted(len(orthologs.groups), 'ortholog group')}."
        return Outcome([found, *orthologs.notes], file=file)

    return Task("Aligning networks", work)


@route("GET", "/jobs")
def jobs() -> list[JobView]:
    """The latest jobs, oldest first."""
    return [JobView.of(job) for job in service().jobs.all() if job.client == "api"]


@route("GET", "/jobs/<job>")
def job_status(job: str) -> JobView:
    """How far a job has come."""
    return JobView.of(service().jobs.get(job))


@route("DELETE", "/jobs/<job>")
def cancel(job: str) -> JobView:
    """Cancel a job. What it wrote is taken back; if it is too late for that, it ends as done."""
    found = service().jobs.get(job)
    service().jobs.cancel(found)
    return JobView.of(found)


@route("GET", "/jobs/<job>/result", sends=SENT_TYPES)
def job_result(job: str, query: ResultFormat) -> Response:
    """A finished job's clusters, by protein name."""
    outcome = service().jobs.get(job).outcome
    if not outcome or not outcome.output:
        raise NotFoundError("This job has no clusters to give; see its status.")
    content = outcome.output
    if query.format != "json":
        content = render(from_document(orjson.loads(content), "The job's result"), query.format)
    return Response(content, mimetype=MEDIA_TYPES[query.format])
