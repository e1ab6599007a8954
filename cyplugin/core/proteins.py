"""What node columns say of the proteins: labels, other identifiers and measurements."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.cells import (
    Cells,
    as_text,
    filled_cells,
    find_title,
    is_missing,
    mostly_numbers,
    title_like,
    titles_like,
    to_numbers,
)
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions

# Columns of readable names, best first. stringApp keeps the STRING id in "name".
LABEL_TITLES = (
    "displayname",
    "(?:official|hgnc|gene|approved)?symbol",
    "(?:prey|external)?genename|(?:stringdb)?preferredname|preygene",
)
_BOOKKEEPING = "suid|selected|numchildren|numdescendents"


def read_labels(raw: Interactions, wanted: str | None) -> tuple[Sequence[str], str | None]:
    """What to call each node, and the column that says so. A blank falls back to the name."""
    if wanted is None:
        columns = titles_like(raw.node_columns, *LABEL_TITLES)
    elif wanted.casefold() in ("name", *map(str.casefold, raw.ends)):
        columns = []
    else:
        columns = [find_title(raw.node_columns, wanted, "node column")]
    for column in columns:
        labels = _identifiers(raw.node_columns[column])
        if wanted or len(labels) < 3 or mostly_differ(labels):
            pairs = zip(labels, raw.node_names, strict=True)
            return [label or name or "unnamed" for label, name in pairs], column
    return [name or "unnamed" for name in raw.node_names], None


def read_aliases(raw: Interactions) -> dict[str, Sequence[str | None]]:
    """Columns that may be identifiers; a count or a category must not join a file."""
    aliases: dict[str, Sequence[str | None]] = {}
    for column, cells in raw.node_columns.items():
        values = _identifiers(cells)
        fractions = any("." in value for value in values if value) and mostly_numbers(values)
        if mostly_differ(values) and not fractions and not title_like([column], _BOOKKEEPING):
            aliases[column] = values
    return aliases


def read_measurements(raw: Interactions) -> dict[str, FloatArray]:
    measurements = {}
    for column, cells in raw.node_columns.items():
        if mostly_numbers(filled_cells(cells)) and not title_like(
            [column], _BOOKKEEPING, "name|sharedname|id"
        ):
            with suppress(InputError):
                values = to_numbers(cells, lambda *_: InputError(), raw.decimal_comma)
                measurements[column] = np.where(np.isinf(values), np.nan, values)
    return measurements


def mostly_differ(values: Sequence[str | None]) -> bool:
    filled = list(filter(None, values))
    return 2 * len(set(filled)) > len(filled)


def told_apart(labels: Sequence[str], ids: Sequence[object]) -> list[str]:
    """The labels, with namesakes as "label (id)"."""
    uses = Counter(labels)
    if len(uses) == len(labels):
        return list(labels)
    taken, unique = set(labels), []
    for label, key in zip(labels, ids, strict=True):
        node = label
        while uses[label] > 1 and node in taken:
            node = f"{node} ({key})"
        taken.add(node)
        unique.append(node)
    return unique


def _identifiers(cells: Cells) -> list[str | None]:
    texts = ("" if isinstance(cell, bool | list | dict) else as_text(cell) for cell in cells)
    return [None if is_missing(text) else text for text in texts]
