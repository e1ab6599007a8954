"""Finds the header, if any, of a table of pairs, and the columns that its titles pair up."""

import re
from collections import Counter

from cyplugin.core.cells import column_key, is_missing, is_number, kind_of, mostly_numbers
from cyplugin.formats.tables import MAX_TITLE_ROWS, MAX_TITLES, SPACES, Row, Table

_IDENTIFIER = (
    "(?:protein|prot|gene|node|vertex|interactor|partner|symbol|name|identifier|id|orf|locus|tag|"
    "uniprot|kb|entrez|ensembl|refseq|string|accession|acc|official|preferred|systematic|display|"
    "external|stable|hgnc|ortholog|item|entity|molecule|label|shared|suid|xref|participant)"
)
_WORDS = {"word", "prose"}
_SIDES = (
    "source:target from:to bait:prey bait:preys baits:preys bait:hit target:prey src:dst src:tgt "
    "query:subject query:target qseqid:sseqid first:second left:right head:tail regulator:target "
    "ligand:receptor v1:v2 column1:column2 level0:level1 a:b 1:2 x:y"
)


def paired_columns(header: Row) -> dict[str, tuple[int, int]]:
    """Columns such as "Gene A" and "Gene B", from left to right, by what they share ("gene")."""
    keys = [column_key(cell) for cell in header.cells[:MAX_TITLES]]
    pairs: dict[str, tuple[int, int]] = {}
    for column, key in enumerate(keys):
        for one, other in (sides.split(":") for sides in _SIDES.split()):
            # A lone letter or digit is as likely to be a protein.
            if one not in key or len(key) == 1:
                continue
            for before, _, after in (key.rpartition(one), key.partition(one)):
                partner = before + other + after
                if partner in keys and re.fullmatch(f"{_IDENTIFIER}*", before + after):
                    pairs.setdefault(before + after, (column, keys.index(partner)))
    bait, prey = (header.find(f"{side}(?:s|gene|name|symbol|id)*") for side in ("bait", "prey"))
    return pairs if pairs or bait is None or prey is None else {"": (bait, prey)}


def find_header(table: Table, present: bool | None = None) -> Row:
    """The row above the data; it has no cells if the table has no header.

    A row is a title or a header only on evidence, and never if its names come up again below.
    """
    start = table.after_titles()
    rows = table.below(start)
    if present is not None:
        if present and (commented := find_header(table)) in table.comments:
            return commented
        return _aligned(table, rows[0]) if present and rows else start
    for row in sorted(rows[:MAX_TITLE_ROWS] + table.comments, key=lambda row: row.line):
        body = table.below(row)
        if row in table.comments:
            fits = bool(body) and len(row.cells) == max(len(other.cells) for other in body)
            split = table.delimiter != SPACES and len(row.cells) > 2
            if fits and (_has_titles(row, body) or (split and _unlike(row, body))):
                return row
        elif _has_titles(row, body):
            return _aligned(table, row)
        elif _unlike(row, body):
            start = row
        elif len(row.cells) >= usual_width(body):
            break
    # A title between spaces has as many cells as words.
    extra = len(_aligned(table, start).cells) - usual_width(table.below(start))
    if any(start.cells[1:]) and (extra == 0 or (extra > 0 and table.delimiter != SPACES)):
        return _aligned(table, start)
    return start._replace(cells=[])


def usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0


def _has_titles(row: Row, body: list[Row]) -> bool:
    if row.cells[:3] == ["", "0", "1"]:  # pandas' own
        return True
    if body and row.cells[:2] == ["0", "1"]:  # the same without its index
        return not any(is_number(name) for other in body for name in other.cells[:2])
    if body and not row.cell(0) and all(row.cells[1:3]):  # R's, above its row numbers
        return all(other.cell(0).isdigit() for other in body)
    if pairs := list(paired_columns(row).values()):
        # Proteins may well be called node1 and node2, but then so are the others.
        titles = [row.cells[column] for column in pairs[0]]
        stems = {title[:-1] for title in titles}
        names = (other.cell(column) for other in body for column in pairs[0])
        return not any(name in titles or name[:-1] in stems for name in names)
    keys = map(column_key, row.cells[:9])
    named = sum(bool(key and re.fullmatch(f"{_IDENTIFIER}*", key)) for key in keys)
    return named > 1 or (len(row.cells) > 2 and row.find("score|weight|confidence") is not None)


def _unlike(row: Row, body: list[Row]) -> bool:
    """Whether it has text above numbers, or plain words above identifiers."""
    if not body or {cell for other in body for cell in other.cells[:2]} & set(row.cells[:2]) - {""}:
        return False
    if len(row.cells) < 2 or not (row.cells[0] or row.cells[1]):
        return " " in "".join(row.cells)
    below = body[2:] or body  # past any further lines of a title
    for column, cell in enumerate(row.cells[:50]):
        judged = not is_missing(cell) and (column > 1 or is_number(cell) or len(body) > 2)
        if judged and mostly_numbers([other.cell(column) for other in below]):
            if not is_number(cell) or len(row.cells) == usual_width(body):
                return bool(re.search(r"^\W*[^\W\d]|[^\W\d]{3}", cell)) and not is_number(cell)
            break
    kinds = {kind_of([name]) for other in below for name in other.cells[:2] if len(name) > 1}
    words = any(kind_of([cell]) in _WORDS for cell in row.cells[:2] if cell)
    letters = "".join(row.cells).lower() in ("ab", "uv", "xy", "ij") and len(body) >= 10
    if len(row.cells) != usual_width(body) and kind_of(row.cells) == "number":
        words = "number" not in kinds  # the numbers of proteins and edges
    return len(body) > 1 and bool(kinds) and not kinds & _WORDS and (words or letters)


def _aligned(table: Table, header: Row) -> Row:
    """R writes no title above its row numbers."""
    body = table.below(header)
    numbered = all(row.cells[0].isdigit() for row in body)
    if numbered and usual_width(body) == len(header.cells) + 1:
        distinct = len({row.cells[0] for row in body}) == len(body)
        if distinct and not all(row.cell(1).isdigit() and "." in row.cell(2) for row in body):
            return header._replace(cells=["", *header.cells])
    return header
