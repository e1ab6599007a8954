"""Reads tables of synonyms: a column for each kind of identifier, or a row for each synonym."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from cyplugin.core.cells import is_missing
from cyplugin.core.id_map import IdMap
from cyplugin.core.identifiers import is_opaque
from cyplugin.formats.annotations import fixed_layout
from cyplugin.formats.files import open_source
from cyplugin.formats.identifiers import SYMBOL, Grid, titled_header
from cyplugin.formats.tables import Table

# What UniProt's idmapping.dat and STRING's aliases call the kinds that get a column of their own.
KINDS = {
    "symbol": r"\b(Gene_Name|\w*(HGNC_symbol|HUGO|_GN_Name|UniProt_GN))\b",
    "uniprot": r"UniProt_AC|HGNC_uniprot_ids",
    "entrez": "(?i)entrez_id|GeneID",
    "": "Paralog|PDB|EMBL|_DE_|trans(cript|_name)|archive|_EC$|UCSC|Reactome|UniRef|UniParc",
    "synonyms": "",
}
_SOURCE = re.compile(r"Gene_Name|GeneID|UniProtKB-ID|(Ensembl|UniProt|BLAST|KEGG)_[\w ]+")


def read_id_map(path: str | Path) -> IdMap:
    table = Table(open_source(path))
    if layout := fixed_layout(table):
        titles = [t for t in layout[1].cells if t in ("orf", "id", "symbol", "synonyms")]
        blocks = table.blocks(layout[1], list(map(layout[1].cells.index, titles)))
        rows = {row[0]: row for block in blocks for row in zip(*block.columns, strict=True)}
        return IdMap(table.name, {t: [r[i] for r in rows.values()] for i, t in enumerate(titles)}, "symbol")
    header = titled_header(table, None, "from|to|alias|source|ensembl")
    for kind in (1, 2):
        named = any(
            len(r.cells) == 3 and _SOURCE.fullmatch(r.cell(kind)) for r in table.below(header)
        )
        if named or (len(header.cells) == 3 and header.find("source") == kind):
            blocks = table.blocks(header, [0, 3 - kind, kind])
            columns = pivot(row for block in blocks for row in zip(*block.columns, strict=True))
            return IdMap(table.name, columns, "symbol" if "symbol" in columns else None)
    grid = Grid(table, header, None)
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
        raise table.refusal("is no table of synonyms: that needs two columns of identifiers")
    symbols = [grid.title(c) for c in (*grid.titled(SYMBOL), *readable) if grid.title(c) in columns]
    return IdMap(table.name, columns, next(iter(symbols), None))


def pivot(rows: Iterable[tuple[str, str, str]]) -> dict[str, list[str]]:
    """From key, synonym and kind. Descriptions, and numbers other than Entrez ids, are left out."""
    cells: dict[str, defaultdict[str, dict[str, None]]] = {t: defaultdict(dict) for t in KINDS}
    column_for = cache(lambda kind: next(t for t in KINDS if re.search(KINDS[t], kind)))
    for key, name, kind in rows:
        title = column_for(kind)
        if title and " " not in name and (title == "entrez") == name.isdigit():
            cells[title][key][name] = None
    for key, (first, *older) in cells["symbol"].items():
        cells["symbol"][key] = {first: None}
        others = [*older, *cells["synonyms"][key]]
        cells["synonyms"][key] = {
            n: None for n in others if n != first and n not in cells["uniprot"][key]
        }
    ids = list(dict.fromkeys(key for some in cells.values() for key in some))
    return {"id": ids} | {
        t: [";".join(some[key]) for key in ids] for t, some in cells.items() if any(some.values())
    }
