"""Everything that is open in Cytoscape."""

from __future__ import annotations

from collections.abc import Collection
from itertools import count
from typing import Any

from cyplugin.mock.model.groups import Group, collapse, collect_garbage
from cyplugin.mock.model.layouts import LAYOUTS, PREFERRED_LAYOUT, lay_out
from cyplugin.mock.model.networks import Network, NetworkCollection, Suids
from cyplugin.mock.model.styles import Style, default_style
from cyplugin.mock.model.views import View

VERSION = "3.10.3"


class Session:
    def __init__(self, group_mode: str, has_service_apps: bool) -> None:
        self.group_mode = group_mode
        self.has_service_apps = has_service_apps
        self.suids = Suids()
        self.browsers: dict[str, dict[str, str]] = {}
        self.service_apps: dict[str, dict[str, Any]] = {}
        self.clear()

    def clear(self) -> None:
        self.networks: dict[int, Network] = {}
        self.current: Network | None = None
        self.stale_current: int | None = None  # the last network, once it is gone
        self.default_style = default_style()
        self.styles = [self.default_style]
        self.file_name = ""
        self.browsers.clear()

    def absorb(self, other: Session) -> None:
        """Take over the networks, styles and group mode of a session that was read from a file."""
        for style in other.styles:
            self.adopt_style(style)
        self.networks |= other.networks
        self.group_mode = other.group_mode
        self.set_current(other.current)

    @property
    def views(self) -> list[View]:
        return [view for network in self.networks.values() for view in network.views]

    @property
    def current_view(self) -> View | None:
        return self.current.views[0] if self.current and self.current.views else None

    def new_network(self, name: str | None, collection: NetworkCollection) -> Network:
        """The new network becomes the current one."""
        network = Network(self.suids, collection, name)
        self.networks[network.suid] = network
        self.set_current(network)
        return network

    def set_current(self, network: Network | None) -> None:
        for changed, selected in ((self.current, False), (network, True)):
            if changed:
                changed.tables["network"].select([changed.suid], selected)
        self.current, self.stale_current = network, None

    def destroy(self, network: Network) -> None:
        if network is self.current:
            self.set_current(None)
        del self.networks[network.suid]
        if not self.networks:
            self.stale_current = network.suid
        network.collection.networks.remove(network)
        collect_garbage(network.collection)
        for table in network.tables.values():
            table.family.tables.remove(table)
            if table.family.tables:
                table.delete_rows(list(table.rows))

    def add_view(self, network: Network, style: Style | None = None) -> View:
        view = View(network, style or self.default_style)
        network.views.append(view)
        return view

    def inherited_style(self, network: Network) -> Style:
        """A view made by a command takes the style of its collection's first network."""
        base = network.collection.networks[0]
        return base.views[0].style if base.views else self.default_style

    def subnetwork(
        self, parent: Network, name: str | None, nodes: Collection[int], edges: Collection[int]
    ) -> Network:
        ends = (end for edge in edges for end in parent.edges[edge])
        chosen = dict.fromkeys([*nodes, *ends])
        if not chosen:
            raise ValueError("No nodes are selected.")
        groups = [parent.groups[node] for node in chosen if node in parent.groups]
        for group in groups:
            members = [node for node in group.nodes if node in parent.nodes]
            chosen.update(dict.fromkeys(members))
            edges = [*edges, *parent.edges_among(members)]
        network = self.new_network(
            name if name is not None else self._subnetwork_title(parent), parent.collection
        )
        network.include_nodes(chosen)
        network.include_edges({edge: parent.edges[edge] for edge in edges})
        # The network table gets the parent's columns, but not its values.
        for kind, rows in (("node", chosen), ("edge", edges), ("network", ())):
            network.tables[kind].copy_local_columns(parent.tables[kind], rows)
        view = self.add_view(network, self.inherited_style(network))
        if parent.views:
            view.positions = {node: parent.views[0].position(node) for node in chosen}
            view.fit(chosen)
        else:
            lay_out(view, LAYOUTS[PREFERRED_LAYOUT])
        for group in groups:
            copy = Group(group.suid, group.name, list(group.nodes), group.compound)
            network.groups[copy.suid] = copy
            collapse(network, copy)
        return network

    def _subnetwork_title(self, parent: Network) -> str:
        taken = {network.name for network in self.networks.values()}
        return next(t for i in count(1) if (t := f"{parent.name}({i})") not in taken)

    def free_title(self, title: str) -> str:
        taken = {network.name for network in self.networks.values()}
        return next(t for i in count() if (t := f"{title}_{i}" if i else title) not in taken)

    def find_style(self, title: str) -> Style | None:
        return next((style for style in self.styles if style.title == title), None)

    def add_style(self, style: Style) -> None:
        taken, wanted = {other.title.lower() for other in self.styles}, style.title
        suffixes = count()
        while style.title.lower() in taken:
            style.title = f"{wanted}_{next(suffixes)}"
        self.styles.append(style)

    def adopt_style(self, style: Style) -> None:
        """As `add_style`, but a saved default style replaces this one unless a view shows it."""
        if style.title == "default" and all(v.style is not self.default_style for v in self.views):
            self.styles[0] = self.default_style = style
        else:
            self.add_style(style)

    def remove_style(self, style: Style) -> None:
        if style is self.default_style:
            raise ValueError("Cannot remove default visual style.")
        self.styles.remove(style)
        for view in self.views:
            if view.style is style:
                view.apply(self.default_style)
