"""IsoRank scores of two species (Singh, Xu and Berger, PNAS 2008).

With E the sequence similarity scaled to sum to 1, and W an adjacency matrix whose columns are
divided by their degrees, start from R = E and repeat

    R <- alpha W1 R W2' + (1 - alpha) E

The product is nearly dense, so it is made a row at a time and only a row's best entries are kept.
Sequence hits gather their whole score. Other pairs get theirs from the row's largest shares alone,
or every row would take as long as the second network has edges.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.methods.kernels import in_pieces, kernel

STEPS_PER_PIECE = 5e6
# A row may follow this many of the second network's links for each pair that it keeps.
LINKS_PER_PAIR, FEWEST_LINKS = 16, 256
OCTAVES = 100  # of a share; smaller ones count as equal

Rows = tuple[IntArray, IntArray]  # a CSR matrix's indptr and indices
Places = NDArray[np.uint32]


def isorank_scores(
    first: Network,
    second: Network,
    similarity: sparse.csr_array,
    parameters: AlignmentParameters,
    progress: Progress = SILENT,
) -> sparse.csr_array:
    """R, with `first`'s proteins as rows. Pairs that are in `similarity` are always kept."""
    prior = similarity / similarity.sum()
    scores = prior
    steps = parameters.iterations if parameters.alpha else 0
    per_row = min(-(-parameters.max_pairs // len(first)), len(second))
    for step in range(steps):
        part = progress.part(step / steps, (step + 1) / steps)
        spread = _spread(first, second, scores, prior, per_row, part)
        scores = parameters.alpha * spread + (1 - parameters.alpha) * prior
    return scores


def _spread(
    first: Network,
    second: Network,
    scores: sparse.csr_array,
    prior: sparse.csr_array,
    per_row: int,
    progress: Progress,
) -> sparse.csr_array:
    """W1 R W2', at the pairs of `prior` and at up to `per_row` others in each row."""
    indptr = prior.indptr + per_row * np.arange(len(first) + 1, dtype=np.int64)
    indices, values = np.zeros(indptr[-1], np.int32), np.zeros(indptr[-1])
    rows = [
        (np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32))
        for matrix in (first, second, scores, prior)
    ]
    inputs = rows[0], rows[1], rows[2], scores.data, rows[3]
    mean_degree = -(-len(second.indices) // len(second))
    links = per_row and max(per_row * max(LINKS_PER_PAIR, mean_degree), FEWEST_LINKS)
    in_pieces(
        lambda start, stop: _spread_rows(*inputs, links, start, stop, (indptr, indices), values),
        np.diff(first.indptr) * (scores.nnz / len(first)) + min(links, len(second.indices)),
        STEPS_PER_PIECE,
        progress,
        "Scoring pairs of proteins",
    )
    spread = sparse.csr_array((values, indices, indptr), shape=prior.shape)
    spread.eliminate_zeros()
    spread.sort_indices()
    return spread


@kernel()
def _spread_rows(
    first: Rows,
    second: Rows,
    scored: Rows,
    scores: FloatArray,
    prior: Rows,
    links: int,
    start: int,
    stop: int,
    kept: Rows,
    values: FloatArray,
) -> None:
    bounds, neighbours = second
    width = len(bounds) - 1
    shares, row = np.zeros(width), np.zeros(width)
    sources, targets = np.empty(width + 1, np.uint32), np.empty(width + 1, np.uint32)
    for u in range(start, stop):
        count = 0
        for partner in first[1][first[0][u] : first[0][u + 1]]:
            share = 1 / (first[0][partner + 1] - first[0][partner])
            for slot in range(np.uint64(scored[0][partner]), np.uint64(scored[0][partner + 1])):
                count = _add(shares, sources, count, scored[1][slot], share * scores[slot])
        for source in sources[:count]:
            shares[source] /= max(bounds[source + 1] - bounds[source], 1)

        reached = 0
        for source in _largest_shares(shares, sources[:count], bounds, links):
            for slot in range(np.uint64(bounds[source]), np.uint64(bounds[source + 1])):
                reached = _add(row, targets, reached, neighbours[slot], shares[source])
        place, end = kept[0][u], kept[0][u + 1]
        for v in prior[1][prior[0][u] : prior[0][u + 1]]:
            gathered = 0.0
            for slot in range(np.uint64(bounds[v]), np.uint64(bounds[v + 1])):
                gathered += shares[np.uint32(neighbours[slot])]
            kept[1][place], values[place], row[v] = v, gathered, 0.0
            place += 1
        # Entries that tie with the first one left out are left out too, whatever their order.
        out = reached - (end - place) - 1
        floor = np.partition(row[targets[:reached]], out)[out] if out >= 0 else 0.0
        for v in targets[:reached]:
            if row[v] > floor:
                kept[1][place], values[place] = v, row[v]
                place += 1
            row[v] = 0.0
        for source in sources[:count]:
            shares[source] = 0.0


@kernel()
def _add(sums: FloatArray, listed: Places, count: int, at: int, amount: float) -> int:
    """Add to a sparse vector, the first `count` of `listed` being its places; the new count."""
    before = sums[np.uint32(at)]
    listed[np.uint64(count)], sums[np.uint32(at)] = at, before + amount
    return count + ((before == 0) & (amount > 0))


@kernel()
def _largest_shares(shares: FloatArray, sources: Places, bounds: IntArray, links: int) -> Places:
    """The sources with the largest shares, to within an octave, that have `links` in all."""
    octaves, costs = np.empty(len(sources), np.int64), np.zeros(OCTAVES + 1, np.int64)
    for at, source in enumerate(sources):
        octaves[at] = min(max(-math.frexp(shares[source])[1], 0), OCTAVES - 1)
        costs[octaves[at]] += bounds[source + 1] - bounds[source]
    last = 0
    while last < OCTAVES and costs[last] <= links:
        links, last = links - costs[last], last + 1
    chosen, count = np.empty_like(sources), 0
    for at, source in enumerate(sources):
        degree = bounds[source + 1] - bounds[source]
        if octaves[at] < last or (octaves[at] == last and degree <= links):
            links -= degree * (octaves[at] == last)
            chosen[count], count = source, count + 1
    return chosen[:count]
