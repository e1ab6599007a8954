"""Reads sequence scores: BLAST and DIAMOND tables, and lists of bit scores or e-values."""

import sys
from collections.abc import Sequence
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.cells import to_numbers
from cyplugin.core.errors import InputError
from cyplugin.core.orthologs import SequenceScores
from cyplugin.formats.headers import find_header, paired_columns, usual_width
from cyplugin.formats.sheets import read_from
from cyplugin.formats.tables import Row, Table

ScoreKind: TypeAlias = Literal["bitscore", "similarity", "evalue"]
SCORE_KINDS: dict[ScoreKind, str] = {
    "bitscore": "bit scores",
    "similarity": "similarities from 0 to 1",
    "evalue": "e-values, and turned them into approximate bit scores",
}
BLAST_WIDTH = 12
# bits = log2(search space / e-value); 400 residues against a proteome of 10 million is 2**32.
SEARCH_SPACE_BITS = 32
SMALLEST_EVALUE = 1e-180  # BLAST prints 0 below this


def read_similarity(path: str | Path, *, kind: ScoreKind | None = None) -> SequenceScores:
    """Open pairs of proteins with scores. `kind` says what a three-column file's values are."""
    if kind is not None and kind not in SCORE_KINDS:
        raise InputError(f"Unknown kind of score {kind!r}; choose from: {', '.join(SCORE_KINDS)}.")
    table = read_from(path, Table)
    header = find_header(table)
    columns, kind = _choose_columns(table, header, kind)
    first: list[str] = []
    second: list[str] = []
    parts, skipped = [], 0
    three_columns = usual_width(table.below(header)) == 3 and len(header.cells) <= 3
    for lines, cells in table.blocks(header, columns, width=3 if three_columns else None):
        values = to_numbers(cells[2], partial(_refusal, table, lines), table.delimiter == ";")
        for row in np.flatnonzero(~(np.isfinite(values) & (values >= 0)))[:1]:
            raise _refusal(table, lines, row, "is missing, negative or infinite")
        named = list(map(all, zip(cells[0], cells[1], strict=True)))
        skipped += named.count(False)
        first += map(sys.intern, compress(cells[0], named))
        second += map(sys.intern, compress(cells[1], named))
        parts.append(values[named])
    if not parts:
        raise InputError(f"{table.name} has a header but no scores.")
    scores = np.concatenate(parts)
    kind = kind or _kind_of(scores, table)
    note = f"Read the {len(scores):,} values in {table.name} as {SCORE_KINDS[kind]}."
    note += f" Skipped {skipped:,} that lack an identifier." * bool(skipped)
    scores = _bits(scores) if kind == "evalue" else scores
    return SequenceScores(first, second, scores, name=table.name, notes=(note, *table.notes))


def _refusal(table: Table, lines: Sequence[int], row: int, fault: str) -> InputError:
    return table.error(lines[row], f"the score {fault}")


def _choose_columns(
    table: Table, header: Row, kind: ScoreKind | None
) -> tuple[list[int], ScoreKind | None]:
    ends = list(next(iter(paired_columns(header).values()), (0, 1)))
    for row in table.comments:  # BLAST's format 7 and DIAMOND's verbose header name the columns.
        if row.cells[0].startswith("Fields:") and not header.cells:
            header = row._replace(cells=",".join(row.cells).removeprefix("Fields:").split(","))
    titles: dict[ScoreKind, str] = {"bitscore": "bits|bitscores?", "evalue": "evalues?|eval|expect"}
    for named, title in titles.items():
        if (column := header.find(title)) is not None and kind in (None, named):
            return [*ends, column], named
    rows = table.below(header)
    width = usual_width(rows) or 3
    if width >= BLAST_WIDTH:
        return ([*ends, 10], kind) if kind == "evalue" else ([*ends, 11], "bitscore")
    if width != 3:
        raise table.error(
            rows[0].line,
            f"expected two identifiers and a score, or BLAST's {BLAST_WIDTH} columns, not {width}",
        )
    return [*ends, min({0, 1, 2} - set(ends))], kind


def _kind_of(values: FloatArray, table: Table) -> ScoreKind:
    """Only e-values span many orders of magnitude; only bit scores are mostly above 10."""
    positive = values[values > 0]
    tiny = np.count_nonzero(positive < 1e-5)
    zeros = len(values) - len(positive)
    if (
        (tiny and (tiny + zeros) * 10 >= len(values))
        or (positive < 1e-20).any()
        or not len(positive)
    ):
        return "evalue"
    if table.suffix == ".evals" or np.median(positive) > 10:
        return "bitscore"
    if 0.1 < values.max() <= 1 and np.median(values) > 1e-3:
        return "similarity"
    raise InputError(
        f"The values in {table.name}, from {values.min():g} to {values.max():g}, could be "
        f"scores or e-values; say which kind they are: {', '.join(SCORE_KINDS)}."
    )


def _bits(evalues: FloatArray) -> FloatArray:
    smallest = evalues[evalues > 0].min(initial=SMALLEST_EVALUE)
    return np.maximum(SEARCH_SPACE_BITS - np.log2(np.maximum(evalues, smallest)), 0)
