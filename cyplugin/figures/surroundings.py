"""Places for the rest of a network, below its map."""

from dataclasses import replace

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.network import Network
from cyplugin.core.result import Result
from cyplugin.figures.choice import Show
from cyplugin.figures.fill import Fill
from cyplugin.figures.links import BETWEEN, ELSEWHERE, PLENTY
from cyplugin.figures.maps import ComplexMap, complex_map
from cyplugin.figures.membership import baits_of
from cyplugin.figures.packing import ASPECT, shelve
from cyplugin.figures.partners import network_of
from cyplugin.figures.picture import Points
from cyplugin.figures.seating import rosette
from cyplugin.figures.symbols import LABEL_SIZE, SMALLEST_LABEL, spacing_for

MOST_ELSEWHERE = 20_000  # more edges than this would bury the map, however faint
ROW = 36.0  # of proteins that are in no cluster


def network_map(result: Result, show: Show = None, fill: Fill | None = None) -> ComplexMap:
    """The map, with the other clusters below it, and the proteins that are in none below those."""
    network = network_of(result)
    hidden = network.edge_count > MOST_ELSEWHERE
    remarks = ["The other proteins lie below, and their interactions are hidden."] * hidden
    drawn = complex_map(result, show, fill, remarks)
    box = drawn.picture.box
    places = np.full(len(network), np.nan, complex)
    places[network.positions(list(drawn.places))] = [complex(*at) for at in drawn.places.values()]
    seen, groups = set(drawn.places), []
    baits = [[node] for node in sorted(baits_of(network), key=network.index.__getitem__)]
    for group in [*(cluster.members for cluster in result.clusters), *baits]:
        if own := [node for node in group if node not in seen]:
            groups.append(own)
            seen.update(own)
    groups.sort(key=len, reverse=True)
    spacing = spacing_for(network.labels[:: len(network) // 2000 + 1])
    cell = spacing * SMALLEST_LABEL / LABEL_SIZE + 8
    area = 2 * spacing**2 * (len(seen) - len(drawn.places)) + cell * ROW * (
        len(network) - len(seen)
    )
    room = max(box.width, np.sqrt(ASPECT * (area + box.width * box.height)))
    corner = complex(box.centre.real - room / 2, box.bottom + spacing)
    if groups:
        seats = {count: spacing * rosette(count) for count in set(map(len, groups))}
        breadth = {count: 2 * abs(each).max() + 2 * spacing for count, each in seats.items()}
        sizes = np.array([breadth[len(group)] for group in groups])
        centres = corner + shelve(sizes.tolist(), sizes.tolist(), room) + sizes * (0.5 + 0.5j)
        spots = np.repeat(centres, list(map(len, groups)))
        spots += np.concatenate([seats[len(group)] for group in groups])
        places[network.positions([node for group in groups for node in group])] = spots
        corner = complex(corner.real, spots.imag.max() + 1.5 * spacing)
    loose = np.flatnonzero(np.isnan(places))
    row, column = np.divmod(np.arange(len(loose)), int(room / cell))
    cells = corner + cell * (column + 0.25 + row % 2 / 2) + 1j * ROW * row
    places[loose] = cells
    if len(loose) and not hidden:
        _gather(network, places, loose, cells, column)
    pairs = zip(places.real.round(1).tolist(), places.imag.round(1).tolist(), strict=True)
    leaving = network.edge_count - len(drawn.links)
    return replace(
        drawn,
        places=dict(zip(network.nodes, pairs, strict=True)),
        elsewhere=0.0 if hidden else ELSEWHERE.thinned(2 * leaving / PLENTY[BETWEEN]).opacity,
    )


def _gather(
    network: Network, places: Points, loose: IntArray, cells: Points, column: IntArray
) -> None:
    """Let loose proteins drift towards their partners, and settle in the cells again, in turns."""
    by_column = cells[np.lexsort((cells.imag, column))]
    degrees = np.diff(network.indptr) + 1
    for _ in range(15):
        for _ in range(3):
            ends = places[network.indices]
            x, y = (
                np.bincount(network.rows, part, len(network)) for part in (ends.real, ends.imag)
            )
            places[loose] = ((places + x + 1j * y) / degrees)[loose]
        across = loose[np.argsort(places[loose].real, kind="stable")]
        places[across[np.lexsort((places[across].imag, np.sort(column)))]] = by_column
