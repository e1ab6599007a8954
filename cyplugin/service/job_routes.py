"""Routes that take files, and that start, watch and cancel jobs."""

from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, Literal, Self

import orjson
from flask import Response, request, send_file
from pydantic import Field, StrictInt, model_validator

from cyplugin.core.cross_species_parameters import AlignmentParameters
from cyplugin.core.document import from_document
from cyplugin.core.errors import InputError, NotFoundError
from cyplugin.core.network import Network
from cyplugin.core.options import Extras, RunName
from cyplugin.core.parameters import Parameters
from cyplugin.core.progress import Progress
from cyplugin.core.text import counted, describe_result
from cyplugin.cytoscape.networks import NetworkChoice, find_network
from cyplugin.export.results import render
from cyplugin.formats.networks import read_network
from cyplugin.formats.orthologs import write_orthologs
from cyplugin.methods.catalogue import MethodName, check_parameters
from cyplugin.service.jobs import Job, Outcome, Status
from cyplugin.service.network_routes import Scope
from cyplugin.service.routing import MEDIA_TYPES, route
from cyplugin.service.state import Service, service
from cyplugin.workflow import detection
from cyplugin.workflow.headless import detect_file
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.runs import Run, RunInfo


class Source(Parameters):
    network: StrictInt | str | None = Field(None, description="An open network's SUID or name.")
    file: str | None = Field(None, description="Or the id of an uploaded network file.")

    @model_validator(mode="after")
    def _only_one(self) -> Self:
        if self.network is not None and self.file is not None:
            raise ValueError("Give a network or a file, not both")
        return self

    def resolve(self, state: Service) -> int | Path:
        """Pinned now, so that a later change of the current network does not move the job."""
        return pin(state, self.network) if self.file is None else state.uploads.path(self.file)


class NamingFiles(Parameters):
    known: str | None = Field(None, description="The id of an uploaded file of known complexes.")
    annotations: str | None = Field(None, description="The id of a GMT, GAF or GO slim file.")
    ontology: str | None = Field(None, description="The id of the GAF file's OBO file.")
    fdr: float = Field(Naming.fdr, gt=0, le=1)
    id_column: str | None = None

    def naming(self, state: Service) -> Naming:
        files = (state.uploads.optional(id) for id in (self.known, self.annotations, self.ontology))
        known, annotations, ontology = files
        return Naming(known, annotations, ontology, self.fdr, self.id_column)


class JobRequest(NamingFiles, Scope, Source):
    method: MethodName
    parameters: dict[str, Any] = Field({}, description="As GET /methods describes them.")
    name: RunName | None = None
    grow: bool = Field(False, description="Grow one complex from the selected nodes.")
    push: Extras = Field(default_factory=lambda: Extras.check({}))
    species: str | None = None
    others: dict[str, Source] = Field({}, description="Other species' networks, by species.")
    orthologs: str | None = Field(None, description="The id of an uploaded ortholog file.")


class AlignmentRequest(Parameters):
    networks: dict[str, Source] = Field(min_length=2, description="By species.")
    scores: list[str] = Field(min_length=1, description="Ids of uploaded sequence score files.")
    parameters: AlignmentParameters = Field(default_factory=lambda: AlignmentParameters.check({}))


class FileName(Parameters):
    name: str = Field(description="The file's name; its extension helps to tell its format.")


class ResultFormat(Parameters):
    format: Literal["json", "tsv", "txt", "gmt"] = "json"


@dataclass(frozen=True)
class Uploaded:
    id: str


@dataclass(frozen=True)
class JobView:
    id: str
    status: Status
    progress: float
    message: str
    error: str | None
    summary: list[str]
    run: RunInfo | None
    file: str | None

    @classmethod
    def of(cls, job: Job) -> Self:
        status, outcome = job.status, job.outcome or Outcome([])
        error = job.message if status == "failed" else None
        progress = round(job.progress, 3)
        return cls(
            job.id, status, progress, job.message, error, outcome.summary, outcome.run, outcome.file
        )


def pin(state: Service, network: NetworkChoice) -> int:
    state.cytoscape.rest.version()
    return find_network(state.cytoscape.rest, network).suid


def outcome_of(run: Run) -> Outcome:
    return Outcome(run.describe(), render(run, "json"), run.info)


def start_job(body: JobRequest, client: str = "api") -> Job:
    state = service()
    check_parameters(body.method, body.parameters)
    detection.check_cross_species(body.method, body.species, body.others, body.orthologs)
    source, naming = body.resolve(state), body.naming(state)
    across: dict[str, Any] = {
        "species": body.species,
        "others": {species: other.resolve(state) for species, other in body.others.items()},
        "orthologs": state.uploads.optional(body.orthologs),
    }

    def in_cytoscape(network: int, progress: Progress) -> Outcome:
        run = state.reporting_to(progress).run(
            body.method,
            network=network,
            **body.model_dump(include={"name", "grow", *Scope.model_fields}),
            **body.push.model_dump(),
            **vars(naming),
            **across,
            **body.parameters,
        )
        return outcome_of(run)

    def from_file(path: Path, progress: Progress) -> Outcome:
        reading = {"weight": body.weight, "min_weight": body.min_weight}
        across["others"] = {key: _read(state, other) for key, other in across["others"].items()}
        result = detect_file(
            path, body.method, body.parameters, reading, naming, progress, **across
        )
        return Outcome(describe_result(result), render(result, "json"))

    if isinstance(source, int):
        return state.jobs.submit(partial(in_cytoscape, source), client)
    if body.selection or body.grow:
        raise InputError("A file has no selection; that needs a network in Cytoscape.")
    return state.jobs.submit(partial(from_file, source), client)


def _read(state: Service, source: int | Path) -> Network:
    return read_network(source) if isinstance(source, Path) else state.cytoscape.pull(source)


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
def submit(body: JobRequest) -> JobView:
    """Cluster an open network and push the result, or cluster an uploaded file."""
    return JobView.of(start_job(body))


@route("POST", "/alignments", 202)
def submit_alignment(body: AlignmentRequest) -> JobView:
    """Align networks with IsoRankN. The finished job's `file` can serve as `orthologs`."""
    state = service()
    sources = {species: source.resolve(state) for species, source in body.networks.items()}
    scores = [state.uploads.path(file) for file in body.scores]

    def work(progress: Progress) -> Outcome:
        networks = {species: _read(state, source) for species, source in sources.items()}
        orthologs = detection.align(
            networks, scores, **progress.as_keywords(), **body.parameters.model_dump()
        ).orthologs
        file = state.uploads.add("alignment.tsv", BytesIO(write_orthologs(orthologs).encode()))
        found = f"Found {counted(len(orthologs.groups), 'ortholog group')}."
        return Outcome([found, *orthologs.notes], file=file)

    return JobView.of(state.jobs.submit(work))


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
    """Cancel a job. A push that is under way is taken back."""
    found = service().jobs.get(job)
    service().jobs.cancel(found)
    return JobView.of(found)


@route("GET", "/jobs/<job>/result", sends=tuple(dict.fromkeys(MEDIA_TYPES.values())))
def job_result(job: str, query: ResultFormat) -> Response:
    """A finished job's clusters, by protein name."""
    outcome = service().jobs.get(job).outcome
    if not outcome or not outcome.output:
        raise NotFoundError("This job has no clusters to give; see its status.")
    content = outcome.output
    if query.format != "json":
        content = render(from_document(orjson.loads(content), "The job's result"), query.format)
    return Response(content, mimetype=MEDIA_TYPES[query.format])
