"""Reads ortholog groups, and writes them as a group/species/id table."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from cyplugin.core.errors import InputError
from cyplugin.core.orthologs import Member, Orthologs
from cyplugin.formats.files import open_source
from cyplugin.formats.headers import find_header, paired_columns
from cyplugin.formats.identifiers import Synonyms
from cyplugin.formats.numbers import is_missing, is_number
from cyplugin.formats.organisms import mentions_organism
from cyplugin.formats.spreadsheets import guard, unguard
from cyplugin.formats.tables import SPACES, Row, Table

_GROUP = "(ortho|ortholog|homology)?(group|cluster|family)(id)?|hog|og|hid"
_SPECIES = "(species|organism|taxon|tax)(id|name)?"
_ID = "id|identifier|(gene|protein)(id|name|symbol)?|symbol|member"

Groups = Iterable[Iterable[Member]]


def read_orthologs(path: str | Path) -> Orthologs:
    """Open ortholog groups. Each row of a pair table is a group of two."""
    table, synonyms = Table(open_source(path)), Synonyms()
    kind, found = _read_groups(table, synonyms)
    groups = []
    for group in found:
        members = [member for member in group if member[1]]
        distinct = tuple(dict.fromkeys(members))
        # With no labels, an id given twice is that protein in two species.
        if len(distinct) > 1 or (len(members) > 1 and members[0][0] is None):
            groups.append(distinct)
    if not groups:
        raise InputError(f"{table.name}, read as {kind}, has no group of two or more proteins.")
    synonyms.add_fasta_parts(name for group in groups for _, name in group)
    note = f"Read {len(groups):,} ortholog groups from {table.name} as {kind}."
    return Orthologs(groups, synonyms.to_dict(), table.name, (note, *table.notes))


def write_orthologs(orthologs: Orthologs) -> str:
    """The group/species/id table that `read_orthologs` reads."""
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerow(["group", "species", "id"])
    for number, group in enumerate(orthologs.groups, 1):
        writer.writerows([number, guard(species or ""), guard(name)] for species, name in group)
    return text.getvalue()


def _read_groups(table: Table, synonyms: Synonyms) -> tuple[str, Groups]:
    if header := table.header_with("ortoa", "ortob"):
        return "an InParanoid table", _inparanoid(table, header)
    if (header := table.header_with(_GROUP, _ID)) and not paired_columns(header):
        columns = header.find(_GROUP), header.find(_SPECIES), header.find(_ID)
        return "a group/species/id table", _member_rows(table, header, *columns)
    if header := table.header_with("orthogroup|hog"):
        return "an OrthoFinder table", _species_columns(table, header)
    start = table.after_titles()
    rows = table.below(start)
    homologene = [row for row in rows if _is_homologene(row)]
    if 2 * len(homologene) > len(rows):
        titled = not any(map(str.isdigit, rows[0].cells))
        return "HomoloGene", _homologene(table, rows[0] if titled else start, synonyms)
    if all(map(_is_sql_row, rows)):
        return "an InParanoid SQL table", _member_rows(table, start, 0, 2, 4)
    named = [sum(map(mentions_organism, row.cells)) for row in (rows[0], rows[-1])]
    if named[0] > 1 and not named[1]:
        return "a table with a column for each species", _species_columns(table, rows[0])
    header = find_header(table)
    rows = table.below(header)
    if _lists_members(rows) and not paired_columns(header):
        return "a group/species/id table", _member_rows(table, header, 0, 1, 2)
    if sides := _pair_columns(header, rows):
        pairs = (
            [(row.cell(s) or None, row.cell(i)) for s, i in sides] for row in table.rows(header)
        )
        return "a table of pairs", pairs
    return "one cluster a line", (_cluster(row) for row in table.rows(header))


def _member_rows(
    table: Table, header: Row, group: int | None, species: int | None, member: int | None
) -> Groups:
    groups = defaultdict(list)
    for row in table.rows(header):
        if not row.cell(group) or not row.cell(member):
            raise table.error(row.line, "each row needs a group and an identifier")
        groups[row.cell(group)].append(
            (unguard(row.cell(species)) or None, unguard(row.cell(member)))
        )
    return groups.values()


def _lists_members(rows: list[Row]) -> bool:
    """Whether rows with no known header are group, species and id: the first two repeat."""
    if not rows or any(len(row.cells) != 3 for row in rows):
        return False
    groups, species, names = (set(column) for column in zip(*(r.cells for r in rows), strict=True))
    if all(map(mentions_organism, species)):
        return True
    scores = all(map(is_number, names)) and not all(map(str.isdigit, species | names))
    return not scores and 1 < len(species) <= len(rows) / 2 and len(groups) <= (len(rows) + 1) / 2


def _pair_columns(header: Row, rows: list[Row]) -> list[tuple[int | None, int]]:
    """The species column, if any, and the id column of each side; empty if these are no pairs."""
    if pairs := paired_columns(header):
        columns = next(iter(pairs.values()))
        species = [header.find(f"{_SPECIES}[{side}]") for side in ("a1", "b2")]
        return (
            [] if header.find("(id|gene|protein)[c3]") else list(zip(species, columns, strict=True))
        )
    if all(mentions_organism(row.cell(0)) and mentions_organism(row.cell(2)) for row in rows):
        return [(0, 1), (2, 3)]
    scores = [cell for row in rows for cell in row.cells[2:] if not is_missing(cell)]
    names = [cell for row in rows for cell in row.cells[:2]]
    # Whole numbers beside whole numbers are Entrez ids.
    all_whole = all(map(str.isdigit, scores)) and any(map(str.isdigit, names))
    return (
        [(None, 0), (None, 1)] if scores and all(map(is_number, scores)) and not all_whole else []
    )


def _cluster(row: Row) -> list[Member]:
    # OrthoMCL and OrthoFinder's text form start each line with the group's name and a colon.
    names = row.cells[1:] if row.cells[0].endswith(":") else row.cells
    return [(None, name) for name in names]


def _species_columns(table: Table, header: Row) -> Iterator[list[Member]]:
    others = {
        header.find(key) for key in ("orthogroup", "og", "hog", "genetreeparentclade", _GROUP)
    }
    columns = [(i, title) for i, title in enumerate(header.cells) if title and i not in others]
    if header.find("orthogroup|hog") is None:
        columns = [(i, title) for i, title in columns if mentions_organism(title)]
    for row in table.rows(header):
        if len(row.cells) > len(header.cells):
            raise table.error(row.line, "this row has more cells than the header")
        yield [
            (title, name.strip()) for i, title in columns for name in re.split("[,;]", row.cell(i))
        ]


def _inparanoid(table: Table, header: Row) -> Iterator[list[Member]]:
    if table.delimiter == SPACES:
        raise table.error(header.line, "an InParanoid table needs tabs between its columns")
    for row in table.rows(header):
        group: list[Member] = []
        for side, column in (("A", header.find("ortoa")), ("B", header.find("ortob"))):
            words = row.cell(column).split()
            if len(words) % 2 or not all(map(is_number, words[1::2])):
                raise table.error(row.line, "each identifier must be followed by its score")
            group += [(side, name) for name in words[::2]]
        yield group


def _is_sql_row(row: Row) -> bool:
    """InParanoid's sqltable: group, bit score, species, in-paralog score, id."""
    numbers = row.cells[0].isdigit() and is_number(row.cell(1)) and is_number(row.cell(3))
    return len(row.cells) in (5, 6) and numbers and "." in row.cells[3]


def _is_homologene(row: Row) -> bool:
    return len(row.cells) == 6 and all(map(is_number, row.cells[:3])) and "_" in row.cells[5]


def _homologene(table: Table, header: Row, synonyms: Synonyms) -> Groups:
    groups = defaultdict(list)
    for row in table.rows(header):
        if len(row.cells) < 4 or not all(map(str.isdigit, row.cells[:3])):
            raise table.error(row.line, "a HomoloGene row needs three whole numbers and a symbol")
        group, taxon, entrez, symbol = row.cells[:4]
        refseq = row.cell(5)
        groups[group].append((taxon, symbol or entrez))
        synonyms.add(symbol or entrez, [entrez, refseq, refseq.partition(".")[0]])
    return groups.values()
