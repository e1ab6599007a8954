"""A run's provenance column: its result, and a journal of all that it made.

The journal names a thing before the thing is made, so whatever cuts a push short, a later one
knows what to take away.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, Literal

import orjson

from cyplugin.core.document import (
    FORMAT_VERSION,
    READABLE_VERSIONS,
    ResultDocument,
    from_document,
    is_document,
)
from cyplugin.core.errors import CytoscapeError, NotFoundError
from cyplugin.core.options import STAGING
from cyplugin.core.result import Result
from cyplugin.cytoscape.columns import KEY, NECC, PROVENANCE, USUAL_NODE_COLUMNS, column
from cyplugin.cytoscape.networks import OpenNetwork, Table

ArtefactKind = Literal[
    "predicted edges", "background edges", "style", "layout", "annotations", "group", "network"
]
# A first run is "writing" until it is whole, and is taken back if it never gets there. A run that
# is "replacing" another is whole already, and whoever comes next finishes putting it in place.
State = Literal["writing", "replacing", "complete", "removing"]
STANDING: tuple[State, ...] = ("complete", "removing")


@dataclass(eq=False)
class Artefact:
    """Something that a run made besides its columns. Names last where SUIDs do not."""

    kind: ArtefactKind
    name: str = ""
    subject: str = ""  # what it shows, so that asking twice makes it once
    signature: str = ""  # set once it is made, to notice the user's edits
    earlier: list[str] = field(default_factory=list)  # styles to go back to, latest first
    order: int = 0  # a layout's place among the network's layouts
    content: str = ""  # a digest of what it was made from, to notice that it is out of date


@dataclass(eq=False)
class Record:
    source: OpenNetwork
    name: str
    document: dict[str, Any]  # the result, with members as values of the key column
    id: str
    date: str
    fingerprint: str  # of the graph in Cytoscape
    partial: bool  # run on a selection
    seeds: list[int]  # the keys that a complex was grown from
    state: State = "writing"
    revision: int = 0
    created: list[Artefact] = field(default_factory=list)
    # Format version 1 has none of the following.
    node_columns: list[str] = field(default_factory=lambda: list(USUAL_NODE_COLUMNS))
    reading: dict[str, Any] | None = None  # the `EdgeChoice` that reads the graph again
    edge_columns: list[str] | None = None  # those that it reads
    settings: dict[str, Any] | None = None  # what was asked, with files by name
    seed_labels: list[str] = field(default_factory=list)
    label_marks: list[int] = field(default_factory=list)  # by key, of the column of labels
    former_titles: dict[str, list[str]] = field(default_factory=dict)  # which cells may still hold
    family: str = ""  # shared by the runs of one cross-species job
    look: dict[str, Any] = field(default_factory=dict)  # the fill and the clusters on show
    pending: dict[str, Any] | None = None  # the `Extras` that a replacing run has yet to get

    def save(self, namespace: str | None = None) -> None:
        self.revision += 1
        run = {name: getattr(self, name) for name in _STORED}
        text = orjson.dumps({**self.document, "format_version": FORMAT_VERSION, "run": run})
        name = column(namespace or self.name, PROVENANCE)
        self.source.write_column("network", name, [(self.source.suid, text.decode())])

    def announce(self, *artefacts: Artefact) -> None:
        self.created += artefacts
        self.save()

    def forget(self, artefacts: list[Artefact]) -> None:
        if artefacts:
            self.created = [each for each in self.created if each not in artefacts]
            self.save()

    def made(self, kind: ArtefactKind, subject: str | None = None) -> list[Artefact]:
        return [a for a in self.created if a.kind == kind and subject in (None, a.subject)]

    def column(self, name: str) -> str:
        return column(self.name, name)

    def columns(self) -> dict[Table, list[str]]:
        """The short names of the columns that every such run has."""
        return {"node": self.node_columns, "edge": [NECC], "network": [PROVENANCE]}

    def stored_result(self) -> Result:
        """As it was found, with keys for members."""
        return from_document(self.document, f"The run {self.name!r}")

    def keyed_nodes(self, rows: Mapping[int, Mapping[str, Any]]) -> dict[Any, int]:
        """The SUID that each key has now. A pasted copy has the same key and a later SUID."""
        name = self.column(KEY)
        return {row[name]: suid for suid in sorted(rows)[::-1] if name in (row := rows[suid])}


_STORED = [each.name for each in fields(Record) if each.name not in ("source", "document")]


def read_records(source: OpenNetwork) -> list[Record]:
    """The network's runs, oldest first, unfinished ones included."""
    return read_all_records(source)[0]


def read_all_records(source: OpenNetwork) -> tuple[list[Record], Record | None]:
    """Those, and the one whose columns are staged."""
    records, staged = [], None
    for namespace, document, run in _provenances(source):
        if document.get("format_version") in READABLE_VERSIONS:
            with suppress(KeyError, TypeError):  # a damaged record must not block the others
                ResultDocument(**document)
                stored = {key: run[key] for key in _STORED if key in run}
                stored["created"] = [Artefact(**artefact) for artefact in run["created"]]
                if namespace == STAGING:
                    staged = Record(source, document=document, **stored)
                else:
                    stored["name"] = namespace
                    records.append(Record(source, document=document, **stored))
    return sorted(records, key=lambda record: (record.date, record.name)), staged


def digest(*facts: Any) -> str:
    """A short name for plain data, dataclasses and arrays."""
    options = orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    return hashlib.sha256(orjson.dumps(facts, option=options)).hexdigest()[:16]


def named(records: list[Record], name: str) -> Record | None:
    """Cytoscape ignores case in column names, so runs do too."""
    return next((record for record in records if record.name.lower() == name.lower()), None)


def find_record(source: OpenNetwork, name: str, records: list[Record] | None = None) -> Record:
    records = read_records(source) if records is None else records
    complete = [record for record in records if record.state in STANDING]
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
    for name, cell in source.cells().items():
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
