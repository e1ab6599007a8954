"""Packs pieces of a picture so that none touches another, and linked ones lie close."""

from collections.abc import Sequence

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.figures.picture import Box, Mark, Points, Shape

ASPECT = 1.4  # width to height
CELLS = 9000  # in the area that the pieces cover; more would pack a little tighter, and slower
COMPACTNESS = 1.2  # the pull of the centre, against that of a piece's strongest link


def pack(pieces: Sequence[Sequence[Mark]], links: FloatArray, gap: float) -> Points:
    """How far to move each piece. `links` is a square table of their pulls.

    One by one, the pieces take the free place on a grid that is nearest to their partners and to
    the centre. The largest go first, each followed by those that it pulls hardest.
    """
    shifts = np.zeros(len(pieces), complex)
    if len(pieces) < 2:
        return shifts
    boxes = [Box.around((mark.box for mark in piece), gap / 2) for piece in pieces]
    areas = np.array([box.width * box.height for box in boxes])
    cell = np.sqrt(areas.sum() / min(CELLS, 400 * len(pieces)))
    board, centres = _Board(), np.zeros(len(pieces), complex)
    placed = np.zeros(len(pieces), bool)
    pull = np.zeros(len(pieces))
    for _ in pieces:
        turn = int(np.where(placed, -1, np.sqrt(areas / areas.max()) + pull).argmax())
        box, weights = boxes[turn], links[turn] * placed
        partners = weights @ centres / weights.sum() if weights.any() else 0j
        lefts, rights = _rows_covered(pieces[turn], box, cell, gap / 2)
        corner = board.take(lefts, rights, partners, weights.max())
        shifts[turn] = cell * corner - complex(box.left, box.top)
        centres[turn] = (shifts[turn] + box.centre) / cell
        placed[turn], pull = True, np.maximum(pull, links[turn])
    return shifts


def _rows_covered(
    piece: Sequence[Mark], box: Box, cell: float, margin: float
) -> tuple[IntArray, IntArray]:
    """For each row of cells under a piece: its first cell, and the one after its last."""
    tops = box.top + cell * np.arange(np.ceil(box.height / cell))[:, None]
    starts = np.concatenate([_border(mark) for mark in piece])
    ends = np.concatenate([np.roll(_border(mark), 1) for mark in piece])
    high, low = np.minimum(starts.imag, ends.imag), np.maximum(starts.imag, ends.imag)
    crossing = (low + margin > tops) & (high - margin < tops + cell)
    left = np.where(crossing, np.minimum(starts.real, ends.real), box.right).min(axis=1)
    right = np.where(crossing, np.maximum(starts.real, ends.real), box.left).max(axis=1)
    lefts = np.maximum((left - margin - box.left) // cell, 0).astype(int)
    return lefts, np.maximum(np.ceil((right + margin - box.left) / cell).astype(int), lefts)


def _border(mark: Mark) -> Points:
    if isinstance(mark, Shape) and len(mark.rings) == 1:
        return mark.rings[0] + mark.at
    if isinstance(mark, Shape) and not mark.rings:
        return mark.at + 1.02 * mark.radius * np.exp(2j * np.pi * np.arange(24) / 24)
    left, top, right, bottom = mark.box
    return np.array([left, right, right, left]) + 1j * np.array([top, top, bottom, bottom])


class _Board:
    """A grid about the origin, which grows so that there is always room at its rim."""

    def __init__(self) -> None:
        self.before = np.zeros((1, 1), np.int16)  # taken cells to the left of each in its row
        self.top = self.left = 0
        self.used = Box(0, 0, 0, 0)

    def take(self, lefts: IntArray, rights: IntArray, partners: complex, pull: float) -> complex:
        """The corner of the best free place for these rows, which is then taken."""
        height, width = len(lefts), int(rights.max())
        top, left = int(self.used.top) - height, int(self.used.left) - width
        rows, columns = int(self.used.bottom) - top + 1, int(self.used.right) - left + 1
        window = self._window(top, left, rows + height, columns + width + 1)
        clashes = np.zeros((rows, columns), np.int16)
        spans = list(enumerate(zip(lefts.tolist(), rights.tolist(), strict=True)))
        for row, (start, end) in spans:
            clashes |= (
                window[row : row + rows, end : end + columns]
                - window[row : row + rows, start : start + columns]
            )
        ys, xs = np.nonzero(clashes == 0)
        x, y = xs + (left + width / 2), ys + (top + height / 2)
        # The fourth power fills a rectangle, and not an ellipse.
        outward = np.square((abs(x) + width / 2) / ASPECT), np.square(abs(y) + height / 2)
        cost = COMPACTNESS * np.sqrt(np.hypot(*outward))
        best = (cost + pull * np.hypot(x - partners.real, y - partners.imag)).argmin()
        row, column = top + int(ys[best]), left + int(xs[best])
        cells = np.arange(self.before.shape[1]) + (self.left - column)
        taken = np.clip(cells, lefts[:, None], rights[:, None]) - lefts[:, None]
        self.before[row - self.top :][:height] += taken.astype(np.int16)
        self.used = Box.around([self.used, Box(column, row, column + width, row + height)])
        return complex(column, row)

    def _window(self, top: int, left: int, rows: int, columns: int) -> IntArray:
        height, width = self.before.shape
        lack = max(
            self.top - top,
            self.left - left,
            top + rows - self.top - height,
            left + columns - self.left - width,
        )
        if lack > 0:
            extra = lack + 20
            self.before = np.pad(
                np.pad(self.before, ((0, 0), (extra, extra)), "edge"), ((extra, extra), (0, 0))
            )
            self.top, self.left = self.top - extra, self.left - extra
        return self.before[top - self.top :, left - self.left :][:rows, :columns]


def shelve(widths: Sequence[float], heights: Sequence[float], room: float) -> Points:
    """The top left corners of boxes that are set in order, like words in lines of this width."""
    corners, x, top, bottom = [], 0.0, 0.0, 0.0
    for width, height in zip(widths, heights, strict=True):
        if x and x + width > room:
            x, top = 0.0, bottom
        corners.append(complex(x, top))
        x, bottom = x + width, max(bottom, top + height)
    return np.array(corners, complex)
