"""Reads tables with an interaction on each row, STRING's and Cytoscape's among them."""

import re
from functools import partial

from cyplugin.columns.ends import FEW_ROWS, NameColumns, Pair
from cyplugin.core.cells import PLACEHOLDERS, find_title, kind_of, mostly_numbers
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions
from cyplugin.core.reading import AUTO_WEIGHT, NO_WEIGHT, GeneListError, Reading
from cyplugin.core.weights import weight_candidates
from cyplugin.formats import string_db
from cyplugin.formats.edges import EdgeRows
from cyplugin.formats.headers import find_header, paired_columns
from cyplugin.formats.organisms import keep_organism
from cyplugin.formats.tables import SPACES, Row, Table

MAX_NAME_COLUMNS = 10
_REMEDY = "name the two columns of proteins with --columns, as in --columns 1,2"
_CROWDED = (
    "has proteins in more than two columns, as lists of complexes and adjacency lists have; "
    f"if it is an edge list, {_REMEDY}"
)
_EDGE_NAME = re.compile(r"(.+?) \(((?:[^()]|\([^()]*\))*)\) (.+)")  # Cytoscape's "A (pp) B"
_PUBMED_ID = re.compile(r"[1-4]?\d{7}")
# What a spreadsheet makes of SEPT2 or MARCH1.
_DATE = re.compile(r"^(?:\d\d?-(?:Mar|Sep|Oct|Dec)|\d{4}-\d\d-\d\d(?: 00:00:00)?)$", re.MULTILINE)


def read_edge_list(table: Table, reading: Reading) -> Interactions:
    header = _header(table, reading)
    rows = EdgeRows(table, header if header.cells else string_db.implied_header(table, header))
    numeric = [c for c in range(len(rows.titles)) if mostly_numbers(rows.sampled(c))]
    numeric = numeric[_has_row_numbers(rows) :]
    titled = weight_candidates(rows.titles) if rows.header.cells else []
    untitled = [] if rows.header.cells else [column for column in numeric[-1:] if column > 1]
    rows.expected = [rows.titles.index(title) for title in titled[:1]] + untitled
    ends, described, titles = _find_ends(rows, reading)
    _leave_out_na(rows, ends, titles)
    _refuse_grouped_rows(rows, ends)
    described |= string_db.split_ids(rows, ends)
    keep_organism(rows, described.pop(string_db.ORGANISM, None), reading.organism)
    how = "as pairs of {!r} and {!r}" if titles[0] != titles[1] else "from the edge names in {!r}"
    under = f"under the header on line {header.line}" if header.cells else "with no header"
    raw = rows.interactions(ends, described, f"{how.format(*titles)}, {under}", titles)
    numeric = [c for c in numeric if all(c not in pair for pair in (ends, *described.values()))]
    if not rows.header.cells:
        raw.weight_columns = titled = _untitled_weight(rows, ends, numeric)
    if numeric and not titled and reading.weight == AUTO_WEIGHT:
        raw.offer_weights([rows.titles[column] for column in numeric])
    if dates := _DATE.findall("\n".join(raw.node_names)):
        raw.note(f"A spreadsheet has turned names into dates, such as {min(dates)!r}.")
    return raw


def _find_ends(rows: EdgeRows, reading: Reading) -> tuple[Pair, dict[str, Pair], list[str]]:
    """The columns of the ends, those that name them in other ways, and the ends' titles."""
    pairs = paired_columns(rows.header)
    # A table may name each protein twice, by an id and by a symbol that need not be unique.
    ends = pairs.pop(min(pairs, key=lambda key: "stringid" not in key)) if pairs else None
    if reading.columns and (chosen := chosen_ends(rows, reading)) != ends:
        ends, pairs = chosen, {}
    kinds = {kind_of(rows.sampled(column)) for column in ends or ()}
    if not reading.columns and kinds <= {"number"} and (column := _edge_names(rows)) is not None:
        rows.load([column])
        a, b = (rows.derive(column, partial(_end, side)) for side in (1, 3))
        return (a, b), {}, [rows.titles[column]] * 2
    if (
        ends
        and rows.header.cells
        and (reading.columns or _look_like_ends(rows, ends, kinds, pairs))
    ):
        rows.load([*ends, *(column for pair in pairs.values() for column in pair)])
        described = {_node_title(rows, key, pair): pair for key, pair in pairs.items()}
    else:
        ends, described = _ends_by_data(rows, ends, bool(reading.columns))
    return ends, described, [rows.titles[column] for column in ends]


def _look_like_ends(rows: EdgeRows, ends: Pair, kinds: set[str], pairs: dict[str, Pair]) -> bool:
    """Titles may pair up mere categories, or two copies of one column."""
    first, second = map(rows.sampled, ends)
    others = (c for c in range(len(rows.titles))[:MAX_NAME_COLUMNS] if c not in ends)
    finer = [c for c in others if len(set(rows.sampled(c))) > 2 * len({*first, *second})]
    named = sum(kind_of(rows.sampled(c)) not in ("number", "fraction") for c in finer)
    return bool(pairs or "word" not in kinds) and named < 2 and (first != second or len(first) < 9)


def chosen_ends(rows: EdgeRows, reading: Reading) -> Pair:
    wanted = (str(choice).strip() for choice in reading.columns or ())
    chosen = [
        rows.titles.index(find_title(rows.titles, w, "column", numbered=True)) for w in wanted
    ]
    if len(chosen) != 2 or chosen[0] == chosen[1]:
        raise InputError("Choose two different columns for the ends of an interaction.")
    return chosen[0], chosen[1]


def _ends_by_data(rows: EdgeRows, ends: Pair | None, chosen: bool) -> tuple[Pair, dict[str, Pair]]:
    """The ends, and other names for them. Titles such as "source" may stand above mere words."""
    ragged = len({len(row.cells) for row in rows.sample}) > 2
    if ragged and not ends and rows.table.delimiter == SPACES:
        raise rows.table.refusal(_CROWDED)
    candidates = [column for column in range(len(rows.titles))[:100] if _names(rows, column)]
    if _has_row_numbers(rows) and len(candidates) > 2:
        candidates = [column for column in candidates if column]
    candidates = sorted({*candidates[:MAX_NAME_COLUMNS], *(ends or ())})
    rows.load(candidates or [0])
    columns = NameColumns({column: rows.text(column) for column in candidates})
    if not ends:
        ends = columns.linked()
        if ends and columns.has_third(ends):
            raise rows.table.refusal(_CROWDED)
        titled = max(map(len, rows.header.cells), default=0) > 1
        ends = ends or (None if ragged else columns.two_sides(titled))
    elif not (chosen or rows.header.find("baits?") is not None):
        linked = columns.linked()
        if linked and columns.shared(*linked) > 2 * columns.shared(*ends):
            ends = linked
        elif columns.rows > FEW_ROWS and (rows.codes[ends[0]] == rows.codes[ends[1]]).all():
            ends = None
    if not ends:
        raise rows.table.refusal(
            "lists proteins, but no two of its columns pair them up. To find the complexes among "
            f"a list of genes, give a network with --background, or use --references; "
            f"otherwise {_REMEDY}",
            GeneListError,
        )
    described = {}
    for pair in columns.companions(ends):
        readable = columns.kinds[pair[0]] == "symbol" != columns.kinds[ends[0]]
        described["symbol" if readable else rows.titles[pair[0]]] = pair
    return ends, described


def _names(rows: EdgeRows, column: int) -> bool:
    """Whether it could name proteins: it is mostly filled, and not with fractions."""
    cells = [cell for cell in rows.sampled(column) if cell not in PLACEHOLDERS]
    return 2 * len(cells) >= len(rows.sample) and kind_of(cells) != "fraction"


def _has_row_numbers(rows: EdgeRows) -> bool:
    """Under no title, or counting up, unless that may be a path of numbered proteins."""
    cells, header = rows.sampled(0), rows.header.cells
    counting = cells in ([str(i + start) for i in range(len(cells))] for start in (0, 1))
    sure = header or (len(cells) > FEW_ROWS and len(set(rows.sampled(1))) < len(cells))
    return all(map(str.isdigit, cells)) and (header[:1] == [""] or (counting and bool(sure)))


def _header(table: Table, reading: Reading) -> Row:
    """Titles that the caller gave settle it."""
    header = table.header_with("(?:shared)?name", "(?:shared)?interaction")
    header = header or find_header(table, reading.header)
    choices = {str(c).strip().casefold() for c in (*(reading.columns or ()), reading.weight)}
    titles = {c for c in choices - {AUTO_WEIGHT, NO_WEIGHT} if not c.isdigit()}
    if titles and not header.cells and reading.header is None:
        rows = table.sample + table.comments
        return next((row for row in rows if titles <= set(map(str.casefold, row.cells))), header)
    return header


def _node_title(rows: EdgeRows, key: str, pair: Pair) -> str:
    """Symbols get a title that makes them the labels."""
    readable = re.search("symbol|^(?:gene|preferred|display)?name|^node$|^gene$", key)
    symbols = kind_of(rows.sampled(pair[0])) in ("symbol", "word")
    return "symbol" if readable and symbols else key or rows.titles[pair[0]]


def _edge_names(rows: EdgeRows) -> int | None:
    """The column from which a Cytoscape edge table's ends can be had."""
    for column in range(len(rows.titles))[:100]:
        types = [match[2] for match in map(_EDGE_NAME.fullmatch, rows.sampled(column)) if match]
        if len(types) > 0.9 * len(rows.sample) and len(set(types)) <= max(1, len(types) / 2):
            return column
    if rows.header.find("sharedinteraction") is not None and not paired_columns(rows.header):
        raise rows.table.refusal(
            "is a Cytoscape edge table whose edge names do not hold their ends; export the "
            "network instead (File, Export, Network to File)"
        )
    return None


def _end(side: int, edge_name: str) -> str:
    match = _EDGE_NAME.fullmatch(edge_name)
    return match[side] if match else ""


def _refuse_grouped_rows(rows: EdgeRows, ends: Pair) -> None:
    """A bait may be written once for all its preys, which then stand below it or beside it."""
    first, second = (rows.text(column)[:200] for column in ends)
    pairs = list(zip(first, second, strict=True))
    later = [name for _, cell in pairs for name in re.split("[;|,] ?", cell)[1:]]
    blank, listed = (
        sum(not a and bool(b) for a, b in pairs),
        sum(map(set(first).__contains__, later)),
    )
    if len(pairs) > FEW_ROWS and 2 * max(blank, listed) > len(pairs):
        raise rows.table.refusal("groups several partners under one name; give each pair a row")


def _leave_out_na(rows: EdgeRows, ends: Pair, titles: list[str]) -> None:
    """NA is R's blank, but also a gene: only a prey, or a partner of itself, is taken for none."""
    if "NA" in rows.names:
        first, second = (rows.matching(column, "NA".__eq__) for column in ends)
        if (first & second).any() or ("prey" in titles[1].casefold() and not first.any()):
            rows.leave_out(first | second, "with NA for a name")
        elif (first | second).any():
            rows.table.notes.append("Took NA for the name of a protein.")


def _untitled_weight(rows: EdgeRows, ends: Pair, numeric: list[int]) -> list[str]:
    """The only column of numbers, or else the only one with fractions."""
    if rows.table.delimiter == ",":
        tails = {row.line: ",".join(row.cells[2:]) for row in rows.sample if len(row.cells) > 3}
        if tails and all(re.fullmatch(r"0,\d+", tail) for tail in tails.values()):
            line, tail = min(tails.items())
            raise rows.table.error(line, f"{tail} could be one weight or two columns; use a point")
    numeric = [c for c in numeric if not all(map(_PUBMED_ID.fullmatch, rows.sampled(c)))]
    if len(numeric) > 1:
        numeric = [c for c in numeric if kind_of(rows.sampled(c)) == "fraction"]
        numeric *= len(numeric) == 1
    elif not numeric and len(rows.titles) == 3 and set(ends) == {0, 1}:
        numeric = [2] * (not mostly_numbers(rows.sampled(2)))  # to be noted as text
    return [rows.titles[column] for column in numeric[:1]]
