"""Groups proteins by their IsoRank scores (Liao, Lu, Baym, Singh and Berger, 2009).

A protein's star is its best matches in the other species. Stars are taken heaviest first, and each
is cut down to its tightest part by personalised PageRank (Andersen, Chung and Lang, 2006).
"""

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray, sparse_row
from cyplugin.core.progress import SILENT, Progress

MAX_LEAVES = 10  # in each species, as in the authors' program
DAMPING = 0.85
STARS_PER_STEP = 1000


def group_proteins(
    graph: sparse.csr_array, species: IntArray, beta: float, progress: Progress = SILENT
) -> list[list[int]]:
    """Disjoint groups in a symmetric graph of scores; `species` numbers each protein's species."""
    stars, weights = _stars(graph, species, beta)
    degrees = stars.sum(axis=1)
    centres = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    group_of = np.full(len(species), -1)
    groups: list[list[int]] = []
    for number, centre in enumerate(centres.tolist()):
        if number % STARS_PER_STEP == 0:
            progress.report(number / len(centres), "Grouping orthologs")
        if group_of[centre] >= 0:
            continue
        leaves, scores = sparse_row(stars, centre)
        nearest = group_of[leaves[scores.argmax()]]
        # A paralogue of a group's members has the same leaves: the two stars merge.
        if nearest >= 0 and set(leaves.tolist()).issuperset(
            member for member in groups[nearest] if species[member] != species[centre]
        ):
            groups[nearest].append(centre)
            group_of[centre] = nearest
        elif len(free := leaves[group_of[leaves] < 0]):
            groups.append(_tightest_part(stars, degrees, np.append(centre, free)).tolist())
            group_of[groups[-1]] = len(groups) - 1
    return [sorted(group) for group in groups]


def _stars(
    graph: sparse.csr_array, species: IntArray, beta: float
) -> tuple[sparse.csr_array, FloatArray]:
    """The links that are near the best for both ends, and the weight of each protein's star.

    A star weighs the sum of its best link to each species; summing all would favour big families.
    """
    links = graph.tocoo()
    count = species.max() + 1
    sides = links.row.astype(np.int64) * count + species[links.col]
    order = np.lexsort((links.col, -links.data, sides))
    sides, rows, columns, scores = (a[order] for a in (sides, links.row, links.col, links.data))
    best = np.searchsorted(sides, sides)
    near = (scores >= beta * scores[best]) & (np.arange(len(best)) - best < MAX_LEAVES)
    stars = sparse.csr_array((scores[near], (rows[near], columns[near])), shape=graph.shape)
    stars = stars.minimum(stars.T)
    mutual = stars.tocoo()
    heaviest = np.zeros((len(species), count))
    np.maximum.at(heaviest, (mutual.row, species[mutual.col]), mutual.data)
    return stars, heaviest.sum(axis=1)


def _tightest_part(stars: sparse.csr_array, degrees: FloatArray, star: IntArray) -> IntArray:
    """The centre, `star[0]`, and its closest leaves up to the cut of lowest conductance."""
    links = np.zeros((len(star), len(star)))
    for place, protein in enumerate(star):
        neighbours, scores = sparse_row(stars, protein)
        links[place] = scores @ (neighbours[:, None] == star)
    identity = np.eye(len(star))
    visits = np.linalg.solve(identity - DAMPING * links / links.sum(axis=0), identity[0])
    # Rounded, so that equal leaves keep their order whatever library solves the system.
    closeness = (visits / degrees[star]).round(9)
    order = np.append(0, 1 + np.argsort(-closeness[1:], kind="stable"))
    inside = 2 * np.tril(links[order][:, order]).sum(axis=1).cumsum()
    conductance = 1 - inside / degrees[star[order]].cumsum()
    return star[order[: conductance.argmin() + 1]]
