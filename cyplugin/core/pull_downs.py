"""Recognises a table of baits and preys, and joins the two by gene."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.cells import Cells, as_text, is_filled, is_missing, title_like, titles_like
from cyplugin.core.errors import InputError
from cyplugin.core.filters import Condition
from cyplugin.core.interactions import Interactions

MAX_BFDR = 0.05
_BFDR = "(?:saint(?:express)?)?bfdr"
_SCORES = f"{_BFDR}|saint(?:score|probability)?|(?:topo)?(?:avg|max)p|mist(?:score)?|n?wd(?:score)?"
_COUNTS = ("avgspec", "avepsm|avgpsm|specsum|spectralcounts?|spec|psms?")
_PREY_GENE = "preygene(?:name|symbol)?|prey(?:symbol|name)"
_PREY_ID = r"(?:prey)?(?:uniprot\w*|accession|entrez\w*|geneid)|preys?(?:id)?"
_BAIT_GENE = "baitgene(?:name|symbol)?|baitsymbol"


@dataclass(frozen=True, eq=False)
class PullDowns:
    """Which bait caught which prey, as positions among the proteins; each pair stands once."""

    baits: IntArray
    preys: IntArray
    counts: FloatArray | None  # spectral counts, NaN where blank
    is_bait: BoolArray  # for each protein

    def only(self, pairs: BoolArray) -> Self:
        counts = None if self.counts is None else self.counts[pairs]
        return replace(self, baits=self.baits[pairs], preys=self.preys[pairs], counts=counts)

    def moved(self, place: IntArray, size: int) -> Self:
        """Among `size` proteins, where `place` has each one's new position, or -1."""
        baits, preys = place[self.baits], place[self.preys]
        pairs = np.flatnonzero((baits >= 0) & (preys >= 0) & (baits != preys))
        keys = baits[pairs].astype(np.int64) * size + preys[pairs]
        keys, pair = np.unique(keys, return_inverse=True)
        counts = None
        if self.counts is not None:
            counts = np.full(len(keys), np.nan)
            np.fmax.at(counts, pair, self.counts[pairs])
        is_bait = np.zeros(size, bool)
        is_bait[place[self.is_bait & (place >= 0)]] = True
        baits, preys = np.divmod(keys, max(size, 1))
        return type(self)(baits.astype(np.int32), preys.astype(np.int32), counts, is_bait)


class Catches(NamedTuple):
    """The ends of each edge, as its bait and its prey if it is one of the `rows`."""

    baits: IntArray
    preys: IntArray
    rows: BoolArray


def baits_and_preys(raw: Interactions) -> Catches | None:
    """None if these are not pull-downs."""
    sources, targets, rows = raw.sources, raw.targets, np.ones(len(raw.sources), bool)
    first, second = (title.casefold() for title in raw.ends or ("", ""))
    if "prey" in first or "bait" in second:
        return Catches(targets, sources, rows)
    if "bait" in first or "prey" in second:
        return Catches(sources, targets, rows)
    # An open network may hold other edges too, and has the columns of its whole collection.
    signs = titles_like(raw.edge_columns, _SCORES, _PREY_GENE, "bait", "apmsscore")
    filled = (is_filled(raw.edge_columns[column]) for column in signs)
    rows = next((each for each in filled if each.any()), ~rows)
    if not rows.any():
        return None
    if raw.directed:  # A study has fewer baits than preys.
        swapped = np.array(len(np.unique(sources[rows])) > len(np.unique(targets[rows])))
    else:
        degrees = np.bincount(np.concatenate([sources[rows], targets[rows]]), None, len(raw.nodes))
        swapped = degrees[sources] < degrees[targets]
        if column := title_like(raw.edge_columns, _PREY_GENE):  # which may name one of the ends
            genes = np.array(list(map(as_text, raw.edge_columns[column])), object)
            names = np.array(raw.node_names, object)
            swapped = (names[sources] == genes) | (swapped & (names[targets] != genes))
    return Catches(np.where(swapped, targets, sources), np.where(swapped, sources, targets), rows)


def default_conditions(raw: Interactions, given: Sequence[Condition]) -> list[Condition]:
    """The usual cut on BFDR, unless the user has made their own on any of the study's scores."""
    if title_like([each.column for each in given], _SCORES):
        return []
    for column in titles_like(raw.edge_columns, _BFDR):
        if (filled := is_filled(raw.edge_columns[column])).any():
            return [Condition(column, "<=", str(MAX_BFDR), or_blank=not filled.all())]
    return []


def spectral_counts(raw: Interactions) -> FloatArray | None:
    column = title_like(raw.edge_columns, *_COUNTS)
    with suppress(InputError):  # as where replicates are listed: "4|7"
        return raw.numbers(column) if column else None
    return None


def prey_identifiers(raw: Interactions, preys: IntArray) -> dict[str, Sequence[str | None]]:
    """Edge columns that name the prey in another way, with a value for each node."""
    found: dict[str, Sequence[str | None]] = {}
    for column in titles_like(raw.edge_columns, _PREY_ID):
        if column not in raw.ends:
            known = _of_nodes(preys, raw.edge_columns[column])
            found[column] = [known.get(node) for node in range(len(raw.nodes))]
    return found


def _of_nodes(ends: IntArray, cells: Cells) -> dict[int, str]:
    pairs = zip(ends.tolist(), map(as_text, cells), strict=True)
    return {node: text for node, text in pairs if not is_missing(text)}


def gene_names(raw: Interactions, catches: Catches, labels: Sequence[str]) -> list[str]:
    """The gene of each node. A bait such as "Lats2_HeLa" is the prey LATS2, if there is one."""
    genes, (baits, preys, rows) = list(labels), catches
    for ends, pattern in ((baits, _BAIT_GENE), (preys, _PREY_GENE)):
        if column := title_like(raw.edge_columns, pattern):
            for node, gene in _of_nodes(ends, raw.edge_columns[column]).items():
                genes[node] = gene
    caught = set(preys[rows].tolist())
    spellings = {genes[node] for node in caught}
    uses = Counter(gene.casefold() for gene in spellings)
    known = {gene.casefold(): gene for gene in spellings if uses[gene.casefold()] == 1}
    for node in set(baits[rows].tolist()) - caught:
        name = genes[node].casefold()
        found = {known[part] for part in name.split("_") if part in known}
        if name in known or len(found) == 1:
            genes[node] = known.get(name) or found.pop()
    return genes
