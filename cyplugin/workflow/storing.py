"""From a request to runs that are stored in Cytoscape. Reading a run needs none of this."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cyplugin.core.differences import Difference
from cyplugin.core.errors import CypluginError, CytoscapeError, InputError
from cyplugin.core.options import Extras
from cyplugin.core.progress import Progress
from cyplugin.core.reading import EdgeChoice
from cyplugin.core.result import Result
from cyplugin.core.summary import Node
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.networks import find_network
from cyplugin.cytoscape.opening import columns_of_change, opened
from cyplugin.cytoscape.pull import PulledNetwork, Snapshot
from cyplugin.cytoscape.push import Delivery, push_run
from cyplugin.cytoscape.records import named, read_records
from cyplugin.workflow.importing import place_on, read_result
from cyplugin.workflow.naming import Naming, identify
from cyplugin.workflow.pipeline import Opener, analyse
from cyplugin.workflow.repeating import CONDITIONS, name_of, settings_of
from cyplugin.workflow.request import Request
from cyplugin.workflow.runs import Run

FOUND = 0.6  # the share of the work that comes before storing


@dataclass(frozen=True)
class Runner:
    rest: CyRest
    progress: Progress

    def run_pulled(
        self, request: Request, pulled: PulledNetwork, seeds: Sequence[Node], opener: Opener
    ) -> Run:
        steps = self.progress.part(0.1, FOUND)
        result, others = analyse(pulled, request, steps, seeds=seeds, opener=opener)
        return self._store_species(
            replace(_delivery(request, result, pulled), seeds=list(seeds)), others
        )

    def run_file(self, request: Request, file: Any, opener: Opener) -> Run:
        if request.selection or request.grow:
            raise InputError("A file has no selection; that needs a network in Cytoscape.")
        self.rest.version()
        found, others = analyse(file, request, self.progress.part(0.0, FOUND), opener=opener)
        steps = self.progress.part(FOUND, 1.0)
        steps.report(0.0, "Opening the network")
        with self.rest.turn(steps), opened(self.rest, found) as (pulled, result):
            extras = request.push.model_copy(update={"layout": True})
            delivery = replace(_delivery(request, result, pulled), extras=extras)
            return _as_opened(self._store_species(delivery, others))

    def show_difference(self, difference: Difference, extras: Extras) -> Run:
        columns = columns_of_change(difference)
        settings = {CONDITIONS: [difference.first.summary.name, difference.second.summary.name]}
        with (
            self.rest.turn(self.progress),
            opened(self.rest, difference.result, *columns) as (pulled, result),
        ):
            pairs = zip(difference.changes, result.clusters, strict=True)
            changes = [replace(change, cluster=cluster) for change, cluster in pairs]
            moved = replace(difference, result=result, changes=changes)
            delivery = Delivery(result, pulled, "diff", True, extras, settings, difference=moved)
            return _as_opened(self.store(delivery, self.progress))

    def store(self, delivery: Delivery, steps: Progress) -> Run:
        with self.rest.turn(steps):
            source = find_network(self.rest, delivery.network.suid)
            record, added = push_run(source, delivery, steps)
        name = record.name
        stored_as = f"Stored in {source.name!r} as the run {name!r} (columns {name}::*)."
        return Run.of(delivery.result, record, [stored_as, *added.notes])

    def _store_species(self, main: Delivery, results: dict[str, Result]) -> Run:
        """Files of names and chosen clusters are about the main species; the look is for all."""
        if not results:
            return self.store(main, self.progress.part(FOUND, 1.0))
        steps = self.progress.part(FOUND, 0.8)
        look = Extras.check(main.extras.model_dump(include={"style", "layout", "predicted_edges"}))
        with self.rest.turn(steps):
            earlier = named(read_records(find_network(self.rest, main.network.suid)), main.name)
            family = (main.replace and earlier and earlier.family) or uuid.uuid4().hex
            run = self.store(replace(main, family=family), steps)
            for species, result in results.items():
                if isinstance(network := result.network, PulledNetwork):
                    delivery = Delivery(result, network, run.name, False, look, family=family)
                    result = self._store_counterpart(delivery, run)
                    run.messages.extend(result.messages)
                run.others[species] = result
        return run

    def _store_counterpart(self, delivery: Delivery, main: Run) -> Run:
        """It replaces only the counterpart of the run that `main` replaced, and heeds no cancel."""
        outcome = f"The run is stored in {main.info.network_name!r}, but not for every species."
        try:
            for record in read_records(find_network(self.rest, delivery.network.suid)):
                if record.family == delivery.family:
                    delivery = replace(delivery, name=record.name, replace=True)
            return self.store(delivery, replace(self.progress.part(0.8, 1.0), cancel=None))
        except CypluginError as error:
            raise CytoscapeError(f"{outcome} {error}") from error
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(outcome)
            raise


def placed(
    clusters: Result | str | Path, snapshot: Snapshot, joining: Naming
) -> tuple[Result, PulledNetwork]:
    """A result, or a file of clusters, joined to a network that is read as theirs was."""
    if not isinstance(clusters, Result):
        proteins = identify(snapshot.network_like(EdgeChoice.check({"where": ()})), joining)
        clusters = read_result(clusters, proteins, set_columns=joining.set_columns)
    pulled = snapshot.network_like(clusters.input.choice())
    return place_on(clusters, identify(pulled, joining), joining.id_column), pulled


def _delivery(request: Request, result: Result, pulled: PulledNetwork) -> Delivery:
    settings = settings_of(request)
    return Delivery(result, pulled, name_of(request), request.replace, request.push, settings)


def _as_opened(run: Run) -> Run:
    run.messages.insert(0, f"Opened the network {run.info.network_name!r}.")
    return run
