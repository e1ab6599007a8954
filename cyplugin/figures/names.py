"""Sets each cluster's name beside its outline, clear of proteins, lines and other names."""

import re
from collections.abc import Sequence

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.result import Cluster
from cyplugin.figures.colours import INK, mixed
from cyplugin.figures.lettering import LINE_HEIGHT, text_width, wrapped
from cyplugin.figures.picture import Mark, Points, Shape, Text

LETTERS, LINES = 20, 4
DIRECTIONS = np.exp(2j * np.pi * np.arange(32) / 32 + 1e-3j)
CANDIDATES = 12
STEP = 16.0  # between the points that stand for a line
CLEAR = 25.0  # a name needs no pointer if its outline is this near, and so much nearer than others


def name_lines(cluster: Cluster) -> list[str]:
    title = cluster.title
    if len(title) > 2 * LETTERS:  # databases often end a name with a list of subunits
        title = re.sub(r" \([^()]{20,}\)$", "", title)
    return wrapped(f"{cluster.name} {title}", LETTERS, LINES)


def names_beside(
    clusters: Sequence[Cluster], outlines: Sequence[Shape], seats: Points, size: int, spacing: float
) -> list[Mark]:
    marks: list[Mark] = []
    coast = _Coast(outlines, seats, spacing) if len(clusters) > 1 else None
    for number in coast.hemmed_in_first() if coast else [0]:
        cluster, shape = clusters[number], outlines[number]
        lines, colour = name_lines(cluster), mixed(shape.fill or INK, INK, 0.62)
        width, height = size * max(map(text_width, lines)), LINE_HEIGHT * size * len(lines)
        centre, tip = 1j * (shape.box.top - height / 2 - 3), None
        if coast:
            centre, tip = coast.take(number, width, height)
        texts = text_block(lines, centre, size, colour, cluster.name)
        marks += texts if tip is None else [_pointer(texts, tip, shape), *texts]
    return marks


def text_block(
    lines: Sequence[str], centre: complex, size: int, colour: str = INK, about: str = ""
) -> list[Text]:
    rise = 1j * LINE_HEIGHT * size
    return [
        Text(centre + rise * (row - (len(lines) - 1) / 2), line, size, colour, about=about)
        for row, line in enumerate(lines)
    ]


class _Coast:
    """The free room about overlapping outlines. Obstacles are boxes: centres and half sizes."""

    def __init__(self, outlines: Sequence[Shape], seats: Points, spacing: float) -> None:
        self.starts = [shape.box.centre for shape in outlines]
        self.lines = [np.concatenate([_traced(ring) for ring in s.rings]) for s in outlines]
        inland = [
            (start + 2 * line[::3]) / 3 for start, line in zip(self.starts, self.lines, strict=True)
        ]
        self.centres = np.concatenate([seats, *self.lines, *inland])
        self.halves = np.full(len(self.centres), complex(8, 8))
        self.halves[: len(seats)] += spacing * (0.5 + 0.5j)
        self.first_name = len(self.centres)

    def hemmed_in_first(self) -> list[int]:
        """They have the least choice."""
        middle = self.centres.mean()
        return np.argsort([abs(line - middle).max() for line in self.lines], kind="stable").tolist()

    def take(self, number: int, width: float, height: float) -> tuple[complex, complex | None]:
        """The best free place for a name, and a pointer's tip if it could be mistaken there."""
        half, line = complex(width, height) / 2, self.lines[number]
        places = self._free_places(self.starts[number], half)
        others = np.concatenate([each for each in self.lines if each is not line])
        to_own = _gaps(line - places[:, None], half)
        tips = np.abs(to_own).argmin(axis=1)
        reach = to_own[np.arange(len(places)), tips]
        nearest = np.argsort(abs(reach), kind="stable")[:CANDIDATES]
        places, tips, reach = places[nearest], tips[nearest], reach[nearest]
        rival = np.abs(_gaps(others - places[:, None], half)).min(axis=1)
        doubt = np.maximum(abs(reach) + CLEAR - rival, 0)
        ways = line[tips, None] - reach[:, None] * np.linspace(0, 1, 12)
        written = ways[:, :, None] - self.centres[self.first_name :]
        crossing = (_gaps(written, self.halves[self.first_name :]) == 0).any(axis=(1, 2))
        taste = 8 * DIRECTIONS.imag + 5 * abs(DIRECTIONS.real)  # above is best
        best = int((abs(reach) + doubt + 1000 * crossing + taste[nearest]).argmin())
        centre, tip = complex(places[best]), complex(line[tips[best]])
        self._block(np.array([centre]), half + complex(height / 4 + 8, 8))
        if abs(reach[best]) < CLEAR and not doubt[best]:
            return centre, None
        self._block(_traced(np.array([tip, tip - reach[best]])), complex(8, 8))
        return centre, tip

    def _block(self, centres: Points, half: complex) -> None:
        self.centres = np.append(self.centres, centres)
        self.halves = np.append(self.halves, [half] * len(centres))

    def _free_places(self, start: complex, half: complex) -> Points:
        """Along each direction from `start`, the first place where a box touches nothing."""
        offsets, reach = self.centres - start, self.halves + half
        across, down = DIRECTIONS.real[:, None], DIRECTIONS.imag[:, None]
        middle: FloatArray = np.array([offsets.real / across, offsets.imag / down])
        span = np.array([reach.real / abs(across), reach.imag / abs(down)])
        enters, leaves = (middle - span).max(axis=0), (middle + span).min(axis=0)
        distances = []
        for entering, leaving in zip(enters, leaves, strict=True):
            met = np.flatnonzero((entering < leaving) & (leaving > 0))
            met = met[np.argsort(entering[met])]
            passed = np.maximum.accumulate(np.append(0, leaving[met]))
            distances.append(passed[(passed < np.append(entering[met], np.inf)).argmax()])
        return start + DIRECTIONS * distances


def _gaps(offsets: Points, half: complex | Points) -> Points:
    """From a box's edge to points that lie so far from its centre."""
    x, y = np.asarray(half).real, np.asarray(half).imag
    return offsets - np.clip(offsets.real, -x, x) - 1j * np.clip(offsets.imag, -y, y)


def _traced(ring: Points) -> Points:
    """Evenly spaced points along a closed line."""
    closed = np.append(ring, ring[0])
    along = np.append(0, np.abs(np.diff(closed)).cumsum())
    return np.interp(np.arange(0, along[-1], STEP), along, closed)


def _pointer(texts: Sequence[Text], tip: complex, shape: Shape) -> Shape:
    """A thin line from the nearest line of a name, which ends in a dot on the outline."""
    halves = np.array([complex(0.46 * text.box.width, text.box.height / 2) for text in texts])
    start = tip - min(_gaps(tip - np.array([text.at for text in texts]), halves), key=abs)
    forward = shape.width * (tip - start) / abs(tip - start)
    dot = tip + 1.6 * forward * np.exp(1j * np.linspace(-2.93, 2.93, 12))
    ring = np.concatenate([[start - 0.3j * forward], dot, [start + 0.3j * forward]])
    return Shape(0j, rings=[ring], fill=texts[0].colour, about=shape.about)
