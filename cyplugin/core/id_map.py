"""A table of synonyms, and how it gives a network more identifiers and readable names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import (
    MIN_GENOME_SHARE,
    Directory,
    best_join,
    directory_of,
    is_opaque,
    no_match,
    plain_forms,
)
from cyplugin.core.network import Network


@dataclass(frozen=True, eq=False)
class IdMap:
    name: str
    columns: dict[str, list[str]]  # a row for each protein; a cell may list several identifiers
    symbols: str | None  # the column that people read
    whole_genome: bool = False

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.columns)

    def readable(self, identifiers: Sequence[str]) -> dict[str, str]:
        """The symbol of each database key that has one."""
        opaque = [name for name in identifiers if is_opaque(name)]
        if not (opaque and self.symbols):
            return {}
        rows = best_join(self.directory, opaque).positions
        return {name: self._label(self.symbols, name, rows[name]) or name for name in rows}

    def apply(self, network: Network, label_column: str | None = None) -> Network:
        """The same proteins in the same order, with this table's columns among their aliases."""
        if label_column is not None and label_column not in self.columns:
            raise InputError(
                f"{self.name} has no column {label_column!r}; it has: {', '.join(self.columns)}."
            )
        topic = f"{self.name} has "
        if any(note.startswith(topic) for note in network.summary.notes):
            return network
        own = directory_of(network).naming_columns()
        joins = [best_join(self.directory, column.exact, any_case=True) for column in own]
        join = max(joins, key=lambda one: len(one.positions))
        keys = [value or "" for value in own[joins.index(join)].values]
        if not join.positions:
            raise no_match(network, next(iter(self.columns.values()))[0], self.name)
        rows = [join.positions.get(key, []) for key in keys]
        aliases = dict(network.aliases)
        for title in self.columns:
            taken = title in aliases or title in directory_of(network).columns
            aliases[f"{title} ({self.name})" if taken else title] = self._cells(title, rows)
        found = sum(map(bool, rows))
        note = f"{topic}{found:,} of the {len(network):,} proteins ({found / len(network):.0%})"
        if self.whole_genome and found < MIN_GENOME_SHARE * len(network):
            raise InputError(f"{note} of {network.summary.name!r}; is this the right organism?")
        note += f", in its column {join.column!r}"
        note += f" ({join.other_case:,} in another letter case)." if join.other_case else "."
        unread = join is joins[0] or 2 * sum(map(is_opaque, network.labels)) > len(network)
        chosen = label_column is not None or "label_column" in network.summary.reading
        if unread and not chosen and join.column != self.symbols:
            label_column = self.symbols
        labels = network.labels
        if label_column is not None:
            named = [self._label(label_column, *pair) for pair in zip(keys, rows, strict=True)]
            aliases["given name"], labels = labels, _told_apart(named, labels)
            note += f" They are shown by {label_column!r}."
        summary = replace(network.summary, notes=(*network.summary.notes, note))
        return replace(network, labels=labels, aliases=aliases, summary=summary)

    def _cells(self, title: str, rows: list[list[int]]) -> list[str | None]:
        """Without the old names that are another protein's symbol today."""
        cells = self.columns[title]
        taken = self.directory.columns[self.symbols].exact if self.symbols else {}
        result = []
        for some in rows:
            forms = dict.fromkeys(plain_forms(";".join([cells[row] for row in some])))
            for form in taken.keys() & forms if title != self.symbols else ():
                if taken[form][0] not in some:
                    del forms[form]
            result.append(";".join(forms) or None)
        return result

    def _label(self, title: str, key: str, rows: list[int]) -> str:
        """A group of proteins keeps a name for each."""
        names = dict.fromkeys(
            form for row in rows for form in plain_forms(self.columns[title][row])[:1]
        )
        return ";".join(list(names)[: key.count(";") + 1])


def _told_apart(names: list[str], given: list[str]) -> list[str]:
    """Two isoforms of one gene stay two, as "PSMA3 (P25788-2)"."""
    names = [name or old for name, old in zip(names, given, strict=True)]
    uses = Counter(names)
    return [
        name if uses[name] == 1 or name == old else f"{name} ({old})"
        for name, old in zip(names, given, strict=True)
    ]
