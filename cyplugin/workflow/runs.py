"""What the `Cytoscape` front returns."""

from dataclasses import dataclass, field, fields
from typing import Any

from cyplugin.core.result import Result
from cyplugin.core.summary import InputSummary
from cyplugin.core.text import describe_result
from cyplugin.cytoscape.columns import COLUMNS, column
from cyplugin.cytoscape.records import Record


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

    @classmethod
    def of(cls, record: Record) -> "RunInfo":
        document = record.document
        summary = document["input"]
        return cls(
            name=record.name,
            network=record.source.suid,
            network_name=record.source.name,
            method=document["method"],
            parameters=document["parameters"],
            date=record.date,
            clusters=len(document["clusters"]),
            input=InputSummary(**summary) if isinstance(summary, dict) else summary,
            species=document["species"],
            selection=record.partial,
            grown=bool(record.seeds),
            columns=[column(record.name, short) for table in COLUMNS.values() for short in table],
            created=[f"{made.kind} {made.name}".strip() for made in record.created],
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(Result):
    """A result that is stored in Cytoscape. Members are node SUIDs; see `Cluster.labels`."""

    info: RunInfo
    messages: list[str] = field(default_factory=list)  # what was done, or has changed
    others: dict[str, Result] = field(default_factory=dict)  # the other species' results

    @classmethod
    def of(cls, result: Result, record: Record, messages: list[str]) -> "Run":
        values = {each.name: getattr(result, each.name) for each in fields(Result)}
        return cls(**values, info=RunInfo.of(record), messages=messages)

    @property
    def name(self) -> str:
        return self.info.name

    def describe(self) -> list[str]:
        return [*describe_result(self), *self.messages]
