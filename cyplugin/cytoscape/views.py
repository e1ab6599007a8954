"""A network's view: where its nodes are, what it is zoomed to, and its annotations."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from cyplugin.cytoscape.client import CyRest, RequestRefusedError

Place = tuple[float, float]
AXES = ("NODE_X_LOCATION", "NODE_Y_LOCATION")
MARGIN = 50.0  # around a node's centre, so that all of it is in sight
CLOSEST_ZOOM = 2.0
MOST_EDGE_LOOKS = 10_000  # that are worth reading, at 3 kB each


@dataclass(frozen=True)
class View:
    rest: CyRest
    path: str
    suid: int

    @property
    def reference(self) -> str:
        return f"SUID:{self.suid}"

    def style(self) -> str:
        return self.rest.get(f"{self.path}/currentStyle")["title"]

    def looks(self, kind: Literal["nodes", "edges"], **query: str) -> dict[int, dict[str, Any]]:
        """Visual properties by SUID."""
        return {
            each["SUID"]: _by_property(each["view"])
            for each in self.rest.get(f"{self.path}/{kind}", **query)
        }

    def bypassed(self, edges: Collection[int]) -> set[int]:
        """Those with a look of their own. Of edges that look alike, one answers for all."""
        alike: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for edge, look in self.looks("edges").items():
            for name, value in look.items() if edge in edges else ():
                alike[name, str(value)].add(edge)
        found = set()
        for (name, _), group in alike.items():
            with suppress(RequestRefusedError):  # as it is where there is no bypass
                self.rest.get(f"{self.path}/edges/{min(group)}/{name}/bypass")
                found |= group
        return found

    def canvas(self) -> dict[str, Any]:
        return _by_property(self.rest.get(f"{self.path}/network"))

    def places(self) -> dict[int, Place]:
        x, y = (self.looks("nodes", visualProperty=axis) for axis in AXES)
        return {node: (x[node][AXES[0]], y[node][AXES[1]]) for node in x}

    def move(self, places: Mapping[Any, Sequence[float]]) -> None:
        body = [
            {"SUID": node, "view": _as_properties(dict(zip(AXES, place, strict=True)))}
            for node, place in places.items()
        ]
        self.rest.put(f"{self.path}/nodes", body)

    def frame(self, box: Sequence[float]) -> None:
        """Zoom to a left, top, right and bottom. Cytoscape's own fit fails while it draws."""
        left, top, right, bottom = map(float, box)
        canvas = self.canvas()
        zoom = min(
            canvas["NETWORK_WIDTH"] / max(right - left, 1),
            canvas["NETWORK_HEIGHT"] / max(bottom - top, 1),
            CLOSEST_ZOOM,
        )
        wanted = {
            "NETWORK_CENTER_X_LOCATION": (left + right) / 2,
            "NETWORK_CENTER_Y_LOCATION": (top + bottom) / 2,
            "NETWORK_SCALE_FACTOR": zoom,
        }
        self.rest.put(f"{self.path}/network", _as_properties(wanted))

    def frame_places(self, places: Iterable[Sequence[float]]) -> None:
        if box := box_around(places):
            self.frame(box)

    def annotations(self) -> list[dict[str, str]]:
        return list(self.rest.command("annotation", "list", view=self.reference))


def box_around(places: Iterable[Sequence[float]]) -> tuple[float, float, float, float] | None:
    if not (places := list(places)):
        return None
    x, y = zip(*places, strict=True)
    return min(x) - MARGIN, min(y) - MARGIN, max(x) + MARGIN, max(y) + MARGIN


def _by_property(entries: list[dict[str, Any]]) -> dict[str, Any]:
    return {entry["visualProperty"]: entry["value"] for entry in entries}


def _as_properties(values: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [{"visualProperty": name, "value": value} for name, value in values.items()]
