"""The terms of an ontology such as GO, and how proteins pass from a term to those above it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np

from cyplugin.core.sets import ProteinSet, incidence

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

    def propagate(self, direct: Iterable[ProteinSet], notes: list[str]) -> list[ProteinSet]:
        """Named terms, each with its own proteins and those of the terms below it."""
        current = [(self.current(each.id), each) for each in direct]
        if self.names.keys().isdisjoint(term for term, _ in current):
            notes.append(f"None of them is a term of {self.name}.")
            return [each for _, each in current]
        kept = [(term, each) for term, each in current if term not in self.obsolete]
        names = {term: each.name for term, each in kept} | self.names
        terms = {term: number for number, term in enumerate(sorted(names.keys() - ROOTS))}
        proteins = list(dict.fromkeys(chain.from_iterable(each.members for _, each in kept)))
        own = incidence([each.members for _, each in kept], {p: n for n, p in enumerate(proteins)})
        parents = incidence([self.parents.get(term, ()) for term in terms], terms)
        reached = step = incidence([[term] for term, _ in kept], terms)
        while (step := (step @ parents) > reached).nnz:
            reached = reached + step
        members = (reached.T @ own).tocsr().sorted_indices()
        listed = np.array(proteins, object)[members.indices].tolist()
        sets = [
            ProteinSet(term, names[term], tuple(listed[start:stop]))
            for term, (start, stop) in zip(terms, pairwise(members.indptr.tolist()), strict=True)
            if start < stop
        ]
        notes.append("Gave each protein the terms above its own, through is_a and part_of.")
        if dropped := len(current) - len(kept):
            notes.append(f"Left out obsolete terms: {dropped:,}.")
        if unknown := sum(each.id not in self.names for each in sets):
            notes.append(f"{unknown:,} of {len(sets):,} terms are not in {self.name}.")
        return sets
