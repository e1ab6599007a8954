"""Reads ortholog groups, and writes them as a group/species/id table."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from cyplugin.core.errors import InputError
from cyplugin.core.network import Network
from cyplugin.core.ortholog_tables import GROUP, TITLES, OrthologTable
from cyplugin.core.orthologs import Orthologs
from cyplugin.formats.files import Source
from cyplugin.formats.headers import paired_columns
from cyplugin.formats.identifiers import titled_header
from cyplugin.formats.organisms import mentions_organism
from cyplugin.formats.sheets import read_from
from cyplugin.formats.spreadsheets import guard, unguard
from cyplugin.formats.tables import Table


def read_orthologs(path: str | Path, networks: Mapping[str, Network] | None = None) -> Orthologs:
    """Open ortholog groups. `networks` show which columns hold proteins."""
    return read_from(path, lambda source: _read_source(source, networks))


def _read_source(source: Source, networks: Mapping[str, Network] | None) -> Orthologs:
    if source.looks_like("<") or source.is_json:
        raise InputError(f"{source.name} is OrthoXML or JSON; give the orthologs as a table.")
    table, known = Table(source), list((networks or {}).values())
    header = titled_header(table, None, *TITLES)
    first, *rest = table.below(header) or [header]
    if rest and not header.cells and not OrthologTable([], [], known).has_protein(first.cells):
        named = [any(map(mentions_organism, row.cells)) for row in (first, rest[-1])]
        if (
            not first.cells[0]
            or first.find(GROUP) == 0
            or named == [True, False]
            or paired_columns(first)
        ):
            header = first
    rows = [list(map(unguard, row.cells)) for row in table.rows(header)]
    kind, groups, synonyms = OrthologTable(
        header.cells, rows, known, bool(paired_columns(header))
    ).read()
    if not groups:
        raise table.refusal(f"has no group of two or more proteins, read with {kind}")
    note = f"Read {len(groups):,} ortholog groups from {table.name}, with {kind}."
    return Orthologs(groups, synonyms, table.name, (note, *table.notes))


def write_orthologs(orthologs: Orthologs) -> str:
    """The group/species/id table that `read_orthologs` reads."""
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerow(["group", "species", "id"])
    for number, group in enumerate(orthologs.groups, 1):
        writer.writerows([number, guard(species or ""), guard(name)] for species, name in group)
    return text.getvalue()
