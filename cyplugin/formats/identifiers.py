"""Other spellings of the identifiers in a file."""

import re
from collections import defaultdict
from collections.abc import Iterable

from cyplugin.formats.numbers import is_missing

_FASTA_ID = re.compile(r"(?:sp|tr|ref|gb|emb|dbj)\|([^|]+)\|?([^|]*)")


class Synonyms:
    def __init__(self) -> None:
        self._others: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def add(self, name: str, others: Iterable[str]) -> None:
        for other in others:
            if other != name and not is_missing(other):
                self._others[name][other] = None

    def add_fasta_parts(self, names: Iterable[str]) -> None:
        """`sp|P12345|NAME` also goes by `P12345` and `NAME`."""
        for name in names:
            if "|" in name and (match := _FASTA_ID.fullmatch(name)):
                self.add(name, [match[1], match[1].partition(".")[0], match[2]])

    def to_dict(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(others) for name, others in self._others.items()}
