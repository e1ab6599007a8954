"""Finds the header, if any, of a table of pairs, and the columns that hold the pairs."""

import re
from collections import Counter

from cyplugin.formats.numbers import is_missing, is_number
from cyplugin.formats.tables import MAX_TITLE_ROWS, MAX_TITLES, SPACES, Row, Table, column_key

# Titles that mean "higher is surer", beside those that every source of networks accepts.
CONFIDENCE_TITLES = (
    "(edge|interaction|combined|confidence|mi|saint)?(score|weight)s?",
    "conf|confidence|prob|probability|pint|pinteraction|reliability|strength|value|w|v3|column3|2",
)
_IDENTIFIER = (
    "(?:protein|prot|gene|node|vertex|interactor|partner|symbol|name|identifier|id|orf|locus|tag|"
    "uniprot|kb|entrez|ensembl|refseq|string|accession|acc|official|preferred|systematic|display|"
    "external|stable|hgnc|ortholog|item|entity|molecule|label|shared|suid|xref)"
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
    keys = [column_key(cell) for cell in header.cells[:MAX_TITLES]]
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
    if titled := _known_header(table, rows):
        return _aligned(table, titled)
    for position, row in enumerate(rows[:MAX_TITLE_ROWS]):
        body = [other for other in rows[position + 1 :] if other.cells != row.cells]
        if not _stands_out(table, row, body):
            break
        start = row
    # A title between spaces has as many cells as words.
    extra = len(_aligned(table, start).cells) - usual_width(table.below(start))
    if any(start.cells[1:]) and (extra == 0 or (extra > 0 and table.delimiter != SPACES)):
        table.notes.append(f"Took line {start.line}, {' '.join(start.cells)!r:.60}, for a header.")
        return _aligned(table, start)
    if start.line:
        table.notes.append(f"Took the lines up to {start.line} for a title.")
    return start._replace(cells=[])


def usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0


def _known_header(table: Table, rows: list[Row]) -> Row | None:
    """The row, perhaps a comment, whose titles are known and that has no data above it."""
    comments = [row for row in table.comments if paired_columns(row)]
    for row in sorted(rows[:MAX_TITLE_ROWS] + comments):
        body = table.below(row)
        if row in comments and body and len(row.cells) != max(len(other.cells) for other in body):
            continue
        if _has_titles(row, body):
            above = (other for other in rows if other.line < row.line)
            return None if any(_like_data(other, body) for other in above) else row
    return None


def _has_titles(row: Row, body: list[Row]) -> bool:
    if row.cells[:3] == ["", "0", "1"]:  # pandas' own
        return True
    if body and row.cells[:2] == ["0", "1"]:  # the same without its index
        return not any(is_number(name) for other in body for name in other.cells[:2])
    if body and not row.cell(0) and all(row.cells[1:3]):  # R's, above its row numbers
        return all(other.cell(0).isdigit() for other in body)
    pairs = list(paired_columns(row).values())
    if not pairs:
        keys = [column_key(cell) for cell in row.cells[:9]]
        weighted = len(keys) > 2 and row.find(CONFIDENCE_TITLES[0]) is not None
        return weighted or sum(bool(re.fullmatch(f"{_IDENTIFIER}+", key)) for key in keys) > 1
    # Proteins may well be called node1 and node2, but then so are the others.
    titles = [row.cells[column] for column in pairs[0]]
    stems = {title[:-1] for title in titles}
    names = (other.cell(column) for other in body for column in pairs[0])
    return not any(name in titles or name[:-1] in stems for name in names)


def _shape(name: str) -> str:
    """`YAL001C` and `YBR12W` are both "A9A"."""
    return re.sub(r"\d+", "9", re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", name[:200])))


def _like_data(row: Row, body: list[Row]) -> bool:
    """Whether one of its names comes up again, or both are spelled like those below."""
    names = {cell for other in body for cell in other.cells[:2]} - {""}
    if names.intersection(row.cells[:2]):
        return True
    alike = {_shape(row.cell(0)), _shape(row.cell(1))} <= set(map(_shape, names))
    return alike and len(row.cells) <= max(3, usual_width(body))


def _is_word(cell: str) -> bool:
    return bool(re.search("[a-z]{2}", cell)) and not re.search(r"\d", cell)


def _stands_out(table: Table, row: Row, body: list[Row]) -> bool:
    if not body or _like_data(row, body):
        return False
    if sum(map(bool, row.cells)) < 2:
        return " " in "".join(row.cells)
    names = [cell for other in body[2:] or body for cell in other.cells[:2]]
    width = usual_width(body)
    prose = table.delimiter == SPACES and any(map(_is_word, row.cells[:2]))
    if prose and len(row.cells) > width and not is_number(row.cells[-1]):
        return True
    if any(map(is_number, row.cells[:2])):
        return False
    for column in range(2, min(width, 50)):  # Text above a column of numbers
        values = [other.cell(column) for other in body if not is_missing(other.cell(column))]
        if 2 * sum(map(is_number, values)) > len(values) and not is_missing(row.cell(column)):
            if is_number(row.cell(column)):
                break
            return True
    if len(body) > 2 and all(map(str.isdigit, names)):
        return True
    if "".join(row.cells).lower() in ("ab", "uv", "xy", "ij"):
        return len(body) >= 10 and min(map(len, names)) > 1
    symbols = all(name.isupper() and len(name) > 2 for name in names)
    if len(body) > 1 and symbols and any(map(_is_word, row.cells[:2])):
        return True
    # Words above many symbols or accessions, none of which is a word
    enough = len(body) >= 10 or (len(body) > 1 and all(re.search(r"\d", name) for name in names))
    words = sum(map(_is_word, row.cells[:2])) == 2 or (prose and len(row.cells) != width)
    return enough and words and not any(map(_is_word, names))


def _aligned(table: Table, header: Row) -> Row:
    """R writes no title above its row numbers."""
    body = table.below(header)
    numbered = all(row.cells[0].isdigit() for row in body)
    if numbered and usual_width(body) == len(header.cells) + 1:
        distinct = len({row.cells[0] for row in body}) == len(body)
        if distinct and not all(row.cell(1).isdigit() and "." in row.cell(2) for row in body):
            return header._replace(cells=["", *header.cells])
    return header
