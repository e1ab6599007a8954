"""A run's provenance column: its result, and a journal of all that it made.

The journal names a thing before the thing is made, so whatever cuts a push short, a later one
knows what to take away.
"""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import orjson

from cyplugin.core.document import READABLE_VERSIONS, ResultDocument, is_document
from cyplugin.core.errors import CytoscapeError, NotFoundError
from cyplugin.core.options import STAGING
from cyplugin.cytoscape.columns import PROVENANCE, column
from cyplugin.cytoscape.networks import OpenNetwork

ArtefactKind = Literal["predicted edges", "style", "layout", "group", "network"]


@dataclass
class Artefact:
    """Something that a run made besides its columns. Names last where SUIDs do not."""

    kind: ArtefactKind
    name: str = ""
    subject: str = ""  # what it shows, so that asking twice makes it once
    signature: str = ""  # set once it is made, to notice the user's edits
    earlier: list[str] = field(default_factory=list)  # styles to go back to, latest first
    order: int = 0  # a layout's place among the network's layouts


@dataclass
class Record:
    source: OpenNetwork
    name: str
    document: dict[str, Any]  # the result, with members as values of the key column
    id: str
    date: str
    fingerprint: str  # of the graph in Cytoscape
    partial: bool  # run on a selection
    seeds: list[int]  # the keys that a complex was grown from
    state: Literal["writing", "complete", "removing"] = "writing"
    revision: int = 0
    created: list[Artefact] = field(default_factory=list)

    def save(self, namespace: str | None = None) -> None:
        self.revision += 1
        run = {name: getattr(self, name) for name in _STORED}
        run["created"] = [asdict(artefact) for artefact in self.created]
        text = orjson.dumps({**self.document, "run": run}).decode()
        # Unlike a write to the table, this cannot bring back a column that has been deleted.
        name = column(namespace or self.name, PROVENANCE)
        path = f"{self.source.table_path('network')}/columns/{name}"
        self.source.rest.put(path, [{"SUID": self.source.suid, "value": text}])

    def announce(self, *artefacts: Artefact) -> None:
        self.created += artefacts
        self.save()

    def made(self, kind: ArtefactKind) -> list[Artefact]:
        return [artefact for artefact in self.created if artefact.kind == kind]


_STORED = ("name", "id", "date", "fingerprint", "partial", "seeds", "state", "revision")


def read_records(source: OpenNetwork, *, staged: bool = False) -> list[Record]:
    """The network's runs, oldest first, unfinished ones included; or the one that is `staged`."""
    records = []
    for namespace, document, run in _provenances(source):
        if (namespace == STAGING) == staged and document.get("format_version") in READABLE_VERSIONS:
            with suppress(KeyError, TypeError):  # a damaged record must not block the others
                ResultDocument(**document)
                stored: dict[str, Any] = {key: run[key] for key in _STORED} | (
                    {} if staged else {"name": namespace}
                )
                created = [Artefact(**artefact) for artefact in run["created"]]
                records.append(Record(source, document=document, created=created, **stored))
    return sorted(records, key=lambda record: (record.date, record.name))


def named(records: list[Record], name: str) -> Record | None:
    """Cytoscape ignores case in column names, so runs do too."""
    return next((record for record in records if record.name.lower() == name.lower()), None)


def find_record(source: OpenNetwork, name: str) -> Record:
    complete = [record for record in read_records(source) if record.state == "complete"]
    if record := named(complete, name):
        return record
    for other, document, _ in _provenances(source):
        if (
            other.lower() == name.lower()
            and document.get("format_version") not in READABLE_VERSIONS
        ):
            raise CytoscapeError(f"The run {name!r} is from a later cyplugin; upgrade to use it.")
    names = ", ".join(repr(record.name) for record in complete) or "none"
    raise NotFoundError(f"{source.name!r} has no run called {name!r}; its runs are: {names}.")


def _provenances(source: OpenNetwork) -> list[tuple[str, dict[str, Any], dict[str, Any]]]:
    found = []
    for name, cell in source.rows("network").get(source.suid, {}).items():
        run, _, short = name.rpartition("::")
        if short != PROVENANCE or not isinstance(cell, str):
            continue
        try:
            document = orjson.loads(cell)
        except ValueError:  # someone else's column
            continue
        if is_document(document) and "run" in document:
            found.append((run, document, document.pop("run")))
    return found
