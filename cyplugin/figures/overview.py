"""One node for each cluster, joined to those that it shares most or interacts most with."""

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, Result
from cyplugin.core.statistics import Row, cluster_row
from cyplugin.figures import styles
from cyplugin.figures.choice import Show, caption, shown_clusters
from cyplugin.figures.colours import EDGE_COLOUR, PALETTE, WHITE
from cyplugin.figures.drawings import Drawing, Edge
from cyplugin.figures.fill import Fill
from cyplugin.figures.keys import Entry, key, not_measured
from cyplugin.figures.links import LinkLook
from cyplugin.figures.membership import Membership
from cyplugin.figures.names import name_lines, text_block
from cyplugin.figures.packing import pack
from cyplugin.figures.partners import links_among, network_of
from cyplugin.figures.picture import Box, Mark, Picture, Shape, coordinates, moved
from cyplugin.figures.styles import Rule
from cyplugin.figures.symbols import Symbol

NAME_SIZE = 20
LINKS_EACH = 2  # of each sort; all would be a hairball
SHARING = LinkLook("Shared members", EDGE_COLOUR, 6.0, 0.8)
INTERACTING = LinkLook("Strongest interactions", EDGE_COLOUR, 1.5, 0.45)


def overview(result: Result, show: Show = None, fill: Fill | None = None) -> Drawing:
    """With a fill, each cluster has the colour of its members' mean."""
    clusters = shown_clusters(result, show)
    colours = Membership(result.clusters).colours
    means = fill and Fill.of(
        f"Mean {fill.column}", ((c.name, fill.mean(c.members)) for c in clusters)
    )
    nodes: list[Row] = []
    pieces: list[list[Mark]] = []
    for cluster in clusters:
        lines, diameter = name_lines(cluster), 30 * len(cluster) ** 0.5
        row = {**cluster_row(cluster), "name": cluster.name, "label": "\n".join(lines)}
        row |= {"title": cluster.title, "diameter": diameter, "colour": colours[cluster.name]}
        if means:
            mean = means.values.get(cluster.name)
            row |= {"colour": means.colour(mean), "mean fill": mean}
        nodes.append(row)
        pieces.append([Shape(0j, diameter / 2), *text_block(lines, 0j, NAME_SIZE)])

    shared, between = _ties(network_of(result), clusters)
    sizes = shared.diagonal()
    scale = np.sqrt(sizes * sizes[:, None])
    kept = _strongest(shared / scale) | _strongest(between * (between > 1) * (shared == 0) / scale)
    edges: list[Edge] = [
        (
            a,
            b,
            {
                "interaction": "shares members" if shared[a, b] else "interacts with",
                "shared members": int(shared[a, b]),
                "interactions": int(between[a, b]),
            },
        )
        for a, b in np.argwhere(np.triu(kept)).tolist()
    ]
    places = pack(pieces, np.clip((8 * shared + between) / scale, 0.4, 1) * kept, 45)
    marks: list[Mark] = [
        m for each, at in zip(pieces, places, strict=True) for m in moved(each, at)
    ]
    entries: list[Entry] = [not_measured()] if means and len(means.values) < len(clusters) else []
    entries.append(
        (
            Symbol(WHITE, border=EDGE_COLOUR) if fill else Symbol(PALETTE[0]),
            "Cluster; its area follows its size",
        )
    )
    looks = dict.fromkeys(SHARING if row["shared members"] else INTERACTING for *_, row in edges)
    entries += [(look, look.meaning) for look in looks]
    remarks = [caption(result, clusters, show), *result.caveats]
    explained = key(entries, Box.around(mark.box for mark in marks), NAME_SIZE, means, remarks)
    widths = [(0, INTERACTING.width), (1, 4.0), (8, 12.0)]
    alphas = [(0, round(255 * INTERACTING.opacity)), (1, round(255 * SHARING.opacity))]
    style = styles.drawing_style(
        {
            "EDGE_WIDTH": Rule("shared members", "Integer", points=widths),
            "EDGE_TRANSPARENCY": Rule("shared members", "Integer", points=alphas),
        },
        {
            "NODE_LABEL_FONT_SIZE": NAME_SIZE,
            "NODE_LABEL_WIDTH": 600.0,
            "NODE_BORDER_PAINT": EDGE_COLOUR,
        },
    )
    picture = Picture(proteins=marks, key=explained)
    return Drawing(nodes, coordinates(places), edges, style, picture)


def _ties(network: Network, clusters: list[Cluster]) -> tuple[FloatArray, FloatArray]:
    """For each two clusters: the members that they share, and the interactions of the others."""
    groups = [network.positions(cluster.members) for cluster in clusters]
    proteins = np.unique(np.concatenate([np.zeros(0, int), *groups]))
    belongs = np.zeros((len(proteins), len(clusters)), np.float32)
    for number, group in enumerate(groups):
        belongs[np.searchsorted(proteins, group), number] = 1
    first, second = links_among(network, proteins)
    between = np.zeros((len(clusters), len(clusters)))
    for start in range(0, len(first), 20_000):
        ours, theirs = (belongs[ends[start : start + 20_000]] for ends in (first, second))
        between += (ours * (1 - theirs)).T @ (theirs * (1 - ours))
    return belongs.T @ belongs, between + between.T


def _strongest(ties: FloatArray) -> BoolArray:
    ties = ties * (1 - np.eye(len(ties)))
    best = np.argsort(np.argsort(-ties, axis=1, kind="stable"), axis=1) < LINKS_EACH
    return (best | best.T) & (ties > 0)
