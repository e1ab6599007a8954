"""The networks that are open in Cytoscape, each pinned by its SUID."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from cyplugin.core.errors import CytoscapeError, InputError, NotFoundError
from cyplugin.core.progress import SILENT, Progress
from cyplugin.cytoscape.client import CyRest, RequestRefusedError
from cyplugin.cytoscape.views import View

Table = Literal["node", "edge", "network"]
TABLES: tuple[Table, ...] = ("node", "edge", "network")
NetworkChoice = int | str | None
ROWS_PER_REQUEST, CELLS_PER_REQUEST = 20_000, 50_000


@dataclass(frozen=True)
class OpenNetwork:
    rest: CyRest
    suid: int
    name: str

    @property
    def path(self) -> str:
        return f"networks/{self.suid}"

    @property
    def reference(self) -> str:
        """How commands name this network."""
        return f"SUID:{self.suid}"

    def table_path(self, table: Table) -> str:
        return f"{self.path}/tables/default{table}"

    def elements(self, kind: Literal["nodes", "edges"], **query: str) -> list[int]:
        return self.rest.get(f"{self.path}/{kind}", **query)

    def count(self, kind: Literal["nodes", "edges", "views", "groups"]) -> int:
        return self.rest.get(f"{self.path}/{kind}/count")["count"]

    def ends_of(self, edge: int) -> tuple[int, int]:
        data = self.rest.get(f"{self.path}/edges/{edge}")["data"]
        return data["source"], data["target"]

    def columns(self, table: Table) -> dict[str, str]:
        """Each column's type: String, Integer, Long, Double, Boolean or List."""
        return {c["name"]: c["type"] for c in self.rest.get(f"{self.table_path(table)}/columns")}

    def rows(self, table: Table) -> dict[int, dict[str, Any]]:
        """Rows by SUID. Some may belong to nothing that is in the network."""
        return {row["SUID"]: row for row in self.rest.get(f"{self.table_path(table)}/rows")}

    def cells(self) -> dict[str, Any]:
        """The network's own row."""
        return self.rows("network").get(self.suid, {})

    def create_columns(self, table: Table, types: Mapping[str, str]) -> None:
        """Create local columns; a type such as "List of String" makes a list."""
        columns = [
            {"name": name, "type": kind.split()[-1], "list": kind.startswith("List"), "local": True}
            for name, kind in types.items()
        ]
        self.rest.post(f"{self.table_path(table)}/columns", columns)

    def rename_column(self, table: Table, old: str, new: str) -> None:
        self.rest.put(f"{self.table_path(table)}/columns", {"oldName": old, "newName": new})

    def delete_column(self, table: Table, name: str) -> None:
        self.rest.delete(f"{self.table_path(table)}/columns", name)

    def write_rows(
        self, table: Table, rows: Sequence[Mapping[str, Any]], progress: Progress = SILENT
    ) -> None:
        for start in range(0, len(rows), ROWS_PER_REQUEST):
            progress.report(start / len(rows), f"Writing {table} columns")
            data = rows[start : start + ROWS_PER_REQUEST]
            # Local, in case a request that arrives late creates its columns afresh.
            body = {"key": "SUID", "dataKey": "SUID", "data": data}
            self.rest.put(self.table_path(table), body, **{"class": "local"})

    def write_column(
        self, table: Table, name: str, cells: Iterable[tuple[Any, Any]], progress: Progress = SILENT
    ) -> None:
        """Quicker than `write_rows`, and it cannot bring back a column that has been deleted."""
        rows = [{"SUID": suid, "value": cell} for suid, cell in cells]
        for start in range(0, len(rows), CELLS_PER_REQUEST):
            progress.report(start / len(rows), f"Writing {table} columns")
            data = rows[start : start + CELLS_PER_REQUEST]
            self.rest.put(f"{self.table_path(table)}/columns/{name}", data)

    def selection(self) -> list[int]:
        return self.rest.get(f"{self.path}/nodes/selected")

    def select(self, nodes: list[int]) -> None:
        self.rest.put(f"{self.path}/nodes/selected", nodes)

    def protein_rows(self) -> dict[int, dict[str, Any]]:
        """The rows of the nodes that are in the network, and are no group's."""
        groups, rows = self.expanded_groups(), self.rows("node")
        return {node: rows.get(node, {}) for node in self.elements("nodes") if node not in groups}

    def groups(self) -> list[dict[str, Any]]:
        return self.rest.get(f"{self.path}/groups")

    def expanded_groups(self) -> set[int]:
        """The group nodes. A collapsed group hides proteins, so it stops the work."""
        groups = self.groups()
        if any(group["collapsed"] for group in groups):
            raise CytoscapeError(
                f"{self.name!r} has a collapsed group that hides proteins; expand it in Cytoscape "
                "(right-click, Group, Expand Group) and try again."
            )
        return {group["SUID"] for group in groups}

    def views(self) -> list[View]:
        suids = self.rest.get(f"{self.path}/views") if self.count("views") else []
        return [View(self.rest, f"{self.path}/views/{suid}", suid) for suid in sorted(suids)]

    def make_current(self) -> None:
        self.rest.put("networks/currentNetwork", {"networkSUID": self.suid})

    def show(self, nodes: Iterable[Any]) -> int:
        """Select the nodes that still exist and bring them into view; returns how many."""
        present = sorted(set(nodes) & set(self.elements("nodes")))
        self.make_current()
        self.select(present)
        for view in self.views()[:1] if present else ():
            places = view.places()
            view.frame_places(places[node] for node in present if node in places)
        return len(present)


def is_blank(cell: Any) -> bool:
    """A blank comes back from a saved session as empty text, or a list of that."""
    return cell in (None, "", [], [""])


def open_networks(rest: CyRest) -> list[OpenNetwork]:
    found = [OpenNetwork(rest, n["SUID"], n.get("name") or "") for n in rest.get("networks.names")]
    return sorted(found, key=lambda network: (network.name.casefold(), network.suid))


def current_suid(rest: CyRest) -> int | None:
    try:
        return rest.get("networks/currentNetwork")["data"]["networkSUID"]
    except RequestRefusedError as error:
        if error.status == 404:
            return None
        raise


def find_network(rest: CyRest, choice: NetworkChoice) -> OpenNetwork:
    """The current network, or one by SUID or name. Digits are a name first, then a SUID."""
    networks = open_networks(rest)
    if not networks:
        raise NotFoundError("No network is open in Cytoscape; open one and try again.")
    if choice is None:
        current = current_suid(rest)
        matches = networks if len(networks) == 1 else [n for n in networks if n.suid == current]
    elif isinstance(choice, str):
        matches = (
            [n for n in networks if n.name == choice]
            or [n for n in networks if n.name.casefold() == choice.casefold()]
            or [n for n in networks if str(n.suid) == choice]
        )
    else:
        matches = [n for n in networks if n.suid == operator.index(choice)]
    if len(matches) == 1:
        return matches[0]
    listed = ", ".join(f"{n.name!r} (SUID {n.suid})" for n in (matches or networks)[:10])
    if matches:
        raise InputError(f"Several networks are called {choice!r}; give the SUID of one: {listed}.")
    problem = "No network is current" if choice is None else f"No network {choice!r} is open"
    raise NotFoundError(f"{problem} in Cytoscape; choose from: {listed}.")


@contextmanager
def keeping_current(rest: CyRest) -> Iterator[None]:
    """Making or deleting a network changes the current one; put the user's back."""
    suid = current_suid(rest)

    def restore() -> None:
        for network in open_networks(rest):
            if network.suid == suid:
                network.make_current()

    try:
        yield
        restore()
    except BaseException as error:
        rest.tidy_after(error, restore)
        raise
