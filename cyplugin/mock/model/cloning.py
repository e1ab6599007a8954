"""A network's copy, in a collection of its own."""

from cyplugin.mock.model.networks import Network, NetworkCollection
from cyplugin.mock.model.session import Session


def clone(session: Session, original: Network) -> Network:
    """The copy has no groups and no annotations."""
    name = session.free_title(original.name or "Network")
    copy = session.new_network(name, NetworkCollection(session.suids, name))
    new = dict(zip(original.nodes, copy.add_nodes([None] * len(original.nodes)), strict=True))
    ends = [(new[source], new[target]) for source, target in original.edges.values()]
    new.update(zip(original.edges, copy.add_edges(ends), strict=True))
    new[original.suid] = copy.suid
    for kind, table in copy.tables.items():
        for source in original.tables[kind].columns.values():
            column = table.find(source.name) or table.create(
                source.name, source.type, is_list=source.is_list, local=source.local
            )
            if not (column is table.key or (kind == "network" and column.immutable)):
                column.cells.update((new[s], cell) for s, cell in source.cells.items() if s in new)
    for shown in original.views[:1]:
        view = session.add_view(copy, shown.style)
        view.positions = {new[node]: shown.position(node) for node in original.nodes}
        view.window = dict(shown.window)
    return copy
