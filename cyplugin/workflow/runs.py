"""What the `Cytoscape` front returns."""

from dataclasses import dataclass, field, fields
from typing import Any

from cyplugin.core.result import Result
from cyplugin.core.summary import InputSummary
from cyplugin.core.text import describe_result
from cyplugin.cytoscape.records import Record
from cyplugin.cytoscape.stored import input_of
from cyplugin.workflow.repeating import files_needed


@dataclass(frozen=True)
class RunInfo:
    """A stored run, without its clusters."""

    name: str
    network: int  # SUID
    network_name: str
    method: str
    parameters: dict[str, Any]
    date: str
    clusters: int
    input: InputSummary
    species: str | None
    selection: bool
    grown: bool
    columns: list[str]
    created: list[str]  # styles, groups, networks and the like
    settings: dict[str, Any]  # what was asked besides the parameters, with files by name
    seeds: list[str]  # the proteins that it was grown from
    other_species: list[str]
    uses_weights: bool
    repeatable: bool
    half_removed: bool

    @classmethod
    def of(cls, record: Record) -> "RunInfo":
        document = record.document
        settings = {
            key: value for key, value in (record.settings or {}).items() if key != "parameters"
        }
        return cls(
            name=record.name,
            network=record.source.suid,
            network_name=record.source.name,
            method=document["method"],
            parameters=document["parameters"],
            date=record.date,
            clusters=len(document["clusters"]),
            input=input_of(record),
            species=document["species"],
            selection=record.partial,
            grown=bool(record.seeds),
            columns=[
                record.column(short) for table in record.columns().values() for short in table
            ],
            created=[f"{made.kind} {made.name}".strip() for made in record.created],
            settings=settings,
            seeds=record.seed_labels,
            other_species=settings.get("others", []),
            uses_weights=document.get("uses_weights", True),
            repeatable=not files_needed(record),
            half_removed=record.state == "removing",
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(Result):
    """A result that is stored in Cytoscape. Members are node SUIDs; see `Cluster.labels`."""

    info: RunInfo
    messages: list[str] = field(default_factory=list)  # what was done, or has changed
    others: dict[str, Result] = field(default_factory=dict)  # the other species' results
    stamp: str = ""  # of a loaded run: it holds for as long as `Cytoscape.stamp` gives this

    @classmethod
    def of(cls, result: Result, record: Record, messages: list[str], stamp: str = "") -> "Run":
        values = {each.name: getattr(result, each.name) for each in fields(Result)}
        return cls(**values, info=RunInfo.of(record), messages=messages, stamp=stamp)

    @property
    def name(self) -> str:
        return self.info.name

    def describe(self) -> list[str]:
        return [*describe_result(self), *self.messages]
