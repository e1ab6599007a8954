"""What a network says of where it came from."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from cyplugin.core.reading import EdgeChoice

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
    where: tuple[str, ...] = ()  # the conditions that were applied, asked for or not
    reading: dict[str, Any] = field(default_factory=dict, hash=False)  # options that were given

    def choice(self) -> EdgeChoice:
        """What reads the same edges again, whatever the defaults have become."""
        return EdgeChoice(
            weight=self.weight_column,
            min_weight=self.min_weight,
            where=self.where,
            label_column=self.reading.get("label_column"),
        )
