"""Finds the header, if any, of a table of pairs, and the columns that hold the pairs."""

import re
from collections import Counter

from cyplugin.formats.numbers import is_missing, is_number
from cyplugin.formats.tables import MAX_TITLE_ROWS, SPACES, Row, Table, column_key

_IDENTIFIER = (
    "(?:protein|prot|gene|node|vertex|interactor|partner|symbol|name|identifier|id|orf|locus|tag|"
    "uniprot|kb|entrez|ensembl|refseq|string|accession|acc|official|preferred|systematic|display|"
    "external|stable|hgnc|ortholog|item|entity|molecule|label|shared|suid)"
)
_SIDES = (
    ("source", "target"),
    ("from", "to"),
    ("bait", "prey"),
    ("src", "dst"),
    ("src", "tgt"),
    ("query", "subject"),
    ("query", "target"),
    ("qseqid", "sseqid"),
    ("first", "second"),
    ("left", "right"),
    ("head", "tail"),
    ("regulator", "target"),
    ("ligand", "receptor"),
    ("v1", "v2"),
    ("column1", "column2"),
    ("a", "b"),
    ("1", "2"),
    ("x", "y"),
)


def paired_columns(header: Row) -> dict[str, tuple[int, int]]:
    """Columns such as "Gene A" and "Gene B", from left to right, by what they share ("gene")."""
    keys = [column_key(cell) for cell in header.cells[:500]]
    pairs: dict[str, tuple[int, int]] = {}
    for column, key in enumerate(keys):
        for one, other in _SIDES:
            # A lone letter or digit is as likely to be a protein.
            if one not in key or len(key) == 1:
                continue
            match = re.fullmatch(f"({_IDENTIFIER}*){one}({_IDENTIFIER}*)", key)
            if match and (partner := match[1] + other + match[2]) in keys:
                pairs.setdefault(match[1] + match[2], (column, keys.index(partner)))
    return pairs


def find_header(table: Table, present: bool | None = None) -> Row:
    """The row above the data; it has no cells if the table has no header.

    A row is a title or a header only on evidence, and never if its names come up again below.
    """
    start = table.after_titles()
    rows = table.below(start)
    if present is not None:
        return _aligned(table, rows[0]) if present else start
    for position, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if _names_columns(row, rows[position + 1 :]):
            if not any(_recurs(above, rows[position + 1 :]) for above in rows[:position]):
                return _aligned(table, row)
            break
    for position, row in enumerate(rows[:MAX_TITLE_ROWS]):
        body = [other for other in rows[position + 1 :] if other.cells != row.cells]
        if not body or not _stands_out(table, row, body):
            break
        start = row
    body = table.below(start)
    if start.cells and len(_aligned(table, start).cells) == usual_width(body):
        return _aligned(table, start)
    if start.cells:
        table.notes.append(f"Took line {start.line}, {' '.join(start.cells)!r:.60}, for a title.")
    for row in table.comments[::-1]:
        if paired_columns(row) and len(row.cells) == max(len(other.cells) for other in body):
            return row._replace(end=start.end, next_line=start.next_line, line=start.line)
    return start._replace(cells=[])


def usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0


def _names_columns(row: Row, below: list[Row]) -> bool:
    if row.cells[:3] == ["", "0", "1"]:  # pandas' own titles
        return True
    pairs = list(paired_columns(row).values())
    if not pairs:
        return sum(bool(re.fullmatch(f"{_IDENTIFIER}+", column_key(c))) for c in row.cells[:9]) > 1
    # Proteins may well be called node1 and node2, but then so are the others.
    stems = {row.cells[column][:-1] for column in pairs[0]} - {""}
    names = (other.cell(c) for other in below if other.cells != row.cells for c in pairs[0])
    titles = [row.cells[column] for column in pairs[0]]
    return not any(name in titles or name[:-1] in stems for name in names)


def _recurs(row: Row, body: list[Row]) -> bool:
    names = set(row.cells[:2]) - {""}
    return any(names.intersection(other.cells[:2]) for other in body)


def _stands_out(table: Table, row: Row, body: list[Row]) -> bool:
    if sum(map(bool, row.cells)) < 2:
        return True
    if _recurs(row, body) or (table.delimiter != SPACES and any(map(is_number, row.cells[:3]))):
        return False
    for column, cell in enumerate(row.cells[:50]):
        values = [other.cell(column) for other in body if not is_missing(other.cell(column))]
        word = not is_missing(cell) and not is_number(cell) and any(map(str.isalpha, cell))
        # One numeric identifier among symbols is no evidence, but two columns of them are.
        if word and values and all(map(is_number, values)) and (column > 1 or len(values) > 2):
            return not any(map(is_number, row.cells[:3]))
    wordy = re.compile("[a-z]{4}").search
    words = sum(bool(wordy(cell)) for cell in row.cells)
    below = sum(any(map(wordy, other.cells[:2])) for other in body)
    return (
        bool(wordy(row.cells[0] + " " + row.cells[1]))
        and words > 1
        and below * 5 + 3 <= len(body)
        and below <= 2
    )


def _aligned(table: Table, header: Row) -> Row:
    """R writes no title above its row numbers."""
    body = table.below(header)
    numbered = all(row.cells[0].isdigit() for row in body) and len(
        {r.cells[0] for r in body}
    ) == len(body)
    if (
        body
        and numbered
        and usual_width(body) == len(header.cells) + 1
        and body[0].cells[0] == "1"
        and not body[0].cell(1).isdigit()
    ):
        return header._replace(cells=["", *header.cells])
    return header
