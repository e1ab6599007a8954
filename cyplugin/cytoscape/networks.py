"""The networks that are open in Cytoscape, each pinned by its SUID."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

from cyplugin.core.errors import CypluginError, CytoscapeError, InputError, NotFoundError
from cyplugin.core.progress import SILENT, Progress
from cyplugin.cytoscape.client import CyRest, RequestRefusedError

Table = Literal["node", "edge", "network"]
TABLES: tuple[Table, ...] = ("node", "edge", "network")
NetworkChoice = int | str | None
Place = tuple[float, float]
ROWS_PER_REQUEST = 20_000
AXES = ("NODE_X_LOCATION", "NODE_Y_LOCATION")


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

    def count(self, kind: Literal["nodes", "edges", "views"]) -> int:
        return self.rest.get(f"{self.path}/{kind}/count")["count"]

    def columns(self, table: Table) -> dict[str, str]:
        """Each column's type: String, Integer, Long, Double, Boolean or List."""
        return {c["name"]: c["type"] for c in self.rest.get(f"{self.table_path(table)}/columns")}

    def rows(self, table: Table) -> dict[int, dict[str, Any]]:
        """Rows by SUID. Some may belong to nothing that is in the network."""
        return {row["SUID"]: row for row in self.rest.get(f"{self.table_path(table)}/rows")}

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

    def selection(self) -> list[int]:
        return self.rest.get(f"{self.path}/nodes/selected")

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

    def views(self) -> list[int]:
        return self.rest.get(f"{self.path}/views") if self.count("views") else []

    def places(self, view: int) -> dict[int, Place]:
        path = f"{self.path}/views/{view}/nodes"
        x, y = (
            {
                node["SUID"]: node["view"][0]["value"]
                for node in self.rest.get(path, visualProperty=axis)
            }
            for axis in AXES
        )
        return {node: (x[node], y[node]) for node in x}

    def move(self, view: int, places: Mapping[Any, Sequence[float]]) -> None:
        body = [
            {
                "SUID": node,
                "view": [
                    {"visualProperty": axis, "value": value}
                    for axis, value in zip(AXES, place, strict=True)
                ],
            }
            for node, place in places.items()
        ]
        self.rest.put(f"{self.path}/views/{view}/nodes", body)

    def fit(self) -> None:
        self.rest.get(f"apply/fit/{self.suid}")

    def make_current(self) -> None:
        self.rest.put("networks/currentNetwork", {"networkSUID": self.suid})

    def show(self, nodes: Iterable[Any]) -> int:
        """Select the nodes that still exist and bring them into view; returns how many."""
        present = sorted(set(nodes) & set(self.elements("nodes")))
        self.make_current()
        self.rest.put(f"{self.path}/nodes/selected", present)
        for view in self.views()[:1] if present else ():
            self.rest.command("view", "fit selected", view=f"SUID:{view}")
        return len(present)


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
    except BaseException:
        with suppress(CypluginError):
            rest.version(seconds=1.0)
            restore()
        raise
