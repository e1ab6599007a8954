"""Opens reference complexes, gene sets and exported clusters."""

import re
from dataclasses import replace
from pathlib import Path

from cyplugin.core.errors import EmptyFileError, InputError
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.formats.annotations import read_annotations
from cyplugin.formats.complexes import read_complexes
from cyplugin.formats.files import Source, open_source
from cyplugin.formats.json_files import parse_json
from cyplugin.formats.numbers import is_missing
from cyplugin.formats.tables import Table

RESULT_FORMAT = "cyplugin-result"


def read_sets(
    path: str | Path, *, ontology: str | Path | None = None, organism: str | int | None = None
) -> ProteinSets:
    """Read named sets of proteins.

    `ontology` is an OBO file for GO annotations. `organism` is a taxon id, a name such as "human",
    or "all"; by default the commonest in the file is kept.
    """
    source = open_source(path)
    if source.is_json:
        found = _read_result(source)
    elif source.suffix == ".gmt":
        found = _read_gmt(Table(source, literal=True))
    else:
        table = Table(source)
        found = (
            read_annotations(table, ontology, organism)
            or read_complexes(table, organism)
            or _read_lists(source, table, Path(path))
        )
    members = (tuple(dict.fromkeys(filter(None, each.members))) for each in found.sets)
    sets = [
        replace(each, members=kept) for each, kept in zip(found.sets, members, strict=True) if kept
    ]
    if not sets and not source.is_json:
        raise EmptyFileError(f"{source.name} has no sets of proteins.")
    return replace(found, sets=sets)


def _read_result(source: Source) -> ProteinSets:
    match parse_json(source.data, source.name):
        case {"format": str(kind), "clusters": list(clusters)} if kind == RESULT_FORMAT:
            sets = []
        case _:
            raise InputError(f"{source.name} is JSON, but not a cyplugin result.")
    for number, cluster in enumerate(clusters, 1):
        match cluster:
            case {"name": str(name), "members": list(labels)} if all(
                isinstance(label, str) for label in labels
            ):
                sets.append(ProteinSet(name, name, tuple(labels)))
            case _:
                raise InputError(
                    f"{source.name}: cluster {number} needs a name and a list of members."
                )
    return ProteinSets(sets, name=source.name)


def _read_gmt(table: Table) -> ProteinSets:
    sets = []
    for row in table.rows(table.after_titles()):
        if len(row.cells) < 2:
            raise table.error(
                row.line, "a GMT row needs a name, a description and members, with tabs between"
            )
        key, description, *members = row.cells
        nameless = is_missing(description) or re.match("https?://", description)
        sets.append(ProteinSet(key, key if nameless else description, tuple(members)))
    return ProteinSets(sets, name=table.name, notes=table.notes)


def _read_lists(source: Source, table: Table, path: Path) -> ProteinSets:
    if all(re.match("https?://", row.cell(1)) for row in table.sample):
        return _read_gmt(table)
    if source.suffix == ".txt":  # As ClusterONE, MCL and our own export write it, unquoted.
        literal = Table(source, literal=True)
        if not all(cell[0] == cell[-1] == '"' for cell in literal.sample[-1].cells if cell):
            table = literal
    start = table.after_titles()
    notes = [*table.notes, *([f"Skipped the title on line {start.line}."] if start.line else [])]
    rows = list(table.rows(start))
    titles = [(str(number), str(number)) for number in range(1, len(rows) + 1)]
    beside = path.with_name(f"{source.inner.stem}.names.tsv")
    if beside.is_file():
        named = Table(open_source(beside))
        titles = [(row.cells[0], row.cell(1)) for row in named.rows(named.after_titles())]
        if len(titles) != len(rows):
            raise InputError(
                f"{beside.name} names {len(titles):,} sets, but {table.name} has {len(rows):,}."
            )
    sets = [
        ProteinSet(key, key if is_missing(name) else name, tuple(row.cells))
        for (key, name), row in zip(titles, rows, strict=True)
    ]
    return ProteinSets(sets, name=table.name, notes=notes)
