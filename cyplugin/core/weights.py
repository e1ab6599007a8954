"""Chooses the weight column, and turns whatever it measures into confidences."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray
from cyplugin.core.cells import filled_cells, find_title, mostly_numbers, title_like, titles_like
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions
from cyplugin.core.reading import AUTO_WEIGHT, NO_WEIGHT, EdgeChoice
from cyplugin.core.summary import Statement

STRING_CITATION = (
    "Szklarczyk D et al. (2023). The STRING database in 2023: protein-protein association "
    "networks and functional enrichment analyses for any sequenced genome of interest. "
    "Nucleic Acids Research 51, D638-D646."
)
STRING_PRIOR = 0.041  # the chance that STRING grants any pair, and counts once in a combination
_COMBINED = "stringdbscore|(?:stringdb)?combinedscore"
_EXPERIMENTS = (
    "(?:stringdb)?(?:experiments|experimental|experimentallydeterminedinteraction|escore)"
)
_TRANSFERRED = "experimentstransferred"  # from other organisms; the other exports include it
_TEXT_MINING = "(?:stringdb)?(?:(?:automated)?textmining|tscore)"
_OTHER_CHANNELS = (
    "(?:stringdb)?(?:neighborhood|fusion|coocc?urr?ence|coexpression|databases?|homology|"
    "experiments|textmining)(?:transferred)?"
)
# Titles that mean "higher is surer", best first.
WEIGHT_TITLES = (
    _COMBINED,
    "weight",
    "confidence",
    "mist(?:score)?",
    "(?:edge|interaction|combined|confidence|mi|intactmi|saint|apms)?(?:score|weight)s?",
    "avgp|n?wd(?:score)?|comppass(?:n?wd)?(?:score)?",
    "conf|confidencevalue|prob|probability|pint|pinteraction|reliability|strength|value|w",
    "(?:pearson|spearman)s?(?:r|rho|cor|correlation)?|cor|corr|correlation|pcc|r|rho",
    "v3|column3|2|0",  # what R, Cytoscape and pandas call a third column that has no title
)
_P_VALUE = re.compile(
    r"(?:^| )(?:(?:adj|log\d*)?[pq](?:$| adj\w*| corr\w*| bh)|(?:adj)?[pqe] ?val(?:ue)?s?|padj\w*|"
    r"\w?fdr|pep|fwer|expect|bonferroni|false discovery rate|significance|pw|pni)(?: |$)"
)
_DISTANCE = re.compile(r"(?:^| )(?:dist|distances?|dissimilarity|rank|cost|kd|rmsd|pae)(?: |$)")
_LOGARITHM = re.compile(r"(?:^| )(?:neg|minus|m|n)?(?:log|lg|ln)(?:\d|p| |$)")
_AMOUNT = r"\w*(?:count|spec(?!i)|psm|peptides|intensit|abundance|lfq|ibaq|nsaf|reads)\w*"
_UNTELLING = r"column\d+|v\d|\d+|weight|value|score"
TINY = 1e-6  # a tenth of e-values are below this, and no confidences that anyone would keep
# Counts and intensities have a long tail, beside which a typical edge would count for nothing.
# Its signs: the 90th percentile at this many times the median, or the 99th beside the 90th.
LONG_TAIL = (4.0, 1.4)
LOWEST_RANK_CONFIDENCE = 0.6  # abundance says little of binding, so even the least gets this


@dataclass
class Weights:
    column: str | None = None
    values: FloatArray | None = None  # for each row: higher is surer, NaN is blank
    min_weight: float | None = None
    kept: BoolArray | None = None  # the rows with any evidence, if some have none
    notes: list[str] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)

    def tell(self, note: str, methods: str, *citations: str) -> None:
        self.notes.append(note)
        self.statements.append(Statement("Weights", methods, citations))


def weight_candidates(titles: Iterable[str]) -> list[str]:
    """The edge columns that are taken as confidences unasked, best first."""
    # Not every source keeps its columns in order. An app's own column goes before a namesake.
    titles = sorted(titles, key=lambda title: ("::" not in title, len(title), title))
    if not title_like(titles, _COMBINED, _TEXT_MINING):
        return titles_like(titles, *WEIGHT_TITLES)
    return titles_like(titles, _EXPERIMENTS, *WEIGHT_TITLES)


def string_scale(raw: Interactions, column: str, values: FloatArray) -> int:
    """STRING's downloads score from 0 to 1,000, and its other exports from 0 to 1."""
    scored = title_like([column], _COMBINED) or (
        title_like(raw.edge_columns, _COMBINED, _TEXT_MINING)
        and title_like([column], _EXPERIMENTS, _TEXT_MINING, _OTHER_CHANNELS)
    )
    whole = scored and 1 < np.nanmax(values, initial=0) <= 1000 and not (values % 1 > 0).any()
    return 1000 if whole else 1


def read_weights(raw: Interactions, choice: EdgeChoice, kept: BoolArray) -> Weights:
    """Only the `kept` rows have to hold weights that can be used."""
    weights = Weights(min_weight=choice.min_weight)
    if choice.weight in (None, NO_WEIGHT):
        return weights
    if choice.weight == AUTO_WEIGHT:
        column = _default_column(raw, weights.notes)
    else:
        column = find_title(
            raw.edge_columns, str(choice.weight), "edge column", numbered=bool(raw.ends)
        )
    if column is None:
        return weights
    if column in raw.ends:
        raise InputError(f"The column {column!r} holds proteins, so it cannot be the weight.")
    values = np.where(kept, raw.numbers(column), np.nan)
    weights.column = column
    if title_like([column], _COMBINED) or title_like(raw.edge_columns, _COMBINED, _TEXT_MINING):
        values = _from_string(raw, column, values, weights)
    weights.values = values = _higher_is_surer(raw, column, values, weights)
    for row in np.flatnonzero(np.isinf(values))[:1]:
        raise raw.refusal(row, column, "is infinite")
    if choice.min_weight is None or choice.min_weight < 0:
        for row in np.flatnonzero(values < 0)[:1]:
            remedy = "give a cut-off of 0 or more with --min-weight, or use --weight none"
            raise raw.refusal(row, column, f"is negative; {remedy}")
    return weights


def as_confidences(weights: FloatArray, column: str) -> FloatArray | None:
    """Ranks in place of counts and the like; None for those that serve as they are."""
    positive = weights[weights > 0]
    if len(positive) < 20:
        return None
    marks = np.percentile(positive, [50, 90, 99])
    probabilities = 0.5 < positive.max() <= 1  # whose long tail is the doubt itself
    tailed = (marks[1:] / marks[:-1] >= LONG_TAIL).any() and not probabilities
    if not (tailed or title_like([column], _AMOUNT) or _LOGARITHM.search(_words(column))):
        return None
    _, places, counts = np.unique(weights, return_inverse=True, return_counts=True)
    ranks = (counts.cumsum() - counts / 2) / len(weights)
    return np.asarray(LOWEST_RANK_CONFIDENCE + (1 - LOWEST_RANK_CONFIDENCE) * ranks[places])


def _default_column(raw: Interactions, notes: list[str]) -> str | None:
    own = [title for title in raw.edge_columns if title not in raw.ends]
    candidates = weight_candidates(own) if raw.weight_columns is None else raw.weight_columns
    channels = titles_like(own, _EXPERIMENTS, _TRANSFERRED)
    for column in candidates:
        cells = raw.edge_columns[column]
        sample = cells[:: len(cells) // 500 or 1]
        filled = filled_cells(sample) or filled_cells(cells)
        if not mostly_numbers(filled):
            notes += [f"Did not weigh by {column!r}, as it holds no numbers."] * bool(filled)
        elif column not in channels or any((raw.numbers(each) > 0).any() for each in channels):
            return column
    return None


def _from_string(
    raw: Interactions, column: str, values: FloatArray, weights: Weights
) -> FloatArray:
    if (scale := string_scale(raw, column, values)) > 1:
        values = values / scale
        weights.notes.append(f"Divided STRING's {column!r} by 1,000.")
        if weights.min_weight is not None and weights.min_weight > 1:
            weights.min_weight /= scale
    if title_like([column], _EXPERIMENTS):
        values = np.nan_to_num(values)  # stringApp leaves a channel blank that has no evidence.
        if other := title_like(raw.edge_columns, _TRANSFERRED):
            moved = np.nan_to_num(raw.numbers(other))
            values = _either(values, moved / string_scale(raw, other, moved))
        weights.kept = values > 0
        weights.tell(
            "Weighted by STRING's experimental evidence, and left out the pairs with none: text "
            "mining and co-expression join pathways, not subunits.",
            "Only STRING's experimental evidence channel was used, and pairs with no such "
            "evidence were left out.",
            STRING_CITATION,
        )
    elif title_like([column], _COMBINED) and "physical" not in raw.name.casefold():
        weights.tell(
            "In STRING's functional network the combined score is mostly text mining and "
            "co-expression, so clusters will be pathways more than complexes; for complexes, use "
            "the physical subnetwork, or the experimental channel of a web export or of "
            "protein.links.detailed.",
            "STRING's combined score was used, which in a functional network reflects "
            "association of any kind and not only physical binding.",
            STRING_CITATION,
        )
    return values


def _either(first: FloatArray, second: FloatArray) -> FloatArray:
    """Two scores combined by STRING's own rule."""
    both = 1 - (1 - first) * (1 - second) / (1 - STRING_PRIOR)
    return np.maximum(np.maximum(first, second), both * (np.minimum(first, second) > 0)).round(3)


def _higher_is_surer(
    raw: Interactions, column: str, values: FloatArray, weights: Weights
) -> FloatArray:
    words = _words(column)
    filled = values[~np.isnan(values)]
    cut = f'--where "{column}<=…"'
    if _DISTANCE.search(words):
        raise InputError(
            f"In {column!r} small values are the good ones, so it is no confidence; keep the "
            f"close pairs with {cut}, and use --weight none."
        )
    if title_like([column], "avgp|maxp|topo(?:avg|max)p|pint(?:eraction)?") or not len(filled):
        return values
    if _LOGARITHM.search(words):
        if not (_P_VALUE.search(words) and filled.max() <= 0):
            return values
        turned, how = -values, "with the sign changed"
    elif _P_VALUE.search(words) or (title_like([column], _UNTELLING) and _like_e_values(filled)):
        for row in np.flatnonzero(values < 0)[:1]:
            raise raw.refusal(row, column, "is negative, which no p-value is")
        smallest = filled[filled > 0].min(initial=0.1)
        turned, how = (
            np.maximum(-np.log10(np.maximum(values, smallest / 2 or smallest)), 0),
            "-log10",
        )
    else:
        return values
    if weights.min_weight is not None:
        raise InputError(
            f"In {column!r} small values are the good ones, so --min-weight would keep the worst "
            f"edges; use {cut}."
        )
    weights.tell(
        f"Took {column!r} for p-values or e-values, where small is good, and turned it round "
        f"({how}).",
        f"As small values of {column!r} are the surest, they were turned round ({how}).",
    )
    return turned


def _words(title: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", re.sub("(?<=[a-z]{2})(?=[A-Z])", " ", title).lower()))


def _like_e_values(values: FloatArray) -> bool:
    """Many are tiny, over many orders of magnitude, and few are near 1 as probabilities are."""
    positive = values[(values > 0) & np.isfinite(values)]
    if values.min() < 0 or not len(positive):
        return False
    tiny = np.percentile(positive, 10) < TINY * min(1, 10 * positive.max())
    return bool(tiny and np.mean((values > 0.5) & (values <= 1)) < 0.1)
