"""Recognises a species in a label or in the name of a file."""

import re
from collections.abc import Iterable

_ORGANISMS = (
    ("fission yeast", "schizosaccharomyces pombe", "4896", "284812"),
    ("yeast", "saccharomyces cerevisiae", "4932", "559292"),
    ("human", "homo sapiens", "9606"),
    ("chimp", "pan troglodytes", "9598"),
    ("mouse", "mus musculus", "10090"),
    ("rat", "rattus norvegicus", "10116"),
    ("fly", "drosophila melanogaster", "7227"),
    ("worm", "caenorhabditis elegans", "6239"),
    ("arabidopsis", "arabidopsis thaliana", "3702"),
    ("zebrafish", "danio rerio", "7955"),
)


def words(text: str) -> str:
    """Lower-case words with a space at each end, so that `in` finds whole words."""
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])


def organism(label: str) -> str | None:
    """The model organism that a label such as `9606` or `Homo_sapiens.GRCh38.pep` names."""
    text = words(label)
    return next((names[0] for names in _ORGANISMS if any(f" {n} " in text for n in names)), None)


def species_in(title: str, species: Iterable[str]) -> list[str]:
    """The species that a title such as `human-fly.evals` mentions, in its order, with repeats."""
    by_words = {words(name)[1:-1]: name for name in sorted(species)}
    choices = "|".join(sorted(by_words, key=len, reverse=True))
    return [by_words[found] for found in re.findall(f"(?<= )({choices})(?= )", words(title))]
