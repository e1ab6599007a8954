"""Reads ortholog groups, and writes them as a group/species/id table."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from cyplugin.core.cells import column_key, is_missing
from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import Directory, directory_of
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Member, Orthologs
from cyplugin.formats.files import open_source
from cyplugin.formats.headers import paired_columns
from cyplugin.formats.identifiers import (
    PROTEINS,
    TAXON,
    synonyms_of,
    titled_header,
)
from cyplugin.formats.organisms import mentions_organism, organism_key
from cyplugin.formats.spreadsheets import guard, unguard
from cyplugin.formats.tables import Row, Table

_GROUP = (
    "(ortho|ortholog|homology)?(group|cluster|family)(id)?|h?og|hid|(orto|homologene)id|dbclasskey"
)
_OTHER = ".*(score|type|identity|confidence|clade|relationship).*"
_SCORE = re.compile(r"-?\d+(\.\d+)?e[+-]?\d+|-?\d*\.\d+|\d+%|.*:")  # or a group's name, "OG1:"
# The species in front of an id, as OrthoMCL, OMA and eggNOG write it.
_TAGGED = re.compile(r"(?!ref|emb|dbj)([a-z]{3,4}(?=\|)|[A-Z]\w{2,4}(?=:\D)|\d+(?=\.\D)).(.+)")


def read_orthologs(path: str | Path, networks: Mapping[str, Network] | None = None) -> Orthologs:
    """Open ortholog groups. `networks` show which columns hold proteins."""
    source = open_source(path)
    if source.looks_like("<") or source.is_json:
        raise InputError(f"{source.name} is OrthoXML or the like; give the orthologs as a table.")
    table = Table(source)
    known = [directory_of(network) for network in (networks or {}).values()]
    header = _header(table, known)
    rows = list(table.rows(header))
    species = _species_columns(header, table.below(header), known)
    group = header.find(_GROUP)
    synonyms: list[tuple[str, str]] = []
    titled = group is not None and header.find(*PROTEINS) is not None and not paired_columns(header)
    if titled or (
        len(species) == 1 and not header.cells and species[0] > 0 and _varies(rows, species[0])
    ):
        kind = "a protein on each row"
        found = _protein_a_row(header, rows, group or 0, species, synonyms)
    else:
        kind, found = "a group on each row", _group_a_row(header, rows, species, known)
    # With no labels, an id given twice is that protein in two species.
    groups = [
        tuple(dict.fromkeys(members))
        for members in found
        if len(set(members)) > 1 or (len(members) > 1 and members[0][0] is None)
    ]
    if not groups:
        raise table.refusal(f"has no group of two or more proteins, read with {kind}")
    note = f"Read {len(groups):,} ortholog groups from {table.name}, with {kind}."
    return Orthologs(groups, synonyms_of(synonyms), table.name, (note, *table.notes))


def write_orthologs(orthologs: Orthologs) -> str:
    """The group/species/id table that `read_orthologs` reads."""
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerow(["group", "species", "id"])
    for number, group in enumerate(orthologs.groups, 1):
        writer.writerows([number, guard(species or ""), guard(name)] for species, name in group)
    return text.getvalue()


def _header(table: Table, known: list[Directory]) -> Row:
    header = titled_header(table, None, _GROUP, _OTHER, f"{TAXON}[ab12]?|orto[ab]|query|orthologs?")
    first, *rest = table.below(header) or [header]
    if header.cells or not rest or any(cell in one for one in known for cell in first.cells):
        return header
    named = [sum(map(mentions_organism, row.cells)) for row in (first, rest[-1])]
    titles = not first.cells[0] or first.find(_GROUP) == 0 or (named[0] and not named[1])
    return first if titles or paired_columns(first) else header


def _species_columns(header: Row, rows: list[Row], known: list[Directory]) -> list[int]:
    if header.cells:
        return [
            c
            for c, t in enumerate(header.cells)
            if re.fullmatch(f"(other)?({TAXON})[ab12]?", column_key(t))
        ]
    found = []
    for column in range(min(len(row.cells) for row in rows) - 1):
        values = {row.cells[column] for row in rows}
        if all(
            (re.fullmatch(r"[A-Za-z][a-z]+([ _][a-z]+)?", v) and mentions_organism(v))
            or organism_key(v) not in (v.casefold(), "")
            for v in values
        ):
            found.append(column)
        elif column and not found and 1 < len(values) <= len(rows) / 2 and _varies(rows, column):
            cells = (cell for row in rows for cell in (row.cells[0], row.cells[column]))
            proteins = any(not cell.isdigit() and cell in one for cell in cells for one in known)
            found += [column] * (not proteins and not any(map(_SCORE.fullmatch, values)))
    return found


def _varies(rows: list[Row], column: int) -> bool:
    """Whether the rows that start alike mostly differ in `column`, as a group's species do."""
    return len({(r.cells[0], r.cell(column)) for r in rows}) >= 1.5 * len(
        {r.cells[0] for r in rows}
    )


def _protein_a_row(
    header: Row, rows: list[Row], group: int, species: list[int], synonyms: list[tuple[str, str]]
) -> list[list[Member]]:
    if header.cells:
        titles = [(c, column_key(title)) for c, title in enumerate(header.cells)]
        ids = [c for p in (*PROTEINS, ".*ids?") for c, t in titles if re.fullmatch(p, t)]
        ids = [c for c in dict.fromkeys(ids) if c not in (group, *species)]
    else:  # HomoloGene has an Entrez id, a symbol, a GI number and a RefSeq id.
        after = [
            c
            for c, cell in enumerate(rows[0].cells)
            if c > species[0] and not _SCORE.fullmatch(cell)
        ]
        numbers = [c for c in after if all(row.cell(c).isdigit() for row in rows[:50])]
        ids = [c for c in after if c not in numbers] + numbers[:1]
    groups = defaultdict(list)
    for row in rows:
        names = [unguard(row.cell(c)) for c in ids if row.cell(c)]
        if names and not is_missing(row.cell(group)):
            label = unguard(row.cell(species[0])) if species else ""
            groups[row.cell(group)].append((label or None, names[0]))
            synonyms += [(names[0], other) for other in names[1:]]
    return list(groups.values())


def _group_a_row(
    header: Row, rows: list[Row], species: list[int], known: list[Directory]
) -> list[list[Member]]:
    cells = defaultdict(list)
    scores = {
        c for row in rows for c, cell in enumerate(row.cells[:20]) if re.fullmatch(r"\d\.\d+", cell)
    }
    for number, row in enumerate(rows):
        for column, cell in enumerate(row.cells):
            names = [] if column in scores and cell.isdigit() else re.findall(r"[^,;\s*]+", cell)
            cells[column] += [
                (number, n) for n in names if not (_SCORE.fullmatch(n) or is_missing(n))
            ]
    hits = {
        c: [{n for _, n in some if one.find(n, any_case=False)} for one in known]
        for c, some in cells.items()
    }
    all_join = known and all(map(any, zip(*hits.values(), strict=True)))
    groups: list[list[Member]] = [[] for _ in rows]
    for column, some in cells.items():
        title = header.cell(column)
        if (
            column in species
            or re.fullmatch(f"{_GROUP}|{_OTHER}", column_key(title))
            or (all_join and not any(hits[column]))
        ):
            continue
        # A title stands for a species only if the column has one network's proteins.
        most = max(hits[column], key=len, default=set())
        if paired_columns(header) or any(
            len(other - most) > len(most) / 10 for other in hits[column]
        ):
            title = ""
        for number, name in some:
            label = (
                rows[number].cell(column - 1)
                if column - 1 in species
                else title.removeprefix("Orto")
            )
            tagged = None if label else _TAGGED.fullmatch(name)
            groups[number].append((tagged[1], tagged[2]) if tagged else (label or None, name))
    return groups
