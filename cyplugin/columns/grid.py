"""A table about proteins, from a file or a DataFrame, whose columns a network tells apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import compress

from cyplugin.core.cells import column_key, is_missing
from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import Directory, directory_of
from cyplugin.core.network import Network

# Titles, as `column_key` spells them. They serve where there is no network, and break ties.
MEMBERS = "members.*|nodeids|expandedparticipantlist"
SYMBOL = (
    "(subunits|external|hgnc|official|approved)?(genenames?(primary)?|(gene)?symbols?)|"
    "preferredname|displayname|preygene"
)
ACCESSION = "(subunits)?uniprot(kb)?(ids?|ac|accs?|accessions?)?|entry|accessions?"
OTHER_IDS = (
    "identifiersandstoich.*|orf|components|(subunits|ncbi)?entrez(gene)?(ids?)?|synonyms|"
    "(ensembl|string)?(geneproduct|gene|protein|node|member|subunit)s?(stable)?(ids?|names?)?"
)
PROTEINS = (MEMBERS, SYMBOL, ACCESSION, OTHER_IDS, "(shared)?name|id|identifier")  # best first
COUNTS = r".*(size|count|score|length|degree)|(number|num|n)(of)?\w+s|edges"
TAXON = "(common)?(organism|species)(name|id)?|(ncbi)?tax(on|onomy)?(id|identifier)?"
LIST_MARKS = ";|,\n/ "


class Grid:
    """Text cells by column number. `refusal` words an error, given the rest of its sentence."""

    def __init__(
        self,
        name: str,
        titles: Sequence[str],
        columns: dict[int, list[str]],
        network: Network | None,
        refusal: Callable[[str], InputError] | None = None,
    ) -> None:
        self.name, self.titles, self.columns = name, dict(enumerate(titles)), columns
        self.refusal = refusal or (lambda cause: InputError(f"{name} {cause}."))
        self.directory = Directory({"": []}) if network is None else directory_of(network)
        self.find = cache(self.directory.find)

    def titled(self, *patterns: str) -> list[int]:
        """The columns with such titles; earlier patterns go first."""
        keys = {column: column_key(self.titles.get(column, "")) for column in self.columns}
        return list({c: 0 for p in patterns for c, key in keys.items() if re.fullmatch(p, key)})

    def title(self, column: int) -> str:
        return self.titles.get(column) or f"column {column + 1}"

    def position(self, choice: str | int) -> int:
        """Of the column that a user names by title, or by number from 1."""
        numbers = {str(column + 1): column for column in self.columns}
        known = numbers | {self.title(column).casefold(): column for column in self.columns}
        if (wanted := str(choice).strip().casefold()) not in known:
            choices = ", ".join(map(self.title, self.columns))
            raise InputError(f"{self.name} has no column {choice!r}; it has: {choices:.400}.")
        return known[wanted]

    def keep(self, wanted: Sequence[object]) -> int:
        """Drop the other rows, and say how many those were."""
        if dropped := len(wanted) - sum(map(bool, wanted)):
            self.columns = {c: list(compress(cells, wanted)) for c, cells in self.columns.items()}
        return dropped

    def lists(self, column: int) -> dict[str, list[str]]:
        """Each distinct cell, split on the list separator that its column uses."""
        cells = dict.fromkeys(self.columns[column])
        uses = {mark: sum(mark in cell for cell in cells) for mark in LIST_MARKS}
        mark = next(mark for mark, count in uses.items() if 2 * count >= max(uses.values()))
        return {cell: [cell] if cell in self.directory else _split(cell, mark) for cell in cells}

    def proteins(self, column: int) -> dict[str, set[int]]:
        """The network's proteins in each distinct cell; nothing, if there is no network."""
        lists = self.lists(column).items() if self.directory.size else ()
        return {cell: {p for name in names for p in self.find(name)} for cell, names in lists}

    def is_numbering(self, column: int) -> bool:
        """Row and cluster numbers are Entrez ids only by chance. The first cell may be a title."""
        cells = set(self.columns[column][1:])
        values = {cell.removesuffix(".0") for cell in cells if not is_missing(cell)}
        return bool(values) and values <= set(map(str, range(-1, len(values) + 2)))

    def protein_columns(self) -> list[int]:
        """Those that name the network's proteins, best first; if none does, those titled so."""
        titled, counts, own = self.titled(*PROTEINS), self.titled(COUNTS), self.titled(MEMBERS)
        hits = {
            column: len(set().union(*self.proteins(column).values()))
            for column in self.columns
            if column in titled or column not in counts
        }
        found = [column for column, count in hits.items() if count]
        found = [column for column in found if not self.is_numbering(column)] or found
        most = max(map(hits.__getitem__, found), default=0)
        likely = [column for column in found if column in own or hits[column] >= most / 4]
        return (
            sorted(likely, key=lambda c: (c not in own, -hits[c], [*titled, c].index(c))) or titled
        )


def _split(cell: str, mark: str) -> list[str]:
    """Python and R bracket a list, "A(2)" has an amount, and our tables escape with a backslash."""
    if re.fullmatch(r"c?[\[{(]['\"\d].*[\]})]", cell, re.DOTALL):
        cell = re.sub("['\"]", "", cell.removeprefix("c")[1:-1])
    cell = re.sub(r"\(\d+\)(?=[|;]|$)", "", cell) if cell.count("(") > 1 else cell
    items = map(str.strip, re.findall(rf"(?:\\.|[^{mark}])++", cell))
    return [
        re.sub(r"\\([;\\])", r"\1", item) for item in items if item == "NA" or not is_missing(item)
    ]


def synonyms_of(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    others = defaultdict(list)
    for name, other in dict.fromkeys(pairs):
        if other != name and not is_missing(other):
            others[name].append(other)
    return {name: tuple(some) for name, some in others.items()}
