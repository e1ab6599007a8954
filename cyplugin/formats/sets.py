"""Opens reference complexes, gene sets and exported clusters."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cyplugin.columns import set_tables
from cyplugin.columns.grid import TAXON
from cyplugin.core.errors import EmptyFileError, InputError
from cyplugin.core.identifiers import join_identifiers
from cyplugin.core.network import Network
from cyplugin.core.ontology import ROOTS
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.core.text import counted
from cyplugin.formats import annotations
from cyplugin.formats.files import Source
from cyplugin.formats.identifiers import grid_of, titled_header
from cyplugin.formats.json_files import parse_json
from cyplugin.formats.set_lists import EDGE_LIST, has_two_ends, read_lines
from cyplugin.formats.sheets import read_from
from cyplugin.formats.tables import Table

Columns = Sequence[str | int]
_TITLES = (*set_tables.SURE_SETS, *set_tables.LIKELY_SETS, *set_tables.NAMES, TAXON, "size|score")


def read_sets(
    path: Any,
    network: Network | None = None,
    *,
    ontology: str | Path | None = None,
    organism: str | int | None = None,
    columns: Sequence[str | int] | None = None,
    aspects: str = annotations.ASPECTS,
    without_evidence: Collection[str] = (),
) -> ProteinSets:
    """Read named sets of proteins. `network` shows which columns hold them; without it, titles do.

    `ontology` is an OBO file for GO terms. `organism` is a taxon id, a name such as "human", or
    "all"; by default the network's or the commonest. `columns` are that of the proteins and that
    of their sets. `aspects` and `without_evidence` choose among a GAF file's annotations.
    """
    choice = annotations.Choice(organism, aspects, without_evidence)
    found = read_from(path, lambda source: _read_source(source, network, columns or (), choice))
    sets, notes = found.sets, list(found.notes)
    if ontology is not None:
        found = replace(found, annotated=ProteinSets(sets).members)
        sets = annotations.read_ontology(ontology).propagate(sets, notes)
    elif any(each.name.startswith("GO:") for each in sets):
        notes.append("With no ontology, terms have no names and only their direct annotations.")
    return replace(found, sets=sets, notes=notes)


def _read_source(
    source: Source, network: Network | None, columns: Columns, choice: annotations.Choice
) -> ProteinSets:
    if source.looks_like("<", ".xml"):
        raise InputError(f"{source.name} is XML; give the sets as a table or a GMT file.")
    if is_json := source.is_json or source.looks_like(r"\[\s*\["):
        found = ProteinSets(_read_json(source), name=source.name, notes=["JSON"])
    else:
        found = _read_table(source, network, columns, choice)
    sets = [replace(s, members=tuple(dict.fromkeys(filter(None, s.members)))) for s in found.sets]
    sets = [each for each in sets if each.members and each.id not in ROOTS]
    if not sets and not is_json:
        raise EmptyFileError(f"{source.name} has no sets of proteins.")
    how = f"Read {source.name} as {found.notes[0]}: {counted(len(sets), 'set')}."
    found = replace(found, sets=sets, notes=[how, *found.notes[1:]])
    if network and source.notes:  # One of several sheets, of which a legend names no protein.
        join_identifiers(
            network, found.members, source.name, synonyms=found.synonyms, any_case=True
        )
    return found


def _read_table(
    source: Source, network: Network | None, columns: Columns, choice: annotations.Choice
) -> ProteinSets:
    table = Table(source, literal=source.suffix == ".gmt")
    layout, is_gmt = annotations.fixed_layout(table), source.suffix in (".gmt", ".gmx")
    header = layout or (table.after_titles() if is_gmt else titled_header(table, network, *_TITLES))
    grid, notes = grid_of(table, header, network), list(table.notes)
    annotations.clean_portal(grid)
    # One choice of columns comes with all of a run's files, and these formats leave none.
    chosen = [] if layout or is_gmt else [grid.position(column) for column in columns]
    proteins = chosen[:1] or (grid.titled("orf|symbol") if layout else [])
    if not proteins:
        if not is_gmt and has_two_ends(table, header, grid):
            raise table.refusal(EDGE_LIST)
        listed = is_gmt or 0 < len(header.cells) < len(grid.columns)
        proteins = [] if listed else set_tables.member_columns(grid)
        rows = table.below(header)
        even = sum(len(row.cells) == len(grid.columns) for row in rows) >= 0.9 * len(rows)
        if listed or not set_tables.is_set_table(grid, proteins, even=even):
            annotations.keep_aspects(grid, choice)  # only to refuse a choice that it cannot meet
            found = read_lines(source, table, header, grid)
            return replace(found, notes=[*found.notes, *notes])
    if not proteins:
        raise table.refusal(f"has no column of proteins; {set_tables.ADVICE}")
    genome = annotations.apply_rules(grid, proteins[0], choice, notes, fixed=bool(layout))
    found = set_tables.sets_in(grid, proteins, *chosen[1:2])
    how = "GO annotations" if layout else found.notes[0]
    return replace(found, notes=[how, *found.notes[1:], *notes], genome=genome)


def _read_json(source: Source) -> list[ProteinSet]:
    """Our own result, CDlib's communities, MSigDB's sets, plain lists, or each protein's set."""
    content = parse_json(source.data, source.name)
    if isinstance(content, dict):
        content = content.get("communities", content.get("clusters", content))
    if not isinstance(content, dict):
        content = dict(enumerate(content if isinstance(content, list) else [content], 1))
    members: defaultdict[str, list[str]] = defaultdict(list)
    for key, entry in content.items():
        if isinstance(entry, int) and isinstance(key, str):
            key, entry = entry, [key]
        elif isinstance(entry, dict):
            key, entry = entry.get("name", key), entry.get("members", entry.get("geneSymbols"))
        if not (isinstance(entry, list) and all(isinstance(name, str | int) for name in entry)):
            raise InputError(f"{source.name} is JSON, but {key!r:.40} is not a list of proteins.")
        members[str(key)] += map(str, entry)
    return [ProteinSet(key, key, tuple(names)) for key, names in members.items()]
