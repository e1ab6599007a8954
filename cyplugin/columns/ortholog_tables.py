"""Makes ortholog groups of a table that has a protein, or a whole group, on each row."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from cyplugin.columns.grid import PROTEINS, TAXON, synonyms_of
from cyplugin.core.cells import column_key, is_missing
from cyplugin.core.identifiers import directory_of
from cyplugin.core.network import Network
from cyplugin.core.organisms import ORGANISMS
from cyplugin.core.orthologs import Member

GROUP = (
    "(ortho|ortholog|homology)?(group|cluster|family)(id)?|h?og|hid|(orto|homologene)id|dbclasskey"
)
_SPECIES = f"(other)?({TAXON})[ab12]?"
_REMARKS = ".*(score|type|identity|confidence|clade|relationship).*"
TITLES = (GROUP, _SPECIES, _REMARKS, "orto[ab]|query|orthologs?")
_NO_PROTEIN = re.compile(r"-?\d+(\.\d+)?e[+-]?\d+|-?\d*\.\d+|\d+%|.*:")  # a score, or "OG1:"
# The species in front of an id, as OrthoMCL, OMA and eggNOG write it.
_TAGGED = re.compile(r"(?!ref|emb|dbj)([a-z]{3,4}(?=\|)|[A-Z]\w{2,4}(?=:\D)|\d+(?=\.\D)).(.+)")
_ORGANISMS = {name for names in ORGANISMS for name in names}
SAMPLE_ROWS = 200


class OrthologTable:
    """`paired` titles, such as "Gene A" and "Gene B", say nothing of a column's species."""

    def __init__(
        self,
        titles: list[str],
        rows: list[list[str]],
        networks: Sequence[Network],
        paired: bool = False,
    ) -> None:
        self.titles, self.rows, self.paired = titles, rows, paired
        self.directories = list(map(directory_of, networks))

    def read(self) -> tuple[str, list[tuple[Member, ...]], dict[str, tuple[str, ...]]]:
        """How it was read, the groups, and their members' synonyms."""
        species, synonyms = self._species_columns(), list[tuple[str, str]]()
        if self._has_a_protein_a_row(species):
            kind, found = "a protein on each row", self._by_protein(species, synonyms)
        else:
            kind, found = "a group on each row", self._by_group(species)
        # With no labels, an id given twice is that protein in two species.
        linking = (g for g in found if len(set(g)) > 1 or (len(g) > 1 and g[0][0] is None))
        return kind, [tuple(dict.fromkeys(group)) for group in linking], synonyms_of(synonyms)

    def has_protein(self, cells: Iterable[str]) -> bool:
        """Whole numbers do not count: those of groups and taxa are Entrez ids by chance."""
        return any(c in one for c in cells if not c.isdigit() for one in self.directories)

    def _titled(self, *patterns: str) -> list[int]:
        keys = list(map(column_key, self.titles))
        return list({c: 0 for p in patterns for c, key in enumerate(keys) if re.fullmatch(p, key)})

    def _sample(self, column: int) -> list[str]:
        return [_cell(row, column) for row in self.rows[:SAMPLE_ROWS]]

    def _varies(self, column: int) -> bool:
        """Whether the rows that start alike mostly differ in `column`, as a group's species do."""
        pairs = set(zip(self._sample(0), self._sample(column), strict=True))
        return len(pairs) >= 1.5 * len(set(self._sample(0)))

    def _species_columns(self) -> list[int]:
        if self.titles:
            return self._titled(_SPECIES)
        found: list[int] = []
        for column in range(min(map(len, self.rows[:SAMPLE_ROWS]), default=0) - 1):
            cells = self._sample(column)
            values = set(cells[1:])  # The first may be a title.
            named = all(value.casefold().replace("_", " ") in _ORGANISMS for value in values)
            few = 1 < len(values) <= len(cells) / 2 and not any(map(_NO_PROTEIN.fullmatch, values))
            if values and named:
                found.append(column)
            elif few and column and not found and self._varies(column):
                found += [column] * (not self.has_protein([*values, *self._sample(0)]))
        return found

    def _has_a_protein_a_row(self, species: list[int]) -> bool:
        if self.titles:
            return bool(self._titled(GROUP) and self._titled(*PROTEINS)) and not self.paired
        if len(species) == 1:
            return species[0] > 0 and self._varies(species[0])
        pairs = all(len(row) == 2 for row in self.rows) and self.has_protein(self._sample(1))
        return (
            pairs
            and self._varies(1)
            and not any(cell in one for cell in self._sample(0) for one in self.directories)
        )

    def _by_protein(
        self, species: list[int], synonyms: list[tuple[str, str]]
    ) -> list[list[Member]]:
        group = next(iter(self._titled(GROUP)), 0)
        if self.titles:
            ids = [c for c in self._titled(*PROTEINS, ".*ids?") if c not in (group, *species)]
        else:  # HomoloGene has an Entrez id, a symbol, a GI number and a RefSeq id.
            last, start = self.rows[-1], max(species, default=0) + 1
            after = [c for c in range(start, len(last)) if not _NO_PROTEIN.fullmatch(last[c])]
            numbers = [c for c in after if all(map(str.isdigit, self._sample(c)[1:]))]
            ids = [c for c in after if c not in numbers] + numbers[:1]
        groups = defaultdict(list)
        for row in self.rows:
            names = list(filter(None, (_cell(row, column) for column in ids)))
            if names and not is_missing(_cell(row, group)):
                label = _cell(row, species[0]) if species else ""
                groups[row[group]].append((label or None, names[0]))
                synonyms += [(names[0], other) for other in names[1:]]
        return list(groups.values())

    def _by_group(self, species: list[int]) -> list[list[Member]]:
        entries = self._entries({*species, *self._titled(GROUP, _REMARKS)})
        hits = {
            column: [
                {n for _, n in some if one.find(n, any_case=False)} for one in self.directories
            ]
            for column, some in entries.items()
        }
        # Until every network is found, the other columns are kept for the error to show.
        all_found = self.directories and all(map(any, zip(*hits.values(), strict=True)))
        groups: list[list[Member]] = [[] for _ in self.rows]
        for column, some in entries.items():
            if all_found and not any(hits[column]):
                continue
            # A title stands for a species only above the proteins of one network.
            most = max(hits[column], key=len, default=set())
            mixed = self.paired or any(len(other - most) > len(most) / 10 for other in hits[column])
            title = "" if mixed else _cell(self.titles, column).removeprefix("Orto")
            for number, name in some:
                label = self.rows[number][column - 1] if column - 1 in species else title
                tagged = None if label else _TAGGED.fullmatch(name)
                groups[number].append((tagged[1], tagged[2]) if tagged else (label or None, name))
        return groups

    def _entries(self, skipped: set[int]) -> dict[int, list[tuple[int, str]]]:
        """Each column's identifiers, with the numbers of their rows."""
        scores = {
            c
            for row in self.rows
            for c, cell in enumerate(row[:20])
            if re.fullmatch(r"\d\.\d+", cell)
        }
        entries: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for number, row in enumerate(self.rows):
            for column, cell in enumerate(row):
                if column not in skipped and not (column in scores and cell.isdigit()):
                    names = (n for n in re.findall(r"[^,;\s*]+", cell) if not is_missing(n))
                    entries[column] += [(number, n) for n in names if not _NO_PROTEIN.fullmatch(n)]
        return entries


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""
