"""Chooses one organism from a file that holds several."""

import re
from collections import Counter

import numpy as np

from cyplugin.columns.ends import Pair
from cyplugin.core.cells import is_missing
from cyplugin.core.errors import InputError
from cyplugin.core.organisms import ORGANISMS
from cyplugin.formats.edges import EdgeRows

ALL_ORGANISMS = "all"
_COMMON_NAMES = {spelling: names[0] for names in ORGANISMS for spelling in names}
_MENTION = re.compile("|".join(rf"\b{name}\b" for name in _COMMON_NAMES if not name.isdigit()))


def organism_key(label: str | int) -> str:
    """One spelling for an organism's names and taxon ids; empty if it is not given."""
    spelling = str(label).strip().casefold()
    return "" if is_missing(spelling) else _COMMON_NAMES.get(spelling, spelling)


def mentions_organism(title: str) -> bool:
    return bool(_MENTION.search(title.casefold().replace("_", " ")))


def choose_organism(counts: Counter[str], wanted: str | int | None, name: str) -> str | None:
    """The key to keep: that of `wanted`, or else the commonest. None keeps everything."""
    ranked = sorted(filter(None, counts), key=lambda key: (-counts[key], key))
    if wanted is None:
        return ranked[0] if ranked else None
    key = organism_key(wanted)
    if key == ALL_ORGANISMS or not ranked:
        return None
    if key not in ranked:
        choices = ", ".join([*ranked[:10], ALL_ORGANISMS])
        raise InputError(
            f"{name} has nothing within the organism {wanted!r}; choose from: {choices}."
        )
    return key


def keep_organism(rows: EdgeRows, taxa: Pair | None, wanted: str | int | None) -> None:
    """Leave out the rows whose columns `taxa` do not both have the chosen organism."""
    if taxa is None or organism_key(wanted or "") == ALL_ORGANISMS:
        return
    first, second = [rows.codes[rows.derive(column, organism_key)] for column in taxa]
    within = (first == second) & rows.kept
    if wanted is None and 2 * within.sum() < rows.kept.sum():
        rows.table.notes.append("Kept every organism, as most interactions join two of them.")
        return
    codes, tally = np.unique(first[within], return_counts=True)
    counts = Counter({rows.names[code]: n for code, n in zip(codes, tally, strict=True)})
    if not counts and rows.kept.any():
        raise InputError(f"{rows.table.name} has no interaction within one organism.")
    if chosen := choose_organism(counts, wanted, rows.table.name):
        ours = within & (first == rows.names.index(chosen))
        rows.leave_out(~ours, f"not within the organism {chosen}")
