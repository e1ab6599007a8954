"""A network's view: positions, the applied style, and the part of the plane that is in sight."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from typing import Any

from cyplugin.mock.model.annotations import ANNOTATIONS_COLUMN, Annotation, pack, unpack
from cyplugin.mock.model.groups import Group
from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.styles import Style

Position = tuple[float, float]
_AXES = ("NODE_X_LOCATION", "NODE_Y_LOCATION")
_FIT_MARGIN = 0.95
_RENDER_SECONDS = 0.25


class View:
    def __init__(self, network: Network, style: Style) -> None:
        self.suid = network.suids.one()
        self.network = network
        self.style = style
        self.positions: dict[int, Position] = {}
        self.bypasses: dict[tuple[int, str], Any] = {}
        self.unlocked: dict[tuple[int, str], Any] = {}  # lost when a style is next applied
        self.window = {
            "NETWORK_WIDTH": 1000.0,
            "NETWORK_HEIGHT": 750.0,
            "NETWORK_CENTER_X_LOCATION": 0.0,
            "NETWORK_CENTER_Y_LOCATION": 0.0,
            "NETWORK_SCALE_FACTOR": 1.0,
        }
        self.annotations: list[Annotation] = []
        self.busy = False  # whether the renderer is at work during this request
        self._rendered_at = -math.inf
        table = network.tables["network"]
        if not table.find(ANNOTATIONS_COLUMN):
            table.create(ANNOTATIONS_COLUMN, "String", is_list=True, local=True).default = []

    def apply(self, style: Style) -> None:
        self.style = style
        self.unlocked.clear()
        self.start_rendering()

    def start_rendering(self) -> None:
        self._rendered_at = time.monotonic() + _RENDER_SECONDS

    def begin_request(self, busy: bool) -> None:
        """The renderer's work overlaps one request, if that follows the change at once."""
        self.busy = busy or time.monotonic() < self._rendered_at
        self._rendered_at = -math.inf

    def store_annotations(self) -> None:
        """Annotations reach their column only when the session is saved."""
        table = self.network.tables["network"]
        if column := table.find(ANNOTATIONS_COLUMN):
            table.set(column, self.network.suid, list(map(pack, self.annotations)))

    def load_annotations(self) -> None:
        column = self.network.tables["network"].find(ANNOTATIONS_COLUMN)
        entries = column.cells.get(self.network.suid, ()) if column else ()
        self.annotations = [unpack(entry) for entry in entries if entry]

    def reported(self, kind: str, suid: int, name: str) -> Any:
        """As `value`, but a busy renderer has set the style's defaults and not yet its mappings."""
        if self.busy and name in self.style.mappings and (suid, name) not in self.bypasses:
            return self.style.defaults[name]
        return self.value(kind, suid, name)

    def value(self, kind: str, suid: int, name: str) -> Any:
        """What one node, edge or the network shows for a visual property."""
        for overrides in (self.bypasses, self.unlocked):
            if (suid, name) in overrides:
                return overrides[suid, name]
        if name in _AXES:
            return self._unlocked_position(suid)[_AXES.index(name)]
        if name in self.window:
            return self.window[name]
        table = self.network.tables[kind]
        if name in ("NODE_SELECTED", "EDGE_SELECTED"):
            return table["selected"].cells.get(suid, False)
        if name in ("NODE_WIDTH", "NODE_HEIGHT") and self.style.dependencies["nodeSizeLocked"]:
            return self.value(kind, suid, "NODE_SIZE")
        synced = self.style.dependencies["nodeCustomGraphicsSizeSync"]
        if synced and name.startswith("NODE_CUSTOMGRAPHICS_SIZE"):
            return self.value(kind, suid, "NODE_SIZE")
        mapping = self.style.mappings.get(name)
        if mapping and (column := table.find(mapping.column)) and suid in column.cells:
            mapped = mapping.value(column, column.cells[suid])
            if mapped is not None:
                return mapped
        return self.style.defaults[name]

    def set(self, suid: int, name: str, value: Any, bypass: bool) -> None:
        if bypass:
            self.bypasses[suid, name] = value
        elif name in _AXES:
            x, y = self._unlocked_position(suid)
            self._move(suid, (value, y) if name == _AXES[0] else (x, value))
            self.start_rendering()
        elif name in self.window:
            self.window[name] = value
        else:
            self.unlocked[suid, name] = value

    def position(self, node: int) -> Position:
        return self.value("node", node, _AXES[0]), self.value("node", node, _AXES[1])

    def box_of(self, node: int) -> Group | None:
        """The expanded group that this node is drawn as a box around, if any."""
        group = self.network.groups.get(node)
        return group if group and not group.collapsed else None

    def _unlocked_position(self, node: int) -> Position:
        group = self.box_of(node)
        return self.middle(group.nodes) if group else self.positions.get(node, (0.0, 0.0))

    def _move(self, node: int, position: Position) -> None:
        group = self.box_of(node)
        if group is None:
            self.positions[node] = position
            return
        old = self.middle(group.nodes)
        for member in group.nodes:
            x, y = self._unlocked_position(member)
            self._move(member, (x + position[0] - old[0], y + position[1] - old[1]))

    def bounds(self, nodes: Iterable[int]) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of these nodes' outlines."""
        xs, ys = [], []
        for node in nodes:
            x, y = self.position(node)
            width, height = (self.value("node", node, n) for n in ("NODE_WIDTH", "NODE_HEIGHT"))
            xs += [x - width / 2, x + width / 2]
            ys += [y - height / 2, y + height / 2]
        return (min(xs), min(ys), max(xs), max(ys)) if xs else (0.0, 0.0, 0.0, 0.0)

    def middle(self, nodes: Iterable[int]) -> Position:
        left, top, right, bottom = self.bounds(nodes)
        return (left + right) / 2, (top + bottom) / 2

    def fit_unless_busy(self, nodes: Iterable[int]) -> None:
        if not self.busy:
            self.fit(nodes)

    def fit(self, nodes: Iterable[int]) -> None:
        left, top, right, bottom = self.bounds(nodes)
        if right > left and bottom > top:
            window = self.window
            window["NETWORK_CENTER_X_LOCATION"] = (left + right) / 2
            window["NETWORK_CENTER_Y_LOCATION"] = (top + bottom) / 2
            window["NETWORK_SCALE_FACTOR"] = _FIT_MARGIN * min(
                window["NETWORK_WIDTH"] / (right - left), window["NETWORK_HEIGHT"] / (bottom - top)
            )
