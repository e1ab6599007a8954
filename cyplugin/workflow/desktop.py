"""The round trip with Cytoscape Desktop."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from cyplugin.core.errors import InputError
from cyplugin.core.network import Network
from cyplugin.core.options import (
    CYREST_VARIABLE,
    DEFAULT_CYREST,
    DEFAULT_TIMEOUT,
    Extras,
    check_run_name,
)
from cyplugin.core.orthologs import Orthologs
from cyplugin.core.progress import SILENT, Listener, Progress
from cyplugin.core.reading import AUTO_WEIGHT, Reading
from cyplugin.core.result import IMPORTED, Result
from cyplugin.core.summary import Node
from cyplugin.cytoscape import push, removal, stored
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.extras import Plan
from cyplugin.cytoscape.networks import NetworkChoice, OpenNetwork, find_network, open_networks
from cyplugin.cytoscape.pull import PulledNetwork, Snapshot
from cyplugin.cytoscape.records import find_record, read_records
from cyplugin.methods.catalogue import DEFAULT_METHOD
from cyplugin.workflow.importing import place_on, read_result
from cyplugin.workflow.naming import Naming, name_result
from cyplugin.workflow.pipeline import analyse, open_network
from cyplugin.workflow.request import Request
from cyplugin.workflow.runs import Run, RunInfo

OtherNetwork = int | str | Path | Network  # open in Cytoscape (SUID or name), a file, or at hand


class Cytoscape:
    """A running Cytoscape. `network` is a name or SUID everywhere, by default the current one.

    `url` defaults to the variable CYPLUGIN_CYREST, or else to Cytoscape's usual address.
    `progress` is called with the fraction done and a message, and setting `cancel` stops the
    work. `timeout` is the deadline of each request, in seconds.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        progress: Listener | None = None,
        cancel: Event | None = None,
    ) -> None:
        self.rest = CyRest(url or os.environ.get(CYREST_VARIABLE, DEFAULT_CYREST), timeout)
        self._progress = Progress(progress, cancel)

    @property
    def url(self) -> str:
        return self.rest.url

    def networks(self) -> dict[int, str]:
        """The open networks' names by SUID."""
        self.rest.version()
        return {network.suid: network.name for network in open_networks(self.rest)}

    @contextmanager
    def using(self, network: NetworkChoice, progress: Progress = SILENT) -> Iterator[OpenNetwork]:
        """Pin a network, and keep other cyplugin work out of Cytoscape meanwhile."""
        with self.rest.turn(replace(progress, cancel=self._progress.cancel)):
            yield find_network(self.rest, network)

    def pull(
        self,
        network: NetworkChoice = None,
        *,
        weight: str | None = AUTO_WEIGHT,
        min_weight: float | None = None,
        selection: bool = False,
    ) -> PulledNetwork:
        """Read a network, or its selected nodes. `weight` is a column, "auto" or None."""
        steps = self._progress.part(0.0, 0.1)
        with self.using(network, steps) as source:
            steps.report(0.0, "Reading the network")
            snapshot = Snapshot(source)
        if selection:
            snapshot.keep_selection()
        return snapshot.network(weight, min_weight)

    def run(
        self,
        method: str = DEFAULT_METHOD,
        *,
        network: NetworkChoice = None,
        name: str | None = None,
        weight: str | None = AUTO_WEIGHT,
        min_weight: float | None = None,
        selection: bool = False,
        grow: bool = False,
        species: str | None = None,
        others: Mapping[str, OtherNetwork] | None = None,
        orthologs: Orthologs | str | Path | None = None,
        **options: Any,
    ) -> Run:
        """Pull, detect and push, replacing any run of the same name.

        `options` are the method's parameters, the fields of `Extras` and those of `Naming`.
        `grow` finds the one complex around the selected proteins. With `species`, `others` and
        `orthologs`, every species that is open in Cytoscape gets its run.
        """
        named = {"weight": weight, "min_weight": min_weight, "selection": selection, "grow": grow}
        across = {"species": species, "others": others or {}, "orthologs": orthologs}
        keywords = {"method": method, "name": name, **named, **across, **options}
        return self.carry_out(Request.of_keywords(keywords), network)

    def carry_out(self, request: Request, network: NetworkChoice = None) -> Run:
        """`run`, for a request that is already made."""
        name = request.name or ("grown" if request.grow else request.method)
        with self.using(network) as source:
            push.check_name_is_free(source, name)
            seeds = source.selection() if request.grow else []
            edges = request.model_dump(include={"weight", "min_weight"})
            pulled = self.pull(source.suid, selection=request.selection, **edges)
        if not len(pulled):
            raise InputError(f"The network {source.name!r} is empty; there is nothing to cluster.")
        seeds = [node for node in seeds if node in pulled.index]
        if request.grow and not seeds:
            raise InputError(
                f"No protein is selected in {source.name!r}; select some to grow from."
            )
        result, others = analyse(
            pulled, request, self._progress.part(0.0, 0.7), seeds=seeds, opener=self.open_network
        )
        if not others:
            return self._store(result, pulled, name, request.push, seeds)
        networks = [pulled, *(each.network for each in others.values())]
        suids = [each.suid for each in networks if isinstance(each, PulledNetwork)]
        if len(set(suids)) < len(suids):
            raise InputError("Each species needs a network of its own.")
        return self._store_species(result, others, name, request.push)

    def open_network(self, source: Any, reading: Reading) -> Network:
        """A name or SUID is an open network; anything else is as without Cytoscape."""
        if isinstance(source, int | str):
            return self.pull(source, weight=reading.weight, min_weight=reading.min_weight)
        return open_network(source, reading)

    def push(
        self,
        result: Result | str | Path,
        *,
        network: NetworkChoice = None,
        name: str | None = None,
        id_column: str | None = None,
        **extras: Any,
    ) -> Run:
        """Store a result, or a file of clusters. Those from elsewhere are joined by name."""
        checked = Extras.check(extras)
        if not isinstance(result, Result):
            result = read_result(result)
        name = check_run_name(result.method if name is None else name)
        pulled = result.network
        origin = pulled.suid if isinstance(pulled, PulledNetwork) else None
        with self.using(origin if network is None else network) as source:
            if not isinstance(pulled, PulledNetwork) or source.suid != origin:
                pulled = Snapshot(source).network_like(result.input)
                result = place_on(result, pulled, id_column)
        return self._store(result, pulled, name, checked)

    def runs(self, network: NetworkChoice = None) -> list[RunInfo]:
        with self.using(network) as source:
            return [RunInfo.of(each) for each in read_records(source) if each.state == "complete"]

    def load(self, name: str, *, network: NetworkChoice = None) -> Run:
        """Rebuild a run from its columns."""
        with self.using(network) as source:
            record = find_record(source, name)
            result, changes = stored.rebuild(record)
        return Run.of(result, record, changes)

    def repeat(
        self, name: str, *, network: NetworkChoice = None, new_name: str | None = None
    ) -> Run:
        """Run again with the stored parameters, on the network as it is now."""
        with self.using(network) as source:
            record = find_record(source, name)
            info = RunInfo.of(record)
            if info.method == IMPORTED or info.species:
                raise InputError(
                    f"The run {name!r} came from files, which are not stored with it; "
                    "start it again with them."
                )
            snapshot = Snapshot(source)
        nodes = stored.keyed_nodes(record, snapshot) if info.selection or info.grown else {}
        if info.selection:
            stored.keep_nodes(snapshot, nodes)
        seeds = [nodes[key] for key in record.seeds if key in nodes]
        if info.grown and not seeds:
            raise InputError(f"The proteins that {name!r} was grown from have been deleted.")
        pulled = snapshot.network(info.input.weight_column, info.input.min_weight)
        request = Request.of_keywords(
            {"method": info.method, "grow": info.grown, **info.parameters}
        )
        result, _ = analyse(pulled, request, self._progress.part(0.0, 0.7), seeds=seeds)
        extras = Extras.check(
            {
                "style": any(style.earlier for style in record.made("style")),
                "layout": bool(record.made("layout")),
            }
        )
        return self._store(result, pulled, check_run_name(new_name or info.name), extras, seeds)

    def add(
        self, name: str, *, network: NetworkChoice = None, show: bool = False, **options: Any
    ) -> Run:
        """Give a stored run more: any of `Extras`, or names from the files of `Naming`.

        `show` makes the last network that this opens the current one.
        """
        naming = Naming.check(_take(options, Naming.model_fields))
        extras = Extras.check({"style": False, **options})
        with self.using(network) as source:
            record = find_record(source, name)
            result, _ = stored.rebuild(record)
            named = name_result(result, naming)
            plan, fresh_notes = Plan(source, record.name, named, extras), []
            if named is not result:
                push.rename_clusters(record, named)
                fresh_notes = list(named.notes[-bool(naming.known) - bool(naming.annotations) :])
            added = push.add_extras(record, plan, self._progress)
            if show and added.networks:
                added.networks[-1].make_current()
        return Run.of(named, record, [*fresh_notes, *added.notes] or ["Nothing was added."])

    def select(self, nodes: Iterable[Node], *, network: NetworkChoice = None) -> int:
        """Select these nodes, such as a cluster's members, and bring them into view."""
        with self.using(network) as source:
            return source.show(nodes)

    def remove(self, name: str, *, network: NetworkChoice = None) -> list[str]:
        """Take away all that a run made. Returns notes on anything that was kept for the user."""
        with self.using(network) as source:
            return removal.remove_run(source, check_run_name(name))

    def _store(
        self,
        result: Result,
        network: PulledNetwork,
        name: str,
        extras: Extras,
        seeds: Sequence[Node] = (),
        share: tuple[float, float] = (0.7, 1.0),
    ) -> Run:
        steps = self._progress.part(*share)
        with self.using(network.suid, steps) as source:
            record, added = push.push_run(source, name, network, result, extras, seeds, steps)
        stored_as = f"Stored in {source.name!r} as the run {name!r} (columns {name}::*)."
        return Run.of(result, record, [stored_as, *added.notes])

    def _store_species(
        self, main: Result, results: dict[str, Result], name: str, extras: Extras
    ) -> Run:
        """Files of names and chosen clusters are about the main species; the look is for all."""
        assert isinstance(main.network, PulledNetwork)
        run = self._store(main, main.network, name, extras, share=(0.7, 0.85))
        look = Extras.check(extras.model_dump(include={"style", "layout", "predicted_edges"}))
        for other, result in results.items():
            if isinstance(result.network, PulledNetwork):
                result = self._store(result, result.network, name, look, share=(0.85, 1.0))
                run.messages.extend(result.messages)
            run.others[other] = result
        return run


def _take(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}
