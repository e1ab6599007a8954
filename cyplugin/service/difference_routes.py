"""Routes that compare two conditions. The job that found a difference holds it."""

from dataclasses import dataclass
from typing import Literal, Self

from flask import Response
from pydantic import Field

from cyplugin.core.differences import MEANINGS, Change, ComplexChange, Difference
from cyplugin.core.errors import NotFoundError
from cyplugin.core.parameters import Parameters
from cyplugin.core.progress import Progress
from cyplugin.export.differences import render_difference
from cyplugin.export.options import DIFFERENCE_FORMATS
from cyplugin.service.bodies import HttpRequest, NetworkSource
from cyplugin.service.exporting import SENT_TYPES, Delivery, attachment, deliver, file_stem
from cyplugin.service.jobs import Outcome, Task
from cyplugin.service.routing import route
from cyplugin.service.state import service
from cyplugin.workflow.differences import analyse_conditions

DIFFERENCE = "/differences/<job>"


class Conditions(HttpRequest):
    first: NetworkSource = Field(title="First condition", description="Such as the control.")
    second: NetworkSource = Field(title="Second condition", description="Such as the treatment.")


class DifferenceExport(Parameters):
    format: Literal[DIFFERENCE_FORMATS]  # type: ignore[valid-type]


class DifferenceSaving(DifferenceExport, Delivery):
    clusters: list[str] | None = Field(
        None, min_length=1, description="The complexes to draw; by default those that changed."
    )


@dataclass(frozen=True)
class ChangeView:
    cluster: str
    name: str
    members: tuple[str, ...]
    change: Change
    q_value: float | None
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    unseen: tuple[str, ...]
    first_edges: int
    second_edges: int

    @classmethod
    def of(cls, change: ComplexChange) -> Self:
        return cls(
            **change.row(),
            unseen=change.unseen,
            first_edges=change.first_edges,
            second_edges=change.second_edges,
        )


@dataclass(frozen=True)
class DifferenceView:
    summary: list[str]
    meanings: dict[Change, str]
    complexes: list[ChangeView]  # those that changed first


def _held_by(job: str) -> Difference:
    outcome = service().jobs.get(job).outcome
    if not outcome or not outcome.difference:
        raise NotFoundError("This job has not compared two conditions; see its status.")
    return outcome.difference


def _stem(difference: Difference) -> str:
    return file_stem(difference.first.summary.name, "to", difference.second.summary.name)


@route("POST", "/differences", 202)
def compare_conditions(body: Conditions) -> Task:
    """Find the complexes that change from one network or file to another."""
    state, wanted = service(), body.plain()
    sides = body.first.resolve(), body.second.resolve()

    def work(progress: Progress) -> Outcome:
        opener = state.reporting_to(progress).open_network
        found = analyse_conditions(*sides, wanted, progress, opener=opener)
        return Outcome(found.describe(), difference=found)

    return Task("Comparing two conditions", work)


@route("GET", DIFFERENCE)
def difference(job: str) -> DifferenceView:
    """Every complex of the two conditions, and how it changed."""
    found = _held_by(job)
    return DifferenceView(found.describe(), MEANINGS, [*map(ChangeView.of, found.changes)])


@route("GET", DIFFERENCE + "/export", sends=SENT_TYPES)
def export_difference(job: str, query: DifferenceExport) -> Response:
    """Download the table, or a picture of the complexes that changed."""
    found = _held_by(job)
    return attachment(render_difference(found, query.format), _stem(found), query.format)


@route("POST", DIFFERENCE + "/export")
def save_difference(job: str, body: DifferenceSaving) -> Task:
    """Export it under a new name in the service's download folder, or as a file to fetch."""
    state, found = service(), _held_by(job)

    def work(progress: Progress) -> Outcome:
        progress.report(0.2, "Writing the file")
        content = render_difference(found, body.format, body.clusters)
        progress.check()
        return deliver(state, content, _stem(found), body.format, body)

    return Task("Exporting the changes", work)


@route("POST", DIFFERENCE + "/network")
def push_difference(job: str) -> Task:
    """Open both conditions as one network in Cytoscape, styled by what changed."""
    state, found = service(), _held_by(job)
    return Task(
        "Showing the changes",
        lambda progress: Outcome(state.reporting_to(progress).push_difference(found).messages),
    )


@route("GET", DIFFERENCE + "/clusters/<cluster>/picture", sends=("image/svg+xml",))
def difference_picture(job: str, cluster: str) -> Response:
    """A picture of one complex in both conditions."""
    return Response(render_difference(_held_by(job), "svg", [cluster]), mimetype="image/svg+xml")
