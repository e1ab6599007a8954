"""Recognises a species in a label or in the name of a file."""

import re
from collections.abc import Iterable

from cyplugin.core.organisms import ORGANISMS


def words(text: str) -> str:
    """Lower-case words with a space at each end, so that `in` finds whole words."""
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])


def organism(label: str) -> str | None:
    """The model organism that a label such as `9606` or `Homo_sapiens.GRCh38.pep` names."""
    text = words(label)
    return next((names[0] for names in ORGANISMS if any(f" {n} " in text for n in names)), None)


def species_in(title: str, species: Iterable[str]) -> list[str]:
    """The species that a title such as `human-fly.evals` mentions, in its order, with repeats."""
    by_words = {words(name)[1:-1]: name for name in sorted(species)}
    choices = "|".join(sorted(by_words, key=len, reverse=True))
    return [by_words[found] for found in re.findall(f"(?<= )({choices})(?= )", words(title))]
