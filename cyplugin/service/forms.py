"""The panel's forms, from the declarations. A new field of `Request` appears by itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from cyplugin.core.options import MAX_EXTRAS, Extras
from cyplugin.core.parameters import ADVANCED, Parameters, Spelling
from cyplugin.core.reading import EdgeChoice, Reading
from cyplugin.export.options import DIFFERENCE_FORMATS, DRAWN, FORMATS, MapOptions
from cyplugin.methods.catalogue import METHODS
from cyplugin.service.difference_routes import Conditions
from cyplugin.service.routing import route
from cyplugin.service.run_routes import Import
from cyplugin.workflow.measuring import Measuring
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.request import Request, Species

Fields = dict[str, dict[str, Any]]  # JSON Schema properties

# What the panel needs beyond a field's schema. `columns` names the list of `NetworkColumns` to
# choose from, `unless` a file whose column is meant instead, and `preset` the panel's own default.
HINTS: Fields = {
    "weight": {"columns": "weights"},
    "label_column": {"columns": "identifiers"},
    "id_column": {"columns": "identifiers", **ADVANCED},
    "measure": {"columns": "numeric_node_columns", "unless": "measurements", "blank": "None"},
    "color_by": {"columns": "numeric_node_columns", "blank": "Cluster"},
    "fdr": ADVANCED,
    "others": {"format": "networks"},
    "background_network": {"format": "open-network"},
    "references": {"format": "references"},
    "first": {"format": "network", "anyNetwork": True, "blank": "Choose…"},
    "second": {"format": "network", "anyNetwork": True, "blank": "Choose…"},
    "support": {"preset": "auto"},
    "background_edges": {"title": "Add the background's interactions"},
    "style": {"title": "Colour the network by cluster"},
    "layout": {"title": "Draw the map"},
}
# The panel has controls of its own for these.
OWN_CONTROLS = ("method", "parameters", "push", "selection", "grow", "replace")
BACKGROUND = ("background", "background_network")
FORMAT_TITLES = {
    "xlsx": "Excel",
    "html": "Report",
    "gmt": "Gene sets (GMT)",
    "txt": "Plain list",
    "cx2": "Network (CX2)",
}


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    description: str
    parameters: Fields


@dataclass(frozen=True)
class Form:
    title: str
    fields: Fields


@dataclass(frozen=True)
class ExportFormat:
    name: str
    title: str
    drawn: bool  # it holds the map, and so follows a choice of clusters


@dataclass(frozen=True)
class Forms:
    forms: dict[str, Form]
    start: list[str]  # the forms of a run, in order
    conditions: list[str]  # those that a comparison of conditions takes too
    previewed: list[str]  # the fields that change what is clustered
    methods: list[Method]
    formats: list[ExportFormat]
    difference_formats: list[str]
    most_chosen: int


def _fields(model: type[Parameters], names: Iterable[str] | None = None) -> Fields:
    properties = model.model_json_schema()["properties"]
    fields = {}
    for name in properties if names is None else names:
        fields[name] = properties[name] | HINTS.get(name, {})
        for spelling in model.model_fields[name].metadata:
            if isinstance(spelling, Spelling):
                fields[name] |= {"commas": spelling.commas, "flag": spelling.flag}
    return fields


def _start_forms() -> dict[str, Form]:
    parts: dict[str, tuple[str, Iterable[str]]] = {
        "edges": ("Confidences and filters", EdgeChoice.model_fields),
        "file": ("How to read files", Reading.model_fields),
        "references": ("Reference data, for names and background", ["references"]),
        "background": ("Background, for pull-downs and lists", BACKGROUND),
        "naming": ("Names, and function as evidence", [*Naming.model_fields, "evidence"]),
        "measuring": ("Your measurements", Measuring.model_fields),
        "species": ("Use other species", Species.model_fields),
        "placement": ("The run's name and look", ["name"]),
        "more": ("More", Request.model_fields),
    }
    forms, left = {}, [name for name in Request.model_fields if name not in OWN_CONTROLS]
    for key, (title, names) in parts.items():
        if own := [name for name in names if name in left]:
            forms[key] = Form(title, _fields(Request, own))
            left = [name for name in left if name not in own]
    return forms


@route("GET", "/methods")
def methods() -> list[Method]:
    """The methods and their parameters."""
    return [Method(m.name, m.title, m.description, _fields(m.parameters)) for m in METHODS.values()]


@route("GET", "/forms")
@cache
def forms() -> Forms:
    """What the panel builds its forms from."""
    start = _start_forms()
    others = {
        "names": Form("Names", _fields(Naming)),
        "measures": Form("Your measurements", _fields(Measuring)),
        "extras": Form("In Cytoscape", _fields(Extras, ["style", "layout", "background_edges"])),
        "fill": Form("Fill", _fields(MapOptions, ["color_by"])),
        "importing": Form(
            "Import clusters", _fields(Import, ["file", "id_map", "id_column", "set_columns"])
        ),
        "conditions": Form("Two conditions", _fields(Conditions, ["first", "second"])),
    }
    return Forms(
        forms=start | others,
        start=list(start),
        conditions=["edges", "file", "references", "naming"],
        previewed=[*Reading.model_fields, "references", "id_map", *BACKGROUND],
        methods=methods(),
        formats=[
            ExportFormat(name, FORMAT_TITLES.get(name, name.upper()), name in DRAWN)
            for name in FORMATS
        ],
        difference_formats=list(DIFFERENCE_FORMATS),
        most_chosen=MAX_EXTRAS,
    )
