"""Builds a session from a file. Every object gets a new SUID."""

from collections import defaultdict
from collections.abc import Iterable
from graphlib import TopologicalSorter
from xml.etree.ElementTree import Element

from cyplugin.formats.sessions import CY, SavedNetwork, SavedSession, suid_of
from cyplugin.mock.cys.vizmap import read_style, saved_value
from cyplugin.mock.model import groups
from cyplugin.mock.model.groups import Group
from cyplugin.mock.model.networks import Network, NetworkCollection
from cyplugin.mock.model.session import Session
from cyplugin.mock.model.views import View

_GROUP_SETTINGS = "properties/groupSettings.props"


def read_session(saved: SavedSession, like: Session) -> tuple[Session, dict[int, int]]:
    """A session with the settings of `like`, and the successor of each SUID in the file."""
    opener = _Opener(saved, like)
    with saved.reading():
        opener.open()
    return opener.session, dict(opener.new)


class _Opener:
    def __init__(self, saved: SavedSession, like: Session) -> None:
        self.saved = saved
        self.session = Session(like.group_mode, like.has_service_apps)
        self.session.suids = like.suids
        self.new: defaultdict[int, int] = defaultdict(like.suids.one)
        self.collections: dict[int, NetworkCollection] = {}

    def open(self) -> None:
        saved, session = self.saved, self.session
        if _GROUP_SETTINGS in saved.parts:
            compound = b"groupViewType=Compound Node" in saved.read(_GROUP_SETTINGS)
            session.group_mode = "Compound Node" if compound else "None"
        for element in saved.elements("session_vizmap.xml", "visualStyle"):
            session.adopt_style(read_style(element))
        views = [saved.xml(part) for part in saved.parts if part.startswith("views/") and part[6:]]
        for network in saved.networks:
            own = [view for view in views if view.get(f"{CY}networkId") == str(network.suid)]
            self._add_network(network, own)
        networks = list(session.networks.values())
        selected = [n for n in networks if n.tables["network"]["selected"].cells.get(n.suid)]
        session.set_current(next(iter(selected or networks), None))

    def _add_network(self, saved: SavedNetwork, views: list[Element]) -> None:
        new, suids = self.new, self.session.suids
        if saved.collection not in self.collections:
            names = self.saved.columns(saved.collection, "network").get("name")
            name = names.cells.get(saved.collection) if names else None
            collection = self.collections[saved.collection] = NetworkCollection(suids, name)
            new[saved.collection] = collection.suid
        network = Network(suids, self.collections[saved.collection], saved.name)
        self.session.networks[network.suid], new[saved.suid] = network, network.suid
        network.include_nodes([new[node] for node in saved.nodes])
        network.include_edges({new[e]: (new[a], new[b]) for e, (a, b) in saved.edges.items()})
        self._fill(network, saved, "network", [saved.suid])
        self._fill(network, saved, "node", [*saved.nodes, *saved.groups])
        self._fill(network, saved, "edge", saved.edges)
        for view in views:
            self._add_view(network, view)
        members = {n: [*map(suid_of, g.iterfind("{*}node"))] for n, g in saved.groups.items()}
        for node in TopologicalSorter(members).static_order():  # inner groups first
            if node in members:
                self._add_group(network, saved, node, [new[member] for member in members[node]])

    def _fill(self, network: Network, saved: SavedNetwork, kind: str, rows: Iterable[int]) -> None:
        table, keys = network.tables[kind], {old: self.new[old] for old in rows}
        shared = self.saved.columns(saved.collection, kind, "SHARED_ATTRS").values()
        for name, source in self.saved.columns(saved.suid, kind).items():
            local = source not in shared
            column = table.find(name) or table.create(
                name,
                source.type,
                is_list=source.is_list,
                local=local,
                immutable=local and source.immutable,
            )
            for old, suid in keys.items():
                cell = source.cells.get(old)
                is_formula = isinstance(cell, str) and (column.is_list or column.type != "String")
                if cell is not None and not is_formula:
                    table.set(column, suid, cell)
        for suid in keys.values():  # the members of a collapsed group have only shared cells
            table.inherit_names(suid)

    def _add_view(self, network: Network, element: Element) -> None:
        view = self.session.add_view(
            network, self.session.find_style(element.get(f"{CY}visualStyle", ""))
        )
        self.new[suid_of(element)] = view.suid
        view.load_annotations()
        for entry in element.iterfind("{*}graphics/{*}att"):
            if entry.get("name") in view.window:
                view.window[entry.attrib["name"]] = float(entry.attrib["value"])
        _add_bypasses(view, network.suid, element)
        for kind in ("node", "edge"):
            for shown in element.iterfind(f"{{*}}{kind}"):
                suid = self.new[int(shown.attrib[f"{CY}{kind}Id"])]
                _add_bypasses(view, suid, shown)
                for place in shown.iterfind("{*}graphics[@x][@y]"):
                    view.positions[suid] = float(place.attrib["x"]), float(place.attrib["y"])

    def _add_group(
        self, network: Network, saved: SavedNetwork, node: int, members: list[int]
    ) -> None:
        suid, state = self.new[node], self.saved.group_state(saved.groups[node])
        name = network.tables["node"]["shared name"].cells.get(suid, "")
        collapsed = saved.suid in state["__groupCollapsed.SUID"]
        compound = saved.suid in state.get("__groupShown.SUID", ()) or (
            collapsed and self.session.group_mode == "Compound Node" and bool(network.views)
        )
        group = Group(suid, name, members, compound)
        groups.add_group(network, group)
        if collapsed:
            for view in network.views:
                for member in members:
                    view.positions.setdefault(member, view.positions.get(suid, (0.0, 0.0)))
            groups.collapse(network, group)


def _add_bypasses(view: View, suid: int, element: Element) -> None:
    for entry in element.iterfind("{*}graphics/{*}att[@name='lockedVisualProperties']/{*}att"):
        name = entry.attrib["name"]
        if (value := saved_value(name, entry.get("value"))) is not None:
            view.bypasses[suid, name] = value
