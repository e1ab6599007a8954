"""Reads SIF, and tables with an interaction on each row, STRING's among them."""

import re
from dataclasses import replace

import numpy as np

from cyplugin.core.errors import InputError
from cyplugin.core.network import AUTO_WEIGHT, NO_WEIGHT, EdgeTable, choose_weight_column
from cyplugin.formats.edges import ORGANISM, EdgeCollector, EdgeOptions
from cyplugin.formats.headers import find_header, paired_columns, usual_width
from cyplugin.formats.numbers import is_missing, is_number
from cyplugin.formats.tables import SPACES, TAB, Row, Table

# Titles that mean "higher is surer", beside those that every source of networks accepts.
_CONFIDENCE = (
    "(edge|interaction|combined|confidence|mi|saint)?(score|weight)s?",
    "conf|confidence|prob|probability|pint|pinteraction|reliability|strength|value|w|v3|column3|2",
)
_SIF_TYPES = re.compile(r"pp|pd|pr|rc|cr|gl|pm|mp|ppi|interacts.?with|in-complex-with")
_STRING_ID = re.compile(r"(\d+)\.(.+)")


def is_sif(table: Table) -> bool:
    if table.suffix == ".sif":
        return True
    rows = table.below(table.after_titles())
    links = [row for row in rows if len(row.cells) > 1]
    typed = all(len(row.cells) > 2 and _SIF_TYPES.fullmatch(row.cells[1]) for row in links)
    return bool(links) and typed


def read_sif(table: Table, options: EdgeOptions) -> EdgeTable:
    if options.weight not in (AUTO_WEIGHT, NO_WEIGHT, None):
        raise InputError(f"{table.name} is a SIF file, which has no weights.")
    header = find_header(table, options.header)
    edges = EdgeCollector(table, None)
    lines, sources, targets = [], [], []
    for row in table.rows(header):
        source, partners = row.cells[0], [cell for cell in row.cells[2:] if cell]
        if not source or (len(row.cells) > 1 and not partners):
            raise table.error(
                row.line, "a SIF row needs a protein, an interaction type and a partner"
            )
        edges.positions.__getitem__(source)  # A protein may stand alone.
        lines += [row.line] * len(partners)
        sources += [source] * len(partners)
        targets += partners
    edges.add(lines, sources, targets, [])
    return edges.finish(options)


def read_edge_list(table: Table, options: EdgeOptions) -> EdgeTable:
    header = _named_header(table, options) or find_header(table, options.header)
    rows = table.below(header)
    pairs = paired_columns(header) if options.columns is None else {}
    id_column = "stringid" if "stringid" in pairs else "nodestringid"
    id_column = id_column if id_column in pairs else next(iter(pairs), "")
    ends = pairs.pop(id_column) if pairs else _choose_ends(table, header, rows, options)
    weight = _choose_weight(table, header, rows, ends, options.weight)
    title = None if weight is None else header.cell(weight) or f"column {weight + 1}"
    if header.cells and not paired_columns(header):
        table.notes.append(
            f"Took line {header.line}, {' '.join(header.cells)!r:.60}, for a header."
        )

    edges = EdgeCollector(table, title)
    others = [column for pair in pairs.values() for column in pair]
    for lines, cells in table.blocks(header, [*ends, weight, *others], width=_width(table, header)):
        edges.add(lines, *cells[:3])
        for position, values in enumerate(cells[3:]):
            edges.describe(header.cells[others[position // 2 * 2]], cells[position % 2], values)
    labels = [key for name in ("symbol", "name", "^node$") for key in pairs if re.search(name, key)]
    label_column = header.cells[pairs[labels[0]][0]] if labels else None
    from_string = header.find("combinedscore") is not None or "stringid" in id_column
    if from_string:
        _split_string_ids(edges)
    result = edges.finish(options, label_column=label_column, id_column=header.cell(ends[0]))
    return _string_scores(result) if from_string else result


def column_number(table: Table, header: Row, choice: str | int) -> int:
    """Resolve a title or a 1-based number to a position."""
    titles = [cell.casefold() for cell in header.cells]
    width = max(len(row.cells) for row in [header, *table.sample])
    if isinstance(choice, str) and choice.strip().casefold() in titles:
        return titles.index(choice.strip().casefold())
    if str(choice) in map(str, range(1, width + 1)):
        return int(choice) - 1
    choices = f"{', '.join(filter(None, header.cells)):.400} or " if header.cells else ""
    raise InputError(f"{table.name} has no column {choice!r}; choose {choices}1 to {width}.")


def _named_header(table: Table, options: EdgeOptions) -> Row | None:
    """The row that holds the titles which the caller gave."""
    choices = [*(options.columns or ()), options.weight]
    titles = {str(c).strip().casefold() for c in choices if c not in (AUTO_WEIGHT, NO_WEIGHT, None)}
    titles = {title for title in titles if not title.isdigit()}
    if options.header is False or not titles:
        return None
    rows = table.sample + table.comments
    found = (row for row in rows if titles <= {cell.casefold() for cell in row.cells})
    header = find_header(table, options.header)
    return header if header.cells else next(found, header)


def _choose_ends(
    table: Table, header: Row, rows: list[Row], options: EdgeOptions
) -> tuple[int, int]:
    if options.columns is not None:
        chosen = [column_number(table, header, choice) for choice in options.columns]
        if len(chosen) != 2 or chosen[0] == chosen[1]:
            raise InputError("Choose two different columns for the ends of an interaction.")
        return chosen[0], chosen[1]
    filled = [i for i in range(100) if any(row.cell(i) for row in rows)]
    if header.cells and len(filled) > 2:  # Row numbers have no title, or count up.
        numbers = [row.cell(filled[0]) for row in rows]
        counting = len(rows) > 2 and numbers in (
            [str(i + s) for i in range(len(rows))] for s in (0, 1)
        )
        if not header.cell(filled[0]) or (counting and not is_number(rows[0].cell(filled[2]))):
            del filled[0]
    first, second = filled[:2] if len(filled) > 1 else (0, 1)
    if (
        rows
        and not any(is_number(row.cell(first)) for row in rows)
        and all(re.fullmatch(r"\d[.,]\d+", row.cell(second)) for row in rows)
    ):
        raise table.error(
            rows[0].line, f"{rows[0].cell(second)!r} is a number where a second protein should be"
        )
    return first, second


def _choose_weight(
    table: Table, header: Row, rows: list[Row], ends: tuple[int, int], weight: str | int | None
) -> int | None:
    if weight in (None, NO_WEIGHT):
        return None
    if weight != AUTO_WEIGHT:
        column = column_number(table, header, weight or 0)
        if column in ends:
            raise InputError(f"The column {weight!r} holds proteins, so it cannot be the weight.")
        return column
    if not header.cells:
        return _untitled_weight(table, rows, max(ends) + 1)
    known = choose_weight_column(header.cells, AUTO_WEIGHT)
    found = header.cells.index(known) if known else header.find(*_CONFIDENCE)
    if found is not None and found not in ends:
        return found
    numeric = [
        repr(title)
        for column, title in enumerate(header.cells)
        if title and column not in ends and any(is_number(row.cell(column)) for row in rows[:20])
    ]
    if numeric:
        table.notes.append(
            f"Used no weights; choose {' or '.join(numeric[:5])} if it is a confidence."
        )
    return None


def _untitled_weight(table: Table, rows: list[Row], column: int) -> int | None:
    values = [row.cell(column) for row in rows if not is_missing(row.cell(column))]
    if values and not any(map(is_number, values)):
        if any(re.match(r"[-+−]?\d*[.,]?\d+\s*%|[−(]\d|\{'weight'", value) for value in values):
            return column  # Meant as weights, so they are refused rather than passed over.
        table.notes.append(f"Used no weights, as column {column + 1} holds text.")
        return None
    split = [row for row in rows if len(row.cells) == column + 2]
    if (
        table.delimiter == ","
        and split
        and all(r.cells[-2] in ("0", "1") and r.cells[-1].isdigit() for r in split)
        and any(r.cells[-2] == "0" for r in split)
    ):
        number = ",".join(split[0].cells[-2:])
        raise table.error(
            split[0].line,
            f"{number} could be one weight or two columns; use a point, or choose the weight",
        )
    return column


def _width(table: Table, header: Row) -> int | None:
    """A row with too many cells has a delimiter inside a name or number, which shifts the rest."""
    if table.delimiter == TAB:
        return None
    if header.cells:
        return len(header.cells)
    rows = table.below(header)
    widest = usual_width(rows) if table.delimiter == SPACES else max(len(r.cells) for r in rows)
    return max(widest, 3)


def _split_string_ids(edges: EdgeCollector) -> None:
    """A STRING id is a taxon id, a point and the protein's id at its source."""
    matches = [match for key in edges.positions if (match := _STRING_ID.fullmatch(key))]
    if len(matches) == len(edges.positions):
        ids = list(edges.positions)
        edges.describe(ORGANISM, ids, [match[1] for match in matches])
        edges.describe("protein id", ids, [match[2] for match in matches])


def _string_scores(edges: EdgeTable) -> EdgeTable:
    weights = edges.weights
    if weights is None:
        return edges
    note = f"Weighted by STRING's {edges.weight_column!r}"
    if 1 < np.nanmax(weights, initial=0) <= 1000 and not (weights % 1 > 0).any():
        weights, note = weights / 1000, f"{note}, divided by 1,000"
    return replace(edges, weights=weights, notes=[*edges.notes, f"{note}."])
