"""Makes sets of a table with one column of proteins: a list of them, or one, on each row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from cyplugin.columns.grid import (
    ACCESSION,
    COUNTS,
    MEMBERS,
    OTHER_IDS,
    PROTEINS,
    SYMBOL,
    TAXON,
    Grid,
    synonyms_of,
)
from cyplugin.core.cells import is_missing
from cyplugin.core.sets import ProteinSet, ProteinSets

_KEY = "(e?s)?(id|ac|accession|number|no|label|\\d)?"
_GROUP = ".{0,12}(complex|cluster|community|module|partition|membership|leiden|louvain)"
_SET = "((gene)?set|gs|group|pathway|(go)?term|go|modularityclass)"
# Titles that surely head a column of sets, those that may, and those of the sets' names.
SURE_SETS = (f"{_GROUP}{_KEY}", f"{_GROUP}name")
LIKELY_SETS = (f"{_SET}{_KEY}", f"{_SET}name")
NAMES = (
    f"({_GROUP}|{_SET})name",
    "recommendedname",
    "name",
    "(term)?description",
    "(go)?term|pathway",
)
ADVICE = "name the column of proteins and that of sets with --set-columns"
_TERM = re.compile(r"(?:([^;\[\]]+) \[)?(GO:\d+)")  # UniProt writes "name [GO:1]; name [GO:2]"
_SEVERAL = re.compile(r"[\w:.-]+( ?[;|] ?[\w:.-]+)+|\[?\d+(, ?\d+)*\]?")
_UNASSIGNED = re.compile("(?i)-1|#.*[!?]|noise|grey|not.correlated|-{3,}|un(clustered|assigned)")


def is_set_table(grid: Grid, proteins: list[int], *, even: bool) -> bool:
    """Whether one column holds the proteins, and not each cell. `even` rows are all as long."""
    if not proteins:
        return bool(grid.titles)
    member, terms = proteins[0], term_columns(grid)
    if terms or ((even or grid.titles) and holds_lists(grid, member)):
        return True
    if grid.titled(*SURE_SETS) and grid.titled(*PROTEINS) == [member] and len(grid.columns) < 4:
        return True  # even if each set is named after one of its members
    numbers = [column for column in grid.columns if column != member and grid.is_numbering(column)]
    own = list(map(grid.proteins(member).get, grid.columns[member]))
    for column in grid.columns.keys() - {member, *numbers}:
        other = map(grid.proteins(column).get, grid.columns[column])
        apart = sum(bool(a and b and a.isdisjoint(b)) for a, b in zip(own, other, strict=True))
        if apart > sum(map(bool, own)) / 5:
            return False
    return bool(grid.titles or numbers) or (even and len(own) > 2 and len(grid.columns) > 1)


def member_columns(grid: Grid) -> list[int]:
    """With neither a network nor titles, the proteins are a list, or what sets stand beside."""
    if (found := grid.protein_columns()) or grid.titles or grid.directory.size:
        return found
    terms = term_columns(grid)
    labels = terms or [column for column in grid.columns if grid.is_numbering(column)]
    others = {c: cells for c, cells in grid.columns.items() if c not in labels}
    listed = [c for c, cells in others.items() if all(re.search("[;|,]", one) for one in cells)]
    varied = [c for c, cells in others.items() if len(set(cells)) > 1]
    return listed or (varied[:1] if terms or (labels and len(varied) == 1) else [])


def sets_in(grid: Grid, proteins: list[int], key: int | None = None) -> ProteinSets:
    """`key` is the column of sets, if the user named it. The first note says how it was read."""
    if not proteins:
        raise grid.refusal(f"has no column of proteins; {ADVICE}")
    if holds_lists(grid, proteins[0]):
        sets, synonyms = _set_a_row(grid, proteins[0], key)
        notes = [f"a set on each row, with its members in {grid.title(proteins[0])!r}"]
    else:
        keys = [key] if key is not None else _set_columns(grid, proteins)
        sources = " and ".join(repr(grid.title(column)) for column in keys)
        notes = [f"proteins in {grid.title(proteins[0])!r}, with their sets in {sources}"]
        if _fill_down(grid.columns[keys[0]]):
            notes.append("Took a blank cell for the set above it.")
        sets, synonyms = _member_a_row(grid, proteins, keys)
    first = sets[0].members if sets and not grid.titles and grid.directory.size else ()
    if len(first) == 1 and not grid.find(first[0]) and len(sets) > 1:
        sets, notes = sets[1:], [*notes, "Took the first row for a header."]
    return ProteinSets(sets, synonyms_of(synonyms), grid.name, notes)


def term_columns(grid: Grid) -> list[int]:
    def mostly_terms(cells: list[str]) -> bool:
        filled = [
            cell for cell in cells[1 :: len(cells) // 500 + 1] or cells if not is_missing(cell)
        ]
        return sum("GO:" in cell for cell in filled) > 0.8 * len(filled)

    return [column for column, cells in grid.columns.items() if mostly_terms(cells)]


def holds_lists(grid: Grid, column: int) -> bool:
    """Whether a cell names several proteins, and not one protein in several ways."""
    if column in grid.titled(MEMBERS, "identifiersand.*|subunits.*|genes|proteins|components"):
        return any(len(names) > 1 for names in grid.lists(column).values())
    if column in grid.titled("genenames") and term_columns(grid):
        return False
    sizes = list(filter(None, map(len, (grid.proteins(column) or grid.lists(column)).values())))
    return sum(sizes) >= 1.5 * max(len(sizes), 1)


def _set_a_row(
    grid: Grid, member: int, key: int | None
) -> tuple[list[ProteinSet], list[tuple[str, str]]]:
    others = [c for c in grid.titled(SYMBOL, ACCESSION, OTHER_IDS) if holds_lists(grid, c)]
    lists = {c: list(map(grid.lists(c).__getitem__, grid.columns[c])) for c in [member, *others]}
    # CORUM's lists do not always line up; the rows where they do name the accessions in the rest.
    anchor = next((c for c in grid.titled(f"(?=subunits)({ACCESSION})") if c in lists), member)
    symbol = next((c for c in grid.titled(f"(?=subunits)({SYMBOL})") if c in lists), anchor)

    def aligned(column: int) -> Iterator[tuple[str, str]]:
        for ids, names in zip(lists[anchor], lists[column], strict=True):
            yield from zip(ids, names, strict=True) if len(ids) == len(names) else ()

    symbols = dict(aligned(symbol))
    titled = grid.titled(*SURE_SETS, "id", *LIKELY_SETS, *NAMES)
    keys = [c for c in [key, *titled, *grid.columns] if c is not None and c not in lists]
    labels = grid.columns[keys[0]] if keys else [""] * len(lists[member])
    names = _names(grid, labels, set(lists))
    sets = []
    for number, (label, ids, own) in enumerate(
        zip(labels, lists[anchor], lists[member], strict=True), 1
    ):
        members = tuple(symbols.get(one, one) for one in ids or own)
        sets.append(
            ProteinSet(label or str(number), names.get(label, label or str(number)), members)
        )
    return sets, [(symbols.get(one, one), other) for c in lists for one, other in aligned(c)]


def _member_a_row(
    grid: Grid, proteins: list[int], keys: list[int]
) -> tuple[list[ProteinSet], list[tuple[str, str]]]:
    members, terms = grid.columns[proteins[0]], term_columns(grid)
    if proteins[0] in grid.titled("genenames"):  # UniProt puts the older names after the first.
        members = [cell.partition(" ")[0] for cell in members]
    names = _names(grid, grid.columns[keys[0]], {*proteins, *keys})
    found: defaultdict[str, list[str]] = defaultdict(list)
    for column in keys:
        by_cell = defaultdict(list)
        for cell, protein in zip(grid.columns[column], members, strict=True):
            by_cell[cell].append(protein)
        for cell, some in by_cell.items():
            for name, label in _TERM.findall(cell) if column in terms else _labels(cell):
                found[label] += some
                names.setdefault(label, name.strip() or label)
    others = sorted({*proteins, *grid.titled(*PROTEINS)} - {proteins[0], *keys})
    rows = dict.fromkeys(zip(members, *map(grid.columns.__getitem__, others), strict=True))
    sets = [ProteinSet(label, names[label], tuple(some)) for label, some in found.items()]
    return sets, [(name, other) for name, *cells in rows for other in cells]


def _names(grid: Grid, labels: list[str], taken: set[int]) -> dict[str, str]:
    """From the column, titled so or else of words, that has one value for each label."""
    worded = [c for c, cells in grid.columns.items() if not grid.titles and " " in cells[0]]
    for column in grid.titled(*NAMES) + worded:
        if column not in taken:
            rows = Counter(zip(labels, grid.columns[column], strict=True))
            named = [pair for pair, _ in rows.most_common() if pair[0] and not is_missing(pair[1])]
            names = dict(reversed(named))
            agreeing = sum(rows[pair] for pair in names.items())
            if agreeing > 2 / 3 * sum(map(rows.__getitem__, named)) and 2 * len(
                {*names.values()}
            ) > len(names):
                return names
    return {}


def _labels(cell: str) -> list[tuple[str, str]]:
    """The sets that a cell names, with no names of their own."""
    labels = re.findall(r"[\w:.-]+", cell) if _SEVERAL.fullmatch(cell) else [" ".join(cell.split())]
    labels = [re.sub(r"^(-?\d+)\.0+$", r"\1", one) for one in labels]
    return [("", one) for one in labels if not (is_missing(one) or _UNASSIGNED.fullmatch(one))]


def _fill_down(labels: list[str]) -> bool:
    """Where each set is named once, above its other members, as merged cells are once exported."""
    blanks = labels.count("")
    if not (labels[0] and len(set(labels)) - 1 == len(labels) - blanks < blanks):
        return False
    for row in range(1, len(labels)):
        labels[row] = labels[row] or labels[row - 1]
    return True


def _set_columns(grid: Grid, proteins: list[int]) -> list[int]:
    taken = {*proteins[:1], *grid.titled(TAXON, COUNTS)} | {*proteins} - {*grid.titled(*SURE_SETS)}
    free = [column for column in grid.columns if column not in taken]
    terms, repeating = term_columns(grid), (c for c in free if _could_be_sets(grid.columns[c]))
    for tier in (grid.titled(*SURE_SETS), terms, grid.titled(*LIKELY_SETS), repeating):
        if not (found := [column for column in tier if column in free]):
            continue
        if tier is terms:
            return found
        # An id and a name divide the rows alike; two clusterings do not.
        together = set(zip(*map(grid.columns.__getitem__, found), strict=True))
        if len(together) <= 1.05 * min(len(set(grid.columns[column])) for column in found):
            return found[:1]
        choices = " or ".join(repr(grid.title(column)) for column in found[:5])
        raise grid.refusal(f"could have its sets in {choices}; {ADVICE}")
    raise grid.refusal(f"has no column that says which set a protein is in; {ADVICE}")


def _could_be_sets(cells: list[str]) -> bool:
    values = set(map(str.casefold, cells))
    flags = values <= {"true", "false", "yes", "no", ""}
    fractions = any(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*(e.*)?", value) for value in values)
    return 1 < len(values) <= len(cells) / 2 + 1 and not (flags or fractions)
