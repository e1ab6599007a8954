"""A table held by columns, in which a network tells which columns are proteins."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress

from cyplugin.core.cells import column_key, is_missing
from cyplugin.core.identifiers import directory_of
from cyplugin.core.network import Network
from cyplugin.formats.spreadsheets import unguard
from cyplugin.formats.tables import MAX_TITLE_ROWS, Row, Table

SYMBOL = (
    "(subunits|external|hgnc|official|approved|prey)?(genenames?(primary)?|(gene)?symbols?)|"
    "preferredname|displayname|preygene"
)
ACCESSION = "(subunits)?uniprot(kb)?(ids?|ac|accessions?)?|entry|accessions?"
# Titles of protein columns, best first. They serve where there is no network, and break ties.
PROTEINS = (
    "members.*|nodeids|expandedparticipantlist",
    SYMBOL,
    ACCESSION,
    "identifiersandstoich.*|orf|components|(subunits|ncbi)?entrez(gene)?(ids?)?|synonyms|"
    "(ensembl|string)?(geneproduct|gene|protein|node|member|subunit)s?(stable)?(ids?|names?)?",
    "(shared)?name|id|identifier",
)
TAXON = "(common)?(organism|species)(name|id)?|(ncbi)?tax(on|onomy)?(id|identifier)?"


class Grid:
    def __init__(
        self, table: Table, header: Row, network: Network | None, only: Iterable[int] | None = None
    ) -> None:
        self.table, self.header = table, header
        self.directory = directory_of(network) if network is not None else None
        self.find = cache(self.directory.find) if self.directory else lambda name: []
        width = max(len(row.cells) for row in [header, *table.below(header)])
        self.columns: dict[int, list[str]] = {c: [] for c in only or range(min(width, 200))}
        for block in table.blocks(header, list(self.columns)):
            for column, cells in zip(self.columns.values(), block.columns, strict=True):
                column += cells

    def titled(self, *patterns: str) -> list[int]:
        """The columns with such titles; earlier patterns go first."""
        keys = {column: column_key(self.header.cell(column)) for column in self.columns}
        return list({c: 0 for p in patterns for c, key in keys.items() if re.fullmatch(p, key)})

    def title(self, column: int) -> str:
        return self.header.cell(column) or f"column {column + 1}"

    def keep(self, wanted: Sequence[object]) -> int:
        """Drop the other rows, and say how many those were."""
        if dropped := len(wanted) - sum(map(bool, wanted)):
            self.columns = {c: list(compress(cells, wanted)) for c, cells in self.columns.items()}
        return dropped

    def lists(self, column: int) -> dict[str, list[str]]:
        """Each distinct cell, split on the list separator that its column uses."""
        cells = dict.fromkeys(map(str, self.columns[column]))
        uses = {mark: sum(mark in cell for cell in cells) for mark in ";|, "}
        mark = next(mark for mark, count in uses.items() if 2 * count >= max(uses.values()))
        item = re.compile(rf"(?:\\.|[^{mark}])++")  # Our own tables escape with a backslash.
        return {
            cell: [cell]
            if cell in (self.directory or ())
            else [
                re.sub(r"\\([;\\])", r"\1", name)
                for name in map(str.strip, item.findall(unguard(cell)))
                if name == "NA" or not is_missing(name)
            ]
            for cell in cells
        }

    def proteins(self, column: int) -> dict[str, set[int]]:
        """The network's proteins in each distinct cell."""
        lists = self.lists(column).items() if self.directory else ()
        return {cell: {p for name in names for p in self.find(name)} for cell, names in lists}

    def is_numbering(self, column: int) -> bool:
        """Row and cluster numbers are Entrez ids only by chance."""
        values = {cell.removesuffix(".0") for cell in self.columns[column] if not is_missing(cell)}
        return bool(values) and values <= set(map(str, range(-1, len(values) + 1)))

    def protein_columns(self) -> list[int]:
        """Those that name the network's proteins, best first; if none does, those titled so."""
        titled = self.titled(*PROTEINS)
        counts = self.titled(".*(size|count|score|length|degree)|(number|num|n)(of)?\\w+s|edges")
        hits = {
            column: len(set().union(*self.proteins(column).values()))
            for column in self.columns
            if column in titled or column not in counts
        }
        if not (most := max(hits.values(), default=0)):
            return titled
        likely = [column for column, count in hits.items() if count >= most / 4]
        own = self.titled(PROTEINS[0])
        return sorted(
            {*likely, *filter(hits.get, own)},
            key=lambda c: (c not in own, self.is_numbering(c), -hits[c], [*titled, c].index(c), c),
        )


def titled_header(table: Table, network: Network | None, *titles: str) -> Row:
    """The row of known titles above the first protein; it has no cells if there is none."""
    known, start = directory_of(network) if network is not None else (), table.after_titles()
    pattern = re.compile("|".join((*PROTEINS, *titles)))
    width = max(len(row.cells) for row in table.sample)
    for row in sorted(table.sample[:MAX_TITLE_ROWS] + table.comments):
        if any(cell in known for cell in row.cells):
            break
        count = sum(bool(pattern.fullmatch(column_key(cell))) for cell in row.cells)
        if count > 1 or (count and len(row.cells) == width and (known or width == 1)):
            return row
    return start


def synonyms_of(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    others = defaultdict(list)
    for name, other in dict.fromkeys(pairs):
        if other != name and not is_missing(other):
            others[name].append(other)
    return {name: tuple(some) for name, some in others.items()}
