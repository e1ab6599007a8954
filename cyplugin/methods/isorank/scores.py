"""IsoRank scores of two species (Singh, Xu and Berger, PNAS 2008).

With E the sequence similarity scaled to sum to 1, and W an adjacency matrix whose columns are
divided by their degrees, start from R = E and repeat

    R <- alpha W1 R W2' + (1 - alpha) E

The product is nearly dense, so it is made a row at a time and only a row's best entries are kept.
"""

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.methods.kernels import in_pieces, kernel

STEPS_PER_PIECE = 1e8

Rows = tuple[IntArray, IntArray]  # a CSR matrix's indptr and indices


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
    in_pieces(
        lambda start, stop: _spread_rows(*inputs, start, stop, (indptr, indices), values),
        np.full(len(first), len(second.indices) + len(second)),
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
    start: int,
    stop: int,
    kept: Rows,
    values: FloatArray,
) -> None:
    width = len(second[0]) - 1
    halfway, row = np.zeros(width), np.zeros(width)
    for u in range(start, stop):
        halfway[:] = 0.0
        row[:] = 0.0
        for partner in first[1][first[0][u] : first[0][u + 1]]:
            share = 1 / (first[0][partner + 1] - first[0][partner])
            for slot in range(scored[0][partner], scored[0][partner + 1]):
                halfway[scored[1][slot]] += share * scores[slot]
        for partner in range(width):
            degree = second[0][partner + 1] - second[0][partner]
            if halfway[partner] > 0 and degree:
                share = halfway[partner] / degree
                for slot in range(second[0][partner], second[0][partner + 1]):
                    row[np.uint32(second[1][np.uint64(slot)])] += share
        place, end = kept[0][u], kept[0][u + 1]
        for v in prior[1][prior[0][u] : prior[0][u + 1]]:
            kept[1][place], values[place] = v, row[v]
            row[v] = 0.0
            place += 1
        room = end - place
        # Entries that tie with the first one left out are left out too, whatever their order.
        floor = np.partition(row, width - room - 1)[width - room - 1] if room < width else 0.0
        for v in range(width):
            if row[v] > floor:
                kept[1][place], values[place] = v, row[v]
                place += 1
