"""Reads sets from a table that has one column of proteins: a list of them, or one, on each row."""

import re
from collections import defaultdict
from collections.abc import Iterator

from cyplugin.core.cells import is_missing
from cyplugin.core.sets import ProteinSet
from cyplugin.formats.identifiers import ACCESSION, PROTEINS, SYMBOL, TAXON, Grid
from cyplugin.formats.spreadsheets import unguard

_KEY = "(e?s)?(id|ac|accession|number|no|label)?"
_GROUP = ".{0,12}(complex|cluster|community|module|partition|membership)"
_SET = f"({_GROUP}|(gene)?set|gs|group|pathway|(go)?term|go)"
# Titles of the columns of sets, best first, and of their names.
SETS = (f"{_GROUP}{_KEY}", f"{_GROUP}name", f"{_SET}{_KEY}", f"{_SET}name")
NAMES = (f"{_SET}name", "recommendedname", "name", "(term)?description", "(go)?term|pathway")
ADVICE = "name the column of proteins and that of sets with --set-columns"
_TERM = re.compile(r"(?:([^;\[\]]+) \[)?(GO:\d+)")  # UniProt writes "name [GO:1]; name [GO:2]"

Read = tuple[list[ProteinSet], list[tuple[str, str]], str]  # sets, synonyms, and how it was read


def term_columns(grid: Grid) -> list[int]:
    def mostly_terms(cells: list[str]) -> bool:
        filled = [cell for cell in cells[:: len(cells) // 500 + 1] if not is_missing(cell)]
        return sum("GO:" in cell for cell in filled) > 0.8 * len(filled)

    return [column for column, cells in grid.columns.items() if mostly_terms(cells)]


def clean_portal(grid: Grid) -> None:
    """The Complex Portal lists amounts, small molecules and RNA, and inner complexes expanded."""
    columns = grid.titled("expandedparticipantlist", "identifiersandstoich.*")
    for row, cells in enumerate(zip(*map(grid.columns.__getitem__, columns), strict=True)):
        cell = re.sub(r"\(\d*\)", "", next((c for c in cells if not is_missing(c)), ""))
        names = re.findall(r"(?<![\w:-])(?!CHEBI:|URS|CPX-|EBI-)\w+", cell)
        for column in columns:
            grid.columns[column][row] = "|".join(names)


def holds_lists(grid: Grid, member: int) -> bool:
    if member in grid.titled(PROTEINS[0], "identifiersand.*|subunits.*|genes|proteins|components"):
        return any(len(names) > 1 for names in grid.lists(member).values())
    sizes = list(filter(None, map(len, (grid.proteins(member) or grid.lists(member)).values())))
    return sum(sizes) >= 1.5 * max(len(sizes), 1) and member not in grid.titled("genenames")


def set_a_row(grid: Grid, member: int, key: int | None) -> Read:
    others = [c for c in grid.titled(*PROTEINS[1:4]) if c != member and holds_lists(grid, c)]
    lists = {c: list(map(grid.lists(c).__getitem__, grid.columns[c])) for c in [member, *others]}
    # CORUM's lists do not always line up; the rows where they do name the accessions in the rest.
    anchor, symbol = (
        next((c for c in grid.titled(title) if c in lists), member) for title in (ACCESSION, SYMBOL)
    )

    def aligned(column: int) -> Iterator[tuple[str, str]]:
        for ids, names in zip(lists[anchor], lists[column], strict=True):
            yield from zip(ids, names, strict=True) if len(ids) == len(names) else ()

    symbols = dict(aligned(symbol))
    synonyms = [(symbols.get(one, one), other) for c in lists for one, other in aligned(c)]
    free = [c for c in grid.columns if c not in lists]
    keys = [c for c in [key, *grid.titled(*SETS[:2], "id", *SETS[2:], *NAMES), *free] if c in free]
    names = [c for c in grid.titled(*NAMES) if c in free]
    sets = []
    for row, (ids, own) in enumerate(zip(lists[anchor], lists[member], strict=True)):
        cells = [unguard(grid.columns[some[0]][row]) if some else "" for some in (keys, names)]
        label = cells[0] or str(row + 1)
        members = tuple(symbols.get(one, one) for one in ids or own)
        sets.append(ProteinSet(label, label if is_missing(cells[1]) else cells[1], members))
    return sets, synonyms, f"a set on each row, with its members in {grid.title(member)!r}"


def member_a_row(grid: Grid, proteins: list[int], key: int | None, notes: list[str]) -> Read:
    member, terms = proteins[0], term_columns(grid)
    keys = [key] if key is not None else _set_columns(grid, proteins, terms)
    first, members = grid.columns[keys[0]], grid.columns[member]
    if member in grid.titled("genenames"):  # UniProt puts the older names after the first.
        members = [cell.partition(" ")[0] for cell in members]
    if first[0] and len(set(first)) - 1 == len(first) - first.count("") < first.count(""):
        notes.append("Took a blank cell for the set above it.")
        for row in range(1, len(first)):
            first[row] = first[row] or first[row - 1]
    titles: dict[str, str] = {}
    for column in grid.titled(*NAMES):
        if not titles and column not in (*proteins, *keys):
            pairs = dict.fromkeys(zip(first, grid.columns[column], strict=True))
            named = [pair for pair in pairs if all(pair)]
            titles = dict(named) if len(dict(named)) >= 0.95 * len(named) else {}
    found: defaultdict[str, list[str]] = defaultdict(list)
    for column in keys:
        by_cell = defaultdict(list)
        for cell, protein in zip(grid.columns[column], members, strict=True):
            by_cell[cell].append(protein)
        for cell, some in by_cell.items():
            for title, label in _TERM.findall(cell) if column in terms else _labels(cell):
                found[label] += some
                titles.setdefault(label, title.strip())
    sets = [ProteinSet(label, titles[label] or label, tuple(some)) for label, some in found.items()]
    others = {*proteins, *grid.titled(*PROTEINS)} - {member, *keys}
    synonyms = [p for c in sorted(others) for p in dict.fromkeys(zip(members, grid.columns[c]))]  # noqa: B905
    sources = " and ".join(repr(grid.title(column)) for column in keys)
    return sets, synonyms, f"proteins in {grid.title(member)!r} with their sets in {sources}"


def _labels(cell: str) -> list[tuple[str, str]]:
    """The sets that a cell names. Clustering programs mark a protein in none with NA or -1."""
    cell = " ".join(unguard(cell).split())
    several = re.fullmatch(r"[\w:.-]+( ?[;|] ?[\w:.-]+)+|\[?\d+(, ?\d+)*\]?", cell)
    labels = re.findall(r"[\w:.-]+", cell) if several else [cell]
    unassigned = "(?i)-1(.0)?|nan|noise|un(clustered|assigned)"
    return [("", one) for one in labels if not (is_missing(one) or re.fullmatch(unassigned, one))]


def _set_columns(grid: Grid, proteins: list[int], terms: list[int]) -> list[int]:
    free = [c for c in grid.columns if c not in (*proteins, *grid.titled(TAXON))]
    repeated = (c for c in free if 1 < len(set(grid.columns[c])) < len(grid.columns[c]))
    for tier in (grid.titled(*SETS[:2]), terms, grid.titled(*SETS[2:]), repeated):
        if found := [column for column in tier if column in free]:
            if tier is terms:
                return found
            # An id and a name divide the rows alike; two clusterings do not.
            rows = set(zip(*map(grid.columns.__getitem__, found), strict=True))
            if len(rows) <= 1.05 * len(set(grid.columns[found[0]])) and (
                tier is not repeated or len({len(set(grid.columns[c])) for c in found}) == 1
            ):
                return found[:1]
            choices = " or ".join(repr(grid.title(column)) for column in found[:5])
            raise grid.table.refusal(f"could have its sets in {choices}; {ADVICE}")
    raise grid.table.refusal(f"has no column that says which set a protein is in; {ADVICE}")
