"""Aligns the networks of two or more species."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs, SequenceScores
from cyplugin.core.progress import SILENT, Progress
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.methods.isorank.scores import isorank_scores
from cyplugin.methods.isorank.sequences import PairScores, sequence_similarity
from cyplugin.methods.isorank.stars import group_proteins
from cyplugin.methods.kernels import explaining_compilation
from cyplugin.methods.orthology.joining import check_species


@dataclass(frozen=True, eq=False, repr=False)
class Alignment:
    """Groups of orthologs, and the IsoRank scores behind them."""

    orthologs: Orthologs
    labels: dict[str, list[str]]  # each species' proteins, in the order of the matrices
    matrices: PairScores

    def __repr__(self) -> str:
        return f"<Alignment of {', '.join(self.labels)}: {len(self.orthologs.groups)} groups>"

    @property
    def notes(self) -> Sequence[str]:
        return self.orthologs.notes

    def scores(self) -> Iterator[tuple[str, str, str, str, float]]:
        """Rows of species, id, species, id and score, best first within each two species."""
        for (first, second), matrix in self.matrices.items():
            cells = matrix.tocoo()
            order = np.argsort(-cells.data, kind="stable")
            rows = (part[order].tolist() for part in (cells.row, cells.col, cells.data))
            for row, column, score in zip(*rows, strict=True):
                yield first, self.labels[first][row], second, self.labels[second][column], score


def align_networks(
    networks: Mapping[str, Network],
    scores: Sequence[SequenceScores],
    parameters: AlignmentParameters,
    progress: Progress = SILENT,
) -> Alignment:
    """Group the proteins that are alike in sequence and in their interaction partners."""
    species = check_species(networks)
    similarity, notes = sequence_similarity(networks, scores, progress.part(0, 0.1))
    matrices: PairScores = {}
    blocks = {(a, a): sparse.csr_array((len(networks[a]),) * 2) for a in species}
    bounds = np.linspace(0.1, 0.9, len(similarity) + 1)
    with explaining_compilation(progress):
        for number, ((a, b), alike) in enumerate(similarity.items()):
            part = progress.part(bounds[number], bounds[number + 1])
            matrices[a, b] = isorank_scores(networks[a], networks[b], alike, parameters, part)
            # Undo the scaling to 1, which favours the two species that have the fewest hits.
            blocks[a, b] = matrices[a, b].multiply(alike > 0) * alike.sum()
            blocks[b, a] = blocks[a, b].T
    graph = sparse.block_array([[blocks.get((a, b)) for b in species] for a in species])
    owners = np.repeat(np.arange(len(species)), [len(networks[name]) for name in species])
    found = group_proteins(graph.tocsr(), owners, parameters.beta, progress.part(0.9, 1))
    members = [(name, label) for name in species for label in networks[name].labels]
    groups = [tuple(dict.fromkeys(members[protein] for protein in group)) for group in found]
    notes.append(f"IsoRankN put {sum(map(len, groups)):,} proteins in {len(groups):,} groups.")
    progress.report(1, "Grouping orthologs")
    return Alignment(
        Orthologs(list(groups), name="the alignment", notes=tuple(notes)),
        {name: networks[name].labels for name in species},
        matrices,
    )
