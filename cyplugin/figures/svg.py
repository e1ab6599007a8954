"""SVG pictures of clusters, for the panel and the report."""

import math
from collections.abc import Iterable
from html import escape

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, Kind
from cyplugin.figures.layout import cluster_layout, unit_layout
from cyplugin.figures.membership import UNASSIGNED, Membership
from cyplugin.figures.styles import EDGE_COLOUR, INK, PREDICTED_COLOUR

RADIUS = 22.0
CORNERS: dict[Kind, int] = {"orthology": 6, "non-cohesive": 4}
MAX_MEMBERS, MAX_PARTNERS, MAX_LABEL = 80, 15, 14
MAX_LABELLED = 400


def cluster_picture(
    network: Network, membership: Membership, cluster: Cluster, *, labelled: bool
) -> str:
    """One cluster's strongest members, with the partners of a non-cohesive unit in grey."""
    members = cluster.members[:MAX_MEMBERS]
    partners = [node for node in cluster.partners if node not in members][:MAX_PARTNERS]
    nodes = [*members, *partners]
    places = unit_layout(len(members), len(partners)) * (1.25 if labelled else 1.0)
    positions = network.positions(nodes)
    first, second, _ = network.edges_among(positions)
    shapes = [_lines(places, zip(first, second, strict=True), 1.6 if labelled else 3.5)]
    if cluster.origin:
        at = {node: place for place, node in enumerate(nodes)}
        edges = [(at[a], at[b]) for a, b, _ in cluster.origin.predicted_edges if {a, b} <= set(at)]
        shapes.append(_lines(places, edges, 2.5, predicted=True))
    for place, node in enumerate(nodes):
        inside = place < len(members)
        colour = membership.colours[cluster.name] if inside else UNASSIGNED
        ring = membership.slices(node) if labelled and inside else []
        shapes.append(_protein(places[place], cluster.kind if inside else "complex", colour, ring))
    if labelled:
        shapes += map(_label, places, (network.labels[position] for position in positions))
    return _document(places, shapes, margin=48 if labelled else 30)


def clusters_picture(network: Network, membership: Membership, clusters: list[Cluster]) -> str:
    """Several clusters in one picture, without the proteins that are in none of them."""
    shown = np.unique(network.positions([node for each in clusters for node in each.members]))
    part = network.subnetwork(shown)
    places = cluster_layout(part, clusters)
    sources, targets, _ = part.edges()
    within = Membership(clusters).of
    names = [{cluster.name for cluster in within[node]} for node in part.nodes]
    edges = list(zip(sources, targets, strict=True))
    shapes = [
        _lines(places, [(a, b) for a, b in edges if not names[a] & names[b]], 0.35),
        _lines(places, [(a, b) for a, b in edges if names[a] & names[b]], 2.0),
    ]
    for place, node in zip(places, part.nodes, strict=True):
        primary = within[node][0]
        colour = membership.colours[primary.name]
        shapes.append(_protein(place, primary.kind, colour, membership.slices(node)))
    if len(part) <= MAX_LABELLED:
        shapes += map(_label, places, part.labels)
    size = max(22.0, np.ptp(places, axis=0).max() / 70)
    for cluster in clusters:  # colours repeat, so names say which is which
        around = places[part.positions(cluster.members)]
        own = around[[within[node][0] is cluster for node in cluster.members]]
        x, y = (own if len(own) else around).mean(axis=0)
        if len(part) <= MAX_LABELLED:
            y = (own if len(own) else around)[:, 1].min() - 1.5 * RADIUS
        shapes.append(
            f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size:.0f}" font-weight="bold" '
            f'stroke="#FFFFFF" stroke-width="{size / 5:.0f}" paint-order="stroke">'
            f"{escape(cluster.name)}</text>"
        )
    return _document(places, shapes, margin=48 + size)


def _document(places: FloatArray, shapes: list[str], margin: float) -> str:
    left, top = places.min(axis=0) - margin
    width, height = np.ptp(places, axis=0) + 2 * margin
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.0f} {top:.0f} {width:.0f} '
        f'{height:.0f}" font-family="Helvetica, Arial, sans-serif" font-size="13" '
        f'text-anchor="middle" fill="{INK}">{"".join(shapes)}</svg>'
    )


def _lines(
    places: FloatArray, edges: Iterable[tuple[int, int]], width: float, *, predicted: bool = False
) -> str:
    points = [f"{x:.0f} {y:.0f}" for x, y in places.tolist()]
    path = "".join(f"M{points[a]}L{points[b]}" for a, b in edges)
    stroke = f'stroke="{EDGE_COLOUR}" stroke-opacity=".5"'
    if predicted:
        stroke = f'stroke="{PREDICTED_COLOUR}" stroke-dasharray="8 6"'
    return f'<path d="{path}" fill="none" stroke-width="{width}" {stroke}/>'


def _protein(place: FloatArray, kind: Kind, colour: str, ring: list[str]) -> str:
    x, y = place.tolist()
    paint = f'fill="{colour}" stroke="#FFFFFF" stroke-width="2"'
    if kind in CORNERS:
        corners = 1.15 * RADIUS * np.exp(2j * np.pi * np.arange(CORNERS[kind]) / CORNERS[kind])
        points = " ".join(f"{x + corner.real:.0f},{y + corner.imag:.0f}" for corner in corners)
        shape = f'<polygon points="{points}" {paint}/>'
    else:
        shape = f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{RADIUS:.0f}" {paint}/>'
    if len(ring) < 2:
        return shape
    radius = RADIUS + 4
    arc = 2 * math.pi * radius / len(ring)
    return shape + "".join(
        f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius:.0f}" fill="none" stroke="{slice_colour}" '
        f'stroke-width="6" stroke-dasharray="{arc:.1f} {arc * (len(ring) - 1):.1f}" '
        f'stroke-dashoffset="{-number * arc:.1f}"/>'
        for number, slice_colour in enumerate(ring)
    )


def _label(place: FloatArray, text: str) -> str:
    short = text if len(text) <= MAX_LABEL else text[: MAX_LABEL - 1] + "…"
    printable = "".join(filter(str.isprintable, short))  # XML forbids control characters
    return f'<text x="{place[0]:.0f}" y="{place[1] + 4.5:.0f}">{escape(printable)}</text>'
