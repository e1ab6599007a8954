"""Reads tables of synonyms: a column for each kind of identifier, or a row for each synonym."""

import re
from collections import defaultdict
from pathlib import Path

from cyplugin.core.cells import is_missing
from cyplugin.core.id_map import IdMap
from cyplugin.core.identifiers import is_opaque
from cyplugin.formats.files import open_source
from cyplugin.formats.identifiers import SYMBOL, Grid, refusal, titled_header
from cyplugin.formats.tables import Table

# What UniProt's idmapping.dat and STRING's aliases call the kinds that get a column of their own.
KINDS = {
    "symbol": "Gene_Name|.*(HGNC_symbol|HUGO|_GN_Name|UniProt_GN)",
    "uniprot": ".*UniProt_AC",
    "entrez": "GeneID|.*(entrez_id|_GeneID|_GENEID)",
    "synonyms": ".*",
}


def read_id_map(path: str | Path) -> IdMap:
    table = Table(open_source(path))
    grid = Grid(table, titled_header(table, None, "from|to|alias|source|ensembl"), None)
    kinds = [c for c in (1, 2) if len(grid.columns) == 3 and _lists_kinds(grid, c)]
    if kinds:
        columns = pivot(grid.columns[0], grid.columns[3 - kinds[0]], grid.columns[kinds[0]])
        return IdMap(table.name, columns, "symbol" if "symbol" in columns else None)
    for column in grid.titled("genenames"):  # UniProt's, with spaces between
        grid.columns[column] = [cell.replace(" ", ";") for cell in grid.columns[column]]
    columns, readable = {}, []
    for column, cells in grid.columns.items():
        sample = [cell for cell in cells[:: len(cells) // 2000 + 1] if not is_missing(cell)]
        odd = sum(bool(re.search(r"[^;,|] |^-?\d+\.\d*[1-9]|GO:", cell)) for cell in sample)
        if len(set(sample)) > len(sample) / 4 and odd < len(sample) / 2:
            columns[grid.title(column)] = ["" if is_missing(cell) else cell for cell in cells]
            if (
                sum(is_opaque(cell) or "_" in cell or ":" in cell for cell in sample)
                < len(sample) / 2
            ):
                readable.append(column)
    if len(columns) < 2:
        raise refusal(table, "a table of synonyms needs two columns of identifiers")
    symbols = [grid.title(c) for c in (*grid.titled(SYMBOL), *readable) if grid.title(c) in columns]
    return IdMap(table.name, columns, next(iter(symbols), None))


def _lists_kinds(grid: Grid, column: int) -> bool:
    kinds = set(grid.columns[column][:1000])
    known = "|".join(
        [*list(KINDS.values())[:-1], "UniProtKB-ID|(Ensembl|UniProt|BLAST|KEGG)_[A-Za-z_]+"]
    )
    return any(re.fullmatch(known, kind) for kind in kinds) or column in grid.titled("source")


def pivot(keys: list[str], names: list[str], kinds: list[str]) -> dict[str, list[str]]:
    """A row for each key. Descriptions, and numbers that are not Entrez ids, are left out."""
    cells: dict[str, defaultdict[str, dict[str, None]]] = {t: defaultdict(dict) for t in KINDS}
    into = {k: next(t for t in KINDS if re.fullmatch(KINDS[t], k)) for k in set(kinds)}
    for key, name, kind in zip(keys, names, kinds, strict=True):
        if " " not in name and (into[kind] == "entrez" or not name.isdigit()):
            cells[into[kind]][key][name] = None
    for key, symbols in cells["symbol"].items():
        first, *older = symbols
        cells["symbol"][key] = {first: None}
        cells["synonyms"][key].update(dict.fromkeys(older))
        cells["synonyms"][key].pop(first, None)
    ids = list(dict.fromkeys(keys))
    return {"id": ids} | {
        t: [";".join(some[key]) for key in ids] for t, some in cells.items() if some
    }
