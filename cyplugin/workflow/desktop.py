"""The round trip with Cytoscape Desktop."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from cyplugin.core.differences import Difference
from cyplugin.core.errors import CytoscapeError, InputError
from cyplugin.core.keywords import checks_keywords, keywords_of
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.options import (
    CYREST_VARIABLE,
    DEFAULT_CYREST,
    DEFAULT_TIMEOUT,
    Extras,
    check_run_name,
)
from cyplugin.core.orthologs import Orthologs
from cyplugin.core.parameters import Parameters
from cyplugin.core.progress import Listener, Progress
from cyplugin.core.reading import AUTO_WEIGHT, EdgeChoice, Reading
from cyplugin.core.result import Result
from cyplugin.core.summary import Node
from cyplugin.cytoscape import stored
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.columns import USUAL_NODE_COLUMNS
from cyplugin.cytoscape.ends import LARGE
from cyplugin.cytoscape.namespaces import check_columns_are_free, has_stray_columns
from cyplugin.cytoscape.networks import NetworkChoice, OpenNetwork, find_network, open_networks
from cyplugin.cytoscape.pull import NetworkColumns, PulledNetwork, Snapshot
from cyplugin.cytoscape.records import (
    STANDING,
    Record,
    find_record,
    named,
    read_all_records,
    read_records,
)
from cyplugin.methods.catalogue import DEFAULT_METHOD
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.repeating import name_of, request_again
from cyplugin.workflow.request import Request
from cyplugin.workflow.revising import Revision, revise
from cyplugin.workflow.runs import Run, RunInfo

if TYPE_CHECKING:
    from cyplugin.workflow.pipeline import Opener
    from cyplugin.workflow.storing import Runner

OtherNetwork = int | str | Path | Network  # open in Cytoscape (SUID or name), a file, or at hand
Checked = TypeVar("Checked", bound=Parameters)


class Cytoscape:
    """A running Cytoscape. `network` is a name or SUID everywhere, by default the current one.

    `url` defaults to the variable CYPLUGIN_CYREST, or else to Cytoscape's usual address.
    `progress` is called with the fraction done and a message, and setting `cancel` stops the
    work unless a run has been stored. `timeout` is the deadline of each request, and of the wait
    for other cyplugin work, in seconds.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        progress: Listener | None = None,
        cancel: Event | None = None,
    ) -> None:
        self.rest = CyRest(url or os.environ.get(CYREST_VARIABLE, DEFAULT_CYREST), timeout, cancel)
        self._progress = Progress(progress, cancel)

    @property
    def url(self) -> str:
        return self.rest.url

    def networks(self) -> dict[int, str]:
        """The open networks' names by SUID."""
        self.rest.version()
        return {network.suid: network.name for network in open_networks(self.rest)}

    @contextmanager
    def using(
        self, network: NetworkChoice, progress: Progress | None = None
    ) -> Iterator[OpenNetwork]:
        """Pin a network, and keep other cyplugin work out of Cytoscape meanwhile."""
        with self.rest.turn(progress or self._progress):
            yield find_network(self.rest, network)

    def columns(self, network: NetworkChoice = None) -> NetworkColumns:
        """The columns that can weight or filter edges, name proteins or fill nodes."""
        with self.using(network) as source:
            return NetworkColumns.of(source)

    def stamp(self, network: NetworkChoice = None, run: str | None = None) -> str:
        """Text that differs once the network, or a run of it, has changed."""
        with self.using(network) as source:
            if run is None:
                return Snapshot(source).stamp()
            return stored.run_stamp(_stored_run(source, run), Snapshot(source))

    @checks_keywords
    def pull(
        self,
        network: NetworkChoice = None,
        *,
        weight: str | int | None = AUTO_WEIGHT,
        min_weight: float | None = None,
        where: str | Sequence[str] | None = None,
        label_column: str | None = None,
        selection: bool = False,
    ) -> PulledNetwork:
        """Read a network, or its selected nodes. `weight` is a column, "auto" or None."""
        choice = EdgeChoice.check(keywords_of(locals(), "network", "selection"))
        with self.using(network) as source:
            return self._pull(source, choice, source.selection() if selection else None)

    def _pull(
        self, source: OpenNetwork, choice: EdgeChoice, among: Collection[int] | None
    ) -> PulledNetwork:
        self._progress.report(0.0, "Reading the network")
        snapshot = Snapshot(source)
        if among is not None and not (among := snapshot.rows.keys() & among):
            raise InputError(f"No node is selected in {source.name!r}; select some first.")
        return snapshot.network(choice, among)

    def run(
        self,
        method: str = DEFAULT_METHOD,
        *,
        network: NetworkChoice = None,
        file: Any = None,
        name: str | None = None,
        replace: bool = True,
        weight: str | int | None = AUTO_WEIGHT,
        min_weight: float | None = None,
        where: str | Sequence[str] | None = None,
        label_column: str | None = None,
        columns: Sequence[str | int] | None = None,
        sheet: str | int | None = None,
        organism: str | int | None = None,
        header: bool | None = None,
        genetic: bool = False,
        selection: bool = False,
        grow: bool = False,
        background: Any = None,
        background_network: NetworkChoice = None,
        evidence: Any = None,
        species: str | None = None,
        others: Mapping[str, OtherNetwork] = {},
        orthologs: Orthologs | str | Path | None = None,
        known: Any = None,
        annotations: Any = None,
        ontology: str | Path | None = None,
        fdr: float = 0.05,
        references: str | None = None,
        id_map: str | Path | None = None,
        id_column: str | None = None,
        term_background: Any = None,
        map_label: str | None = None,
        set_columns: Sequence[str | int] | None = None,
        measurements: Any = None,
        measure: str | None = None,
        style: bool = True,
        color_by: str | None = None,
        layout: bool = False,
        clusters: int | list[str] | None = None,
        groups: int | list[str] = 0,
        subnetworks: int | list[str] = 0,
        separate: bool = False,
        overview: bool = False,
        predicted_edges: bool = False,
        background_edges: bool = False,
        side_by_side: int | list[str] = 0,
        **parameters: Any,
    ) -> Run:
        """Pull, detect and push, replacing any run of the same name unless `replace` is false.

        `parameters` are the method's. With `file`,
        which is anything that `detect` takes, the result opens as a new network. `grow` finds the
        complexes around the selected proteins. With `species`, `others` and `orthologs`, every
        species that is open in Cytoscape gets its run.
        """
        keywords = keywords_of(locals(), "network", "file")
        request = Request.of_keywords(keywords | {"others": others or {}})
        if file is None:
            return self.carry_out(request, network)
        if network is not None:
            raise InputError("Give a network or a file, not both.")
        return self.carry_out(request, Path(file) if isinstance(file, str) else file)

    def carry_out(
        self, request: Request, network: Any = None, selected: list[int] | None = None
    ) -> Run:
        """`run`, for a request that is already made. What is no name or SUID opens anew.

        `selected` is the selection as it was when a queued request came.
        """
        network = int(network) if isinstance(network, np.integer) else network
        if network is not None and not isinstance(network, str | int):
            return self._runner().run_file(request, network, self._opener())
        with self.using(network) as source:
            if request.replace:
                earlier = named(read_records(source), name := name_of(request))
                check_columns_are_free(source, name, earlier, USUAL_NODE_COLUMNS)
            if source.count("edges") >= LARGE:
                Thread(target=_load_kernels, daemon=True).start()
            if selected is None:
                selected = source.selection() if request.grow or request.selection else []
            edges = EdgeChoice.check(request.values_of(EdgeChoice))
            pulled = self._pull(source, edges, selected if request.selection else None)
        if not len(pulled):
            raise InputError(f"The network {source.name!r} is empty; there is nothing to cluster.")
        seeds = [node for node in selected if request.grow and node in pulled.index]
        if request.grow and not seeds:
            raise InputError(
                f"No protein is selected in {source.name!r}; select some to grow from."
            )
        return self._runner().run_pulled(request, pulled, seeds, self._opener(pulled.suid))

    def open_network(self, source: Any, reading: Reading) -> Network:
        """A name or SUID is an open network; anything else is as without Cytoscape."""
        if isinstance(source, int | str):
            return self.pull(source, **reading.values_of(EdgeChoice))
        from cyplugin.formats.networks import open_network

        return open_network(source, reading)

    @checks_keywords
    def push(
        self,
        result: Result | str | Path,
        *,
        network: NetworkChoice = None,
        name: str | None = None,
        replace: bool = True,
        id_column: str | None = None,
        id_map: str | Path | None = None,
        set_columns: Sequence[str | int] | None = None,
        style: bool = True,
        color_by: str | None = None,
        layout: bool = False,
        clusters: int | list[str] | None = None,
        groups: int | list[str] = 0,
        subnetworks: int | list[str] = 0,
        separate: bool = False,
        overview: bool = False,
        predicted_edges: bool = False,
        background_edges: bool = False,
        side_by_side: int | list[str] = 0,
    ) -> Run:
        """Store a result, or a file of clusters. Those from elsewhere are joined by name."""
        from cyplugin.workflow.storing import Delivery, placed

        extras, joining = _checked(Extras, locals()), _checked(Naming, locals())
        name = None if name is None else check_run_name(name)
        pulled = result.network if isinstance(result, Result) else None
        origin = pulled.suid if isinstance(pulled, PulledNetwork) else None
        with self.using(origin if network is None else network) as source:
            if source.suid != origin:
                result, pulled = placed(result, Snapshot(source), joining)
        assert isinstance(result, Result) and isinstance(pulled, PulledNetwork)
        delivery = Delivery(result, pulled, name or result.method, replace, extras)
        return self._runner().store(delivery, self._progress)

    def diff(
        self,
        first: OtherNetwork,
        second: OtherNetwork,
        method: str = DEFAULT_METHOD,
        *,
        weight: str | int | None = AUTO_WEIGHT,
        min_weight: float | None = None,
        where: str | Sequence[str] | None = None,
        known: Any = None,
        **parameters: Any,
    ) -> Difference:
        """As `cyplugin.diff`, where a name or SUID is an open network. Nothing is stored."""
        from cyplugin.workflow.differences import analyse_conditions

        request = Request.of_keywords(
            keywords_of(locals(), "first", "second", "analyse_conditions")
        )
        return analyse_conditions(first, second, request, self._progress, self._opener())

    def push_difference(
        self, difference: Difference, *, clusters: int | list[str] | None = None
    ) -> Run:
        """Open a map of both conditions, coloured by change, and what changed side by side."""
        extras = Extras.check({"layout": True, "clusters": clusters})
        return self._runner().show_difference(difference, extras)

    def runs(self, network: NetworkChoice = None) -> list[RunInfo]:
        """A network's runs, oldest first."""
        with self.using(network) as source:
            return [RunInfo.of(record) for record in _standing(source)]

    def load(self, name: str, *, network: NetworkChoice = None) -> Run:
        """Rebuild a run from its columns. `caveats` says what no longer holds for the network."""
        with self.using(network) as source:
            record, snapshot = _stored_run(source, name), Snapshot(source)
            result, _, changes = stored.rebuild(record, snapshot)
            return Run.of(result, record, changes, stored.run_stamp(record, snapshot))

    def repeat(
        self,
        name: str,
        *,
        network: NetworkChoice = None,
        new_name: str | None = None,
        replace: bool = True,
        **parameters: Any,
    ) -> Run:
        """Ask again what was asked of a run, but for any `parameters`, on today's network."""
        with self.using(network) as source:
            record = _stored_run(source, name)
            request, notes = request_again(record, parameters)
            snapshot = Snapshot(source)
            nodes = stored.keyed_nodes(record, snapshot) if record.partial or record.seeds else {}
            among = set(nodes.values()) if record.partial else None
            pulled = snapshot.network(stored.reading_of(record), among)
            pulled = stored.with_baits(pulled, record, snapshot)
        seeds: list[Node] = [nodes[key] for key in record.seeds if nodes.get(key) in pulled.index]
        if record.seeds and not seeds:
            raise InputError(f"The proteins that {name!r} was grown from have been deleted.")
        placement = {
            "name": check_run_name(new_name or record.name),
            "replace": replace,
            "push": stored.look_of(record, snapshot),
        }
        request = request.model_copy(update=placement)
        run = self._runner().run_pulled(request, pulled, seeds, self._opener(pulled.suid))
        run.messages.extend(notes)
        return run

    @checks_keywords
    def add(
        self,
        name: str,
        *,
        network: NetworkChoice = None,
        show: bool = False,
        known: Any = None,
        annotations: Any = None,
        ontology: str | Path | None = None,
        fdr: float = 0.05,
        references: str | None = None,
        id_map: str | Path | None = None,
        id_column: str | None = None,
        term_background: Any = None,
        map_label: str | None = None,
        set_columns: Sequence[str | int] | None = None,
        clear_names: bool = False,
        support: bool = False,
        measurements: Any = None,
        measure: str | None = None,
        style: bool = False,
        color_by: str | None = None,
        layout: bool = False,
        clusters: int | list[str] | None = None,
        groups: int | list[str] = 0,
        subnetworks: int | list[str] = 0,
        separate: bool = False,
        overview: bool = False,
        predicted_edges: bool = False,
        background_edges: bool = False,
        side_by_side: int | list[str] = 0,
    ) -> Run:
        """Give a stored run names, support, measurements or extras.

        `show` makes the last network that this opens the current one.
        """
        from cyplugin.cytoscape.additions import add_to_run
        from cyplugin.cytoscape.recovery import recover

        revision, extras = _checked(Revision, locals()), _checked(Extras, locals())
        with self.using(network) as source:
            _, notes = recover(source)
            record, snapshot = find_record(source, name), Snapshot(source)
            if record.state == "removing":
                raise CytoscapeError(f"The run {name!r} is half removed; remove it again.")
            self._progress.report(0.0, "Reading the run")
            before, pulled, changes = stored.rebuild(record, snapshot)
            after = revise(before, revision, bool(changes), self._progress.part(0.1, 0.5))
            steps = self._progress.part(0.5, 1.0)
            added = add_to_run(record, snapshot, pulled, before, after, extras, steps)
            if show and added.networks:
                added.networks[-1].make_current()
        notes += [note for note in after.notes if note not in before.notes]
        notes += ["Cleared the names."] * clear_names + added.notes
        return Run.of(after, record, notes or ["Nothing was added."])

    def select(self, nodes: Iterable[Node], *, network: NetworkChoice = None) -> int:
        """Select these nodes, such as a cluster's members, and bring them into view."""
        with self.using(network) as source:
            return source.show(nodes)

    def remove(self, name: str, *, network: NetworkChoice = None) -> list[str]:
        """Take away all that a run made. Returns notes on anything that was kept for the user."""
        from cyplugin.cytoscape import recovery, removal

        with self.using(network) as source:
            unfinished, notes = recovery.recover(source)
            records = read_records(source)
            if not named(records, check_run_name(name)):
                if named(unfinished, name):
                    return notes  # it was never finished, and what there was of it is gone
                if has_stray_columns(source, name):
                    return notes + removal.delete_stray_columns(source, name)
            return notes + removal.remove_run(find_record(source, name, records))

    def _runner(self) -> "Runner":
        from cyplugin.workflow.storing import Runner

        return Runner(self.rest, self._progress)

    def _opener(self, *taken: int) -> "Opener":
        """Opens each further network quietly, and no open one twice."""
        seen = set(taken)
        quiet = copy(self)
        quiet._progress = Progress(cancel=self._progress.cancel)

        def opener(source: Any, reading: Reading) -> Network:
            network = quiet.open_network(source, reading)
            if isinstance(source, int | str) and isinstance(network, PulledNetwork):
                if network.suid in seen:
                    raise InputError(
                        "Each species, condition or background needs a network of its own."
                    )
                seen.add(network.suid)
            return network

        return opener


def _load_kernels() -> None:
    """This takes half a second, which can pass while Cytoscape writes its replies."""
    from cyplugin.methods.necc import edge_necc

    edge_necc(EdgeTable("ab", np.array([0]), np.array([1])).simplify())


def _standing(source: OpenNetwork) -> list[Record]:
    records, staged = read_all_records(source)
    if any(record and record.state == "replacing" for record in (staged, *records)):
        from cyplugin.cytoscape.recovery import finish_replacing

        records, _ = finish_replacing(source)
    return [record for record in records if record.state in STANDING]


def _stored_run(source: OpenNetwork, name: str) -> Record:
    return find_record(source, name, _standing(source))


def _checked(model: type[Checked], scope: dict[str, Any]) -> Checked:
    return model.check({name: scope[name] for name in model.model_fields if name in scope})
