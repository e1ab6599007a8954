"""Opens reference complexes, gene sets and exported clusters."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from cyplugin.core.errors import EmptyFileError, InputError
from cyplugin.core.network import Network
from cyplugin.core.ontology import ROOTS
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.core.text import counted
from cyplugin.formats import annotations, complexes
from cyplugin.formats.files import Source, open_source
from cyplugin.formats.identifiers import TAXON, Grid, synonyms_of, titled_header
from cyplugin.formats.json_files import parse_json
from cyplugin.formats.set_lists import is_list_of_sets, read_lines
from cyplugin.formats.tables import Table


def read_sets(
    path: str | Path,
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
    source, genome = open_source(path), ""
    if source.looks_like("<", ".xml"):
        raise InputError(f"{source.name} is XML; give the sets as a table or a GMT file.")
    notes: list[str] = []
    if source.is_json:
        sets, synonyms, how = _read_json(source), [], "JSON"
    else:
        table = Table(source, literal=source.suffix == ".gmt")
        notes += table.notes
        layout = annotations.fixed_layout(table)
        titles = (*complexes.SETS, *complexes.NAMES, TAXON, "size|score|qualifier")
        header = layout[1] if layout else titled_header(table, network, *titles)
        used = [c for c, title in enumerate(header.cells) if title != "-"] if layout else None
        grid = Grid(table, header, network, used)
        complexes.clean_portal(grid)
        member, key, *_ = *(table.position(header, c) for c in columns or ()), None, None
        proteins = [member] if member is not None else grid.titled("orf|symbol") * bool(layout)
        proteins = proteins or grid.protein_columns()
        if not (layout or columns) and is_list_of_sets(grid, proteins):
            (sets, how), synonyms = read_lines(source, grid, Path(path)), []
        else:
            if not proteins:
                raise table.refusal(f"has no column of proteins; {complexes.ADVICE}")
            if layout:
                _require_ids(grid, proteins[0], notes)
            annotations.keep_asserted(grid, proteins[0], aspects, without_evidence, notes)
            taxon = annotations.keep_organism(grid, proteins[0], organism, notes)
            if not grid.columns[proteins[0]]:
                raise EmptyFileError(f"{source.name} has no sets of proteins.")
            if not layout and complexes.holds_lists(grid, proteins[0]):
                sets, synonyms, how = complexes.set_a_row(grid, proteins[0], key)
            else:
                sets, synonyms, how = complexes.member_a_row(grid, proteins, key, notes)
                how, genome = layout[0] if layout else how, taxon or "one organism" * bool(layout)
    sets = [
        replace(each, members=tuple(dict.fromkeys(filter(None, each.members)))) for each in sets
    ]
    sets = [each for each in sets if each.members and each.id not in ROOTS]
    if not sets and not source.is_json:
        raise EmptyFileError(f"{source.name} has no sets of proteins.")
    notes.insert(0, f"Read {source.name} as {how}: {counted(len(sets), 'set')}.")
    if ontology is not None:
        sets = annotations.read_ontology(ontology).propagate(sets, notes)
    elif any(each.name.startswith("GO:") for each in sets):
        notes.append("With no ontology, terms have no names and only their direct annotations.")
    genome = genome if any(each.id.startswith("GO:") for each in sets) else ""
    return ProteinSets(sets, synonyms_of(synonyms), source.name, notes, genome or None)


def _require_ids(grid: Grid, member: int, notes: list[str]) -> None:
    ids = grid.columns[min(grid.columns)]
    grid.columns[member] = [name or key for name, key in zip_longest(grid.columns[member], ids)]
    if skipped := grid.keep(ids):
        notes.append(f"Skipped {counted(skipped, 'row')} with no id.")


def _read_json(source: Source) -> list[ProteinSet]:
    """Our own result, CDlib's communities, MSigDB's sets, or plain lists, named or not."""
    content = parse_json(source.data, source.name)
    if isinstance(content, dict) and "format" in content:
        content = content.get("clusters")
    elif isinstance(content, dict):
        content = content.get("communities", content.get("clusters", content))
    sets = []
    entries = (
        content.items()
        if isinstance(content, dict)
        else enumerate(content, 1)
        if isinstance(content, list)
        else ()
    )
    for key, entry in entries:
        if isinstance(entry, dict):
            key, entry = entry.get("name", key), entry.get("members", entry.get("geneSymbols"))
        if not isinstance(entry, list) or not all(isinstance(one, str | int) for one in entry):
            raise InputError(f"{source.name} is JSON, but {key!r:.40} is not a list of proteins.")
        sets.append(ProteinSet(str(key), str(key), tuple(map(str, entry))))
    if not sets and content != []:
        raise InputError(f"{source.name} is JSON, but holds no sets of proteins.")
    return sets
