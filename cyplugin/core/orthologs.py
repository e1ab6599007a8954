"""What links the proteins of different species: ortholog groups and sequence scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from cyplugin.core.arrays import FloatArray

# The species label as the file has it, or None where it has none, and the identifier.
Member: TypeAlias = tuple[str | None, str]


@dataclass(frozen=True)
class Orthologs:
    groups: list[tuple[Member, ...]]
    # Other identifiers of an id. Where several species share the id, it has those of them all.
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    name: str = "the orthologs"
    notes: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class SequenceScores:
    """Pairs in the order of their file; repeats, reversed pairs and self hits are kept."""

    first: Sequence[str]
    second: Sequence[str]
    scores: FloatArray  # higher means more alike
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    name: str = "the sequence scores"
    notes: Sequence[str] = ()
