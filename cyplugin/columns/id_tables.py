"""Makes an `IdMap` from a column for each kind of identifier, or a row for each synonym."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from cyplugin.columns.ends import MAX_CATEGORIES
from cyplugin.columns.grid import SYMBOL, Grid
from cyplugin.core.cells import filled_cells, is_missing
from cyplugin.core.id_map import IdMap
from cyplugin.core.identifiers import is_opaque, plain_forms

# The kinds of synonym in UniProt's idmapping.dat and STRING's aliases, by the column for each.
KINDS = {
    "symbol": r"\b(Gene_Name|\w*(HGNC_symbol|HUGO|_GN_Name|UniProt_GN))\b",
    "uniprot": "UniProt_AC|HGNC_uniprot_ids",
    "entrez": "(?i)entrez_id|GeneID",
    "": "Paralog|PDB|EMBL|_DE_|trans(cript|_name)|archive|_EC$|UCSC|Reactome|UniRef|UniParc",
    "synonyms": "",
}
SOURCES = re.compile(r"Gene_Name|UniProtKB-ID|(Ensembl|UniProt|BLAST|KEGG)_[A-Z][\w ]+|source")
_NO_IDENTIFIER = re.compile(r"[^;,|] |^-?\d+\.\d*[1-9]|GO:")  # words, a fraction or a term


def id_map_in(grid: Grid) -> IdMap:
    for column in grid.titled("genenames"):  # UniProt's, with spaces between
        grid.columns[column] = [cell.replace(" ", ";") for cell in grid.columns[column]]
    # BioMart and GAF files repeat a protein on many rows.
    wanted = grid.titled("orf|id|symbol|synonyms") if grid.titled("aspect") else list(grid.columns)
    rows = dict.fromkeys(zip(*map(grid.columns.__getitem__, wanted), strict=True))
    columns, readable = {}, []
    for column, cells in zip(wanted, zip(*rows, strict=True), strict=False):
        sample = filled_cells(cells[:: len(cells) // 2000 + 1])
        others = sum(bool(_NO_IDENTIFIER.search(cell)) for cell in sample)
        if len(set(sample)) > min(len(sample) / 4, MAX_CATEGORIES) and others < len(sample) / 2:
            columns[grid.title(column)] = ["" if is_missing(cell) else cell for cell in cells]
            keys = sum(is_opaque(cell) or "_" in cell or ":" in cell for cell in sample)
            readable += [column] * (keys < len(sample) / 2)
    if len(columns) < 2:
        raise grid.refusal("is no table of synonyms: that needs two columns of identifiers")
    symbols = map(grid.title, (*grid.titled(SYMBOL), *readable))
    return IdMap(grid.name, columns, next((title for title in symbols if title in columns), None))


def pivot(name: str, rows: Iterable[tuple[str, str, str]]) -> IdMap:
    """From key, synonym and kind. Descriptions, and numbers other than Entrez ids, are left out."""
    cells: dict[str, defaultdict[str, dict[str, None]]] = {t: defaultdict(dict) for t in KINDS}
    column_for = cache(lambda kind: next(t for t in KINDS if re.search(KINDS[t], kind)))
    for key, synonym, kind in rows:
        title = column_for(kind)
        if title and " " not in synonym and (title == "entrez") == synonym.isdigit():
            cells[title][key][synonym if title == "symbol" else ";".join(plain_forms(synonym))] = (
                None
            )
    for key, (first, *older) in cells["symbol"].items():
        cells["symbol"][key] = {first: None}
        listed = {first, *cells["uniprot"][key]}
        cells["synonyms"][key] = {
            n: None for n in (*older, *cells["synonyms"][key]) if n not in listed
        }
    ids = list(dict.fromkeys(key for some in cells.values() for key in some))
    columns = {
        t: [";".join(some[key]) for key in ids] for t, some in cells.items() if any(some.values())
    }
    return IdMap(name, {"id": ids} | columns, "symbol" if "symbol" in columns else None)
