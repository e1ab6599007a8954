"""Reads SIF, and tables with an interaction on each row, STRING's among them."""

import re

from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable, choose_weight_column
from cyplugin.core.reading import AUTO_WEIGHT, NO_WEIGHT
from cyplugin.formats import string_db
from cyplugin.formats.edges import EdgeCollector, EdgeOptions
from cyplugin.formats.headers import CONFIDENCE_TITLES, find_header, paired_columns, usual_width
from cyplugin.formats.numbers import is_missing, is_number
from cyplugin.formats.tables import SPACES, TAB, Row, Table

_SIF_TYPES = re.compile(r"pp|pd|pr|rc|cr|gl|pm|mp|ppi|interacts.?with|in-complex-with")
_FRACTION = re.compile(r"[01][.,]\d+")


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
    header = table.header_with("sharedinteraction") or find_header(table, options.header)
    if not header.cells and options.header is None:
        header = _named_header(table, options) or header
    rows = table.below(header)
    pairs = paired_columns(header) if options.columns is None else {}
    if not (pairs or options.columns) and header.find("sharedinteraction") is not None:
        raise InputError(
            f"{table.name} is a Cytoscape edge table, which does not list the ends of its edges; "
            "export the network instead (File, Export, Network to File)."
        )
    # A table may name each protein twice, by an id and by a symbol that need not be unique.
    id_key = min(pairs, key=lambda key: "stringid" not in key, default="")
    ends = pairs.pop(id_key) if pairs else _choose_ends(table, header, rows, options)
    weight = _choose_weight(table, header, rows, ends, options.weight)
    title = None if weight is None else header.cell(weight) or f"column {weight + 1}"

    edges = EdgeCollector(table, title)
    others = [column for pair in pairs.values() for column in pair]
    for lines, cells in table.blocks(header, [*ends, weight, *others], width=_width(table, header)):
        edges.add(lines, *cells[:3])
        for position, values in enumerate(cells[3:]):
            edges.describe(header.cells[others[position // 2 * 2]], cells[position % 2], values)
    labels = [key for name in ("symbol", "name", "^node$") for key in pairs if re.search(name, key)]
    label_column = header.cells[pairs[labels[0]][0]] if labels else None
    if from_string := string_db.is_string(header):
        string_db.split_ids(edges)
    result = edges.finish(options, label_column=label_column, id_column=header.cell(ends[0]))
    return string_db.scale_scores(result) if from_string else result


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
    rows = table.sample + table.comments if titles else []
    return next((row for row in rows if titles <= {cell.casefold() for cell in row.cells}), None)


def _choose_ends(
    table: Table, header: Row, rows: list[Row], options: EdgeOptions
) -> tuple[int, int]:
    if options.columns is not None:
        chosen = [column_number(table, header, choice) for choice in options.columns]
        if len(chosen) != 2 or chosen[0] == chosen[1]:
            raise InputError("Choose two different columns for the ends of an interaction.")
        return chosen[0], chosen[1]
    filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if header.cells and len(filled) > 2:
        passed_over = {header.find(CONFIDENCE_TITLES[0]), header.find("interaction(type)?|type")}
        if not header.cell(filled[0]) or _counts_rows(rows, filled[0], filled[2]):
            passed_over.add(filled[0])
        filled = [column for column in filled if column not in passed_over]
    first, second = filled[:2] if len(filled) > 1 else (0, 1)
    for column in (first, second):
        if rows and all(_FRACTION.fullmatch(row.cell(column)) for row in rows):
            cause = f"{rows[0].cell(column)!r} is a number where a protein should be"
            raise table.error(rows[0].line, f"{cause}; choose the columns that hold the proteins")
    return first, second


def _counts_rows(rows: list[Row], column: int, third: int) -> bool:
    numbers = [row.cell(column) for row in rows]
    counts = ([str(start + i) for i in range(len(rows))] for start in (0, 1))
    return numbers in counts and not is_number(rows[0].cell(third))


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
    found = header.cells.index(known) if known else header.find(*CONFIDENCE_TITLES)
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
    tails = [",".join(row.cells[column:]) for row in rows if len(row.cells) > column + 1]
    if table.delimiter == "," and tails and all(re.fullmatch(r"0,\d+", tail) for tail in tails):
        line = next(row.line for row in rows if len(row.cells) > column + 1)
        cause = f"{tails[0]} could be one weight or two columns; use a point, or choose the weight"
        raise table.error(line, cause)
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
