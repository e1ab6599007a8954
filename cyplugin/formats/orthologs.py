"""Reads ortholog groups."""

from collections.abc import Mapping
from pathlib import Path

from cyplugin.columns.ortholog_tables import GROUP, TITLES, OrthologTable
from cyplugin.core.errors import InputError
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs
from cyplugin.formats.files import Source
from cyplugin.formats.headers import paired_columns
from cyplugin.formats.identifiers import titled_header
from cyplugin.formats.organisms import mentions_organism
from cyplugin.formats.sheets import read_from
from cyplugin.formats.spreadsheets import unguard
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
