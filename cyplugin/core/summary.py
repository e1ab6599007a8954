"""What a network says of where it came from."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TypeAlias

Node: TypeAlias = Hashable


@dataclass(frozen=True)
class Statement:
    """What one step adds to the methods paragraph: prose that can stand in a paper."""

    topic: str
    text: str
    citations: tuple[str, ...] = ()


@dataclass(frozen=True)
class InputSummary:
    """The graph that was really clustered, and how it came from its source."""

    name: str = ""
    proteins: int = 0
    edges: int = 0
    loops: int = 0
    merged: int = 0
    weight_column: str | None = None
    missing_weights: int = 0
    min_weight: float | None = None
    below_min_weight: int = 0
    fingerprint: str = ""
    notes: tuple[str, ...] = ()  # sentences for the summary
    statements: tuple[Statement, ...] = ()
