"""The terms of an ontology such as GO, and how proteins pass from a term to those above it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from cyplugin.core.sets import ProteinSet

# An annotation to a root says that nothing is known.
ROOTS = frozenset({"GO:0003674", "GO:0005575", "GO:0008150"})


@dataclass
class Ontology:
    name: str
    names: dict[str, str] = field(default_factory=dict)
    parents: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    replacements: dict[str, str] = field(default_factory=dict)
    obsolete: set[str] = field(default_factory=set)

    def current(self, term: str) -> str:
        """The term that stands for this one today; there may be several steps between them."""
        seen = set()
        while term in self.replacements and term not in seen:
            seen.add(term)
            term = self.replacements[term]
        return term

    def lineage(self, term: str) -> list[str]:
        """The term, and all that it is a kind or a part of."""
        found, seen = [term], {term}
        for current in found:
            for parent in self.parents.get(current, ()):
                if parent not in seen and parent in self.names:
                    seen.add(parent)
                    found.append(parent)
        return found

    def propagate(self, direct: Iterable[ProteinSet], notes: list[str]) -> list[ProteinSet]:
        """Named terms, each with its own proteins and those of the terms below it."""
        members: defaultdict[str, dict[str, None]] = defaultdict(dict)
        given, dropped = {}, 0
        for each in direct:
            term, proteins = self.current(each.id), dict.fromkeys(each.members)
            if term in self.obsolete:
                dropped += 1
                continue
            given[term] = each.name
            for ancestor in self.lineage(term):
                if ancestor not in ROOTS:
                    members[ancestor].update(proteins)
        notes.append("Gave each protein the terms above its own, through is_a and part_of.")
        if dropped:
            notes.append(f"Left out obsolete terms: {dropped:,}.")
        if unknown := len(members.keys() - self.names.keys()):
            notes.append(f"{unknown:,} of {len(members):,} terms are not in {self.name}.")
        return [
            ProteinSet(term, self.names.get(term) or given[term], tuple(members[term]))
            for term in sorted(members)
        ]
