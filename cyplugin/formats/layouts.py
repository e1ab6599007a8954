"""Reads networks in text that is not a table of pairs: SIF, matrices and networkx's lists."""

import ast
import re
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.cells import PLACEHOLDERS, is_number, kind_of, to_numbers
from cyplugin.core.interactions import Interactions
from cyplugin.core.reading import AUTO_WEIGHT, Reading
from cyplugin.core.text import counted
from cyplugin.formats.documents import GraphDocument
from cyplugin.formats.headers import find_header
from cyplugin.formats.tables import MAX_TITLE_ROWS, Row, Table

_SIF_TYPES = re.compile(r"pp|pd|pr|rc|cr|gl|pm|mp|ppi|interacts.?with|in-complex-with")
_WITH_DICT = re.compile(r"^(?!#)(.+?)[ \t,;](.+?)[ \t,;](\{(?:'.*)?\})[ \t]*$", re.MULTILINE)


def read_layout(table: Table, reading: Reading) -> Interactions | None:
    if _WITH_DICT.match(table.text[: table.sample[0].end].rstrip().rpartition("\n")[2]):
        raw = _read_dicts(table)
    elif header := _matrix_header(table):
        raw = _read_matrix(table, header, reading)
    elif _is_sif(table, table.below(header := find_header(table, reading.header))):
        raw = _read_sif(table, header)
    else:
        return None
    return replace(raw, name=table.stem, file=table.name, notes=[*table.notes, *raw.notes])


def _is_sif(table: Table, rows: list[Row]) -> bool:
    """Whatever its suffix, the second column must hold types, and the later ones no scores."""
    links = [row.cells for row in rows if len(row.cells) > 2]
    types = {cells[1] for cells in links}
    names = {name for cells in links for name in (cells[0], *cells[2:])}
    typed = table.suffix == ".sif" or all(map(_SIF_TYPES.fullmatch, types))
    if not links or not typed or types & names or any(map(is_number, types)):
        return False
    numbered = kind_of([cells[0] for cells in links]) == "number"
    tails = [cells[-1] for cells in links]
    scores = kind_of(tails) == "fraction" or (kind_of(tails) == "number" and not numbered)
    # Under another suffix, rows of one width are an ordinary table, whose columns may be anything.
    return not scores and (table.suffix == ".sif" or len({len(row.cells) for row in rows}) > 1)


def _read_sif(table: Table, header: Row) -> Interactions:
    index: dict[str, int] = {}
    ends, types, skipped = [], [], 0
    for row in table.rows(header):
        partners = [cell for cell in row.cells[2:] if cell not in PLACEHOLDERS]
        if row.cells[0] in PLACEHOLDERS or (len(row.cells) > 1 and not partners):
            skipped += 1
            continue
        source = index.setdefault(row.cells[0], len(index))  # A protein may stand alone.
        ends += [(source, index.setdefault(partner, len(index))) for partner in partners]
        types += row.cells[1:2] * len(partners)
    sources, targets = np.array(ends, np.int64).reshape(-1, 2).T
    left_out = f", and left out {counted(skipped, 'row')} without two names" if skipped else ""
    notes = [f"Read {counted(len(ends), 'edge')} as SIF{left_out}."]
    return Interactions(list(index), sources, targets, {"interaction": types}, notes=notes)


def _read_dicts(table: Table) -> Interactions:
    graph = GraphDocument(table.name, "networkx's edge list", directed=False)
    parse = cache(lambda text: ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text)))
    for line, text in enumerate(table.text.split("\n"), 1):
        if text.strip() and not text.startswith("#"):
            match: Any = _WITH_DICT.match(text)
            try:
                graph.add_edge(match[1], match[2], dict(parse(match[3])), line)
            except (TypeError, ValueError, SyntaxError, MemoryError, RecursionError):
                raise table.error(line, "expected two proteins and a plain dict") from None
            graph.nodes |= {match[1]: {}, match[2]: {}}
    return graph.interactions()


def _matrix_header(table: Table) -> Row | None:
    """The row whose titles are the first cells of the rows below it."""
    for row in table.sample[:MAX_TITLE_ROWS]:
        body = [other.cells for other in table.below(row)[:20]]
        if len(body) > 2 and min(len(row.cells), max(map(len, body)) - 1) > 2:
            labelled = {cells[0].casefold() for cells in body} & set(map(str.casefold, row.cells))
            numbers = kind_of([cell for cells in body for cell in cells[1:20]])
            if len(labelled) > 0.7 * len(body) and numbers in ("number", "fraction"):
                return row
    for start in (0, 1):
        rows = [row.cells for row in table.sample[start : start + 20]]
        square = 3 < len(rows) <= min(map(len, rows), default=0) and all(map(is_number, rows[0]))
        if square and all(rows[i][j] == rows[j][i] for i in range(len(rows)) for j in range(i)):
            raise table.refusal("is a matrix that lacks labels; name its rows and its columns")
    return None


def _read_matrix(table: Table, header: Row, reading: Reading) -> Interactions:
    def numbers(row: Row) -> FloatArray:
        def refuse(at: int, fault: str) -> Exception:
            return table.error(row.line, f"{row.cells[at + 1]!r:.60} {fault}")

        return to_numbers(row.cells[1:], refuse, table.delimiter == ";")

    values = {row.cells[0]: numbers(row) for row in table.rows(header)}
    labels = header.cells[header.cells[0] not in values :]  # R leaves out the corner.
    if sorted(labels) != sorted(values) or max(map(len, values.values())) > len(labels):
        raise table.refusal("is a matrix whose rows and columns do not name the same proteins")
    matrix = np.zeros((len(labels), len(labels)))
    for position, label in enumerate(labels):
        row = values.pop(label)
        matrix[position, : len(row)] = np.where(np.isnan(row), 0, row)
    full = (matrix > 0).sum() == matrix.size - len(labels) and len(np.unique(matrix[:3])) > 2
    if full and not matrix.diagonal().any() and reading.weight == AUTO_WEIGHT:
        raise table.refusal(
            "looks like a matrix of distances, where small is good; keep the close pairs with "
            '--where "weight<=…" --weight none, or use --weight weight if large is good'
        )
    np.fill_diagonal(matrix, 0)
    sources, targets = np.nonzero(np.triu(matrix) if (matrix == matrix.T).all() else matrix)
    weights = matrix[sources, targets]
    columns = {} if (weights == 1).all() else {"weight": weights}
    notes = [f"Read a matrix of {len(labels):,} proteins."]
    return Interactions(labels, sources, targets, columns, notes=notes)
