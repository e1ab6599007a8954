"""Which of a cluster's matches has earned the right to be its title."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cyplugin.core.result import Cluster, Term

MIN_HITS = 3
MIN_FIT = 0.2
# The p-value for each hit: roughly the share of the background that has the term. "Nucleus" has
# a third, and says nothing about which complex this is.
MAX_COMMONNESS = 0.15
STRUCTURE_BONUS = 1.5
_STRUCTURE = re.compile(
    r"(complex|(?<!chromo)some|subunit|particle|holoenzyme|snRNP)(,.*| [A-Z\d]+)?$"
)
_BARE_ID = re.compile(r"\d+|[A-Za-z]+:\d+")


def title_of(cluster: Cluster) -> str:
    """The known complex, or else the term that fits best. An id serves only if no name does."""
    size = len(cluster)
    terms = [term for term in cluster.terms if _describes(term, size)]
    terms.sort(key=lambda t: -_fit(t, size) * (STRUCTURE_BONUS if _STRUCTURE.search(t.name) else 1))
    names = [*([cluster.known.name] if cluster.known else []), *(term.name for term in terms)]
    title = next(
        (name for name in names if not _BARE_ID.fullmatch(name)), names[0] if names else ""
    )
    return f"{'Known complex' if cluster.known else 'Set'} {title}" if title.isdigit() else title


def _fit(term: Term, size: int) -> float:
    return term.hits**2 / (term.size * size)


def _describes(term: Term, size: int) -> bool:
    specific = _fit(term, size) >= MIN_FIT or term.p_value ** (1 / term.hits) <= MAX_COMMONNESS
    return specific and term.hits >= max(min(MIN_HITS, size), size / 2)
