"""Named sets of proteins from a file: reference complexes, gene sets or exported clusters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ProteinSet:
    id: str
    name: str
    members: tuple[str, ...]


@dataclass(frozen=True)
class ProteinSets:
    sets: Sequence[ProteinSet]
    # Other identifiers of a member, where the file has them: UniProt, Entrez, an ORF name.
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    name: str = "the sets"
    notes: Sequence[str] = ()
