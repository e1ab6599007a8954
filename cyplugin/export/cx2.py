"""A drawing as a styled CX2 document, for Cytoscape, Cytoscape Web and NDEx."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from cyplugin.core.statistics import Row
from cyplugin.figures.drawings import Drawing, column_types
from cyplugin.figures.styles import Rule, Style, Value

TYPES = {
    "String": "string",
    "Integer": "integer",
    "Long": "long",
    "Double": "double",
    "Boolean": "boolean",
    "List": "list_of_string",
}
# Properties that CX2 names differently; the rest keep their Cytoscape names.
RENAMED = {
    "NETWORK_BACKGROUND_PAINT": ("NETWORK_BACKGROUND_COLOR",),
    "NODE_SIZE": ("NODE_WIDTH", "NODE_HEIGHT"),
    "NODE_FILL_COLOR": ("NODE_BACKGROUND_COLOR",),
    "NODE_BORDER_PAINT": ("NODE_BORDER_COLOR",),
    "EDGE_STROKE_UNSELECTED_PAINT": ("EDGE_LINE_COLOR",),
    "EDGE_TRANSPARENCY": ("EDGE_OPACITY",),
    "EDGE_LINE_TYPE": ("EDGE_LINE_STYLE",),
}
CONVERTED: dict[str, Callable[[Any], Value]] = {
    "NODE_SHAPE": str.lower,
    "EDGE_TRANSPARENCY": lambda alpha: round(alpha / 255, 3),
    "EDGE_LINE_TYPE": {"LONG_DASH": "dashed", "DOT": "dotted"}.__getitem__,
}


def cx2_document(drawing: Drawing, name: str, description: str) -> list[dict[str, Any]]:
    edge_rows = [row for *_, row in drawing.edges]
    declared = {
        "networkAttributes": {"name": {"d": "string"}, "description": {"d": "string"}},
        "nodes": _declarations(drawing.nodes),
        "edges": _declarations(edge_rows),
    }
    places = drawing.places.round(1).tolist()
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [declared],
        "networkAttributes": [{"name": name, "description": description}],
        "nodes": [
            {"id": number, "x": x, "y": y, "v": row}
            for number, (row, (x, y)) in enumerate(zip(drawing.nodes, places, strict=True))
        ],
        "edges": [
            {"id": number, "s": source, "t": target, "v": row}
            for number, (source, target, row) in enumerate(drawing.edges)
        ],
        "visualProperties": [_visual_properties(drawing.style, declared)],
        "visualEditorProperties": [{"properties": {"nodeSizeLocked": True}}],
    }
    return [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": key, "elementCount": len(items)} for key, items in aspects.items()]},
        *({key: items} for key, items in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]


def _declarations(rows: list[Row]) -> dict[str, Any]:
    return {key: {"d": TYPES[kind]} for key, kind in column_types(rows).items()}


def _visual_properties(style: Style, declared: dict[str, Any]) -> dict[str, Any]:
    defaults: dict[str, dict[str, Value]] = {"network": {}, "node": {}, "edge": {}}
    mappings: dict[str, dict[str, Any]] = {"nodeMapping": {}, "edgeMapping": {}}
    for name, value in style.defaults.items():
        for new_name in RENAMED.get(name, (name,)):
            defaults[name.split("_")[0].lower()][new_name] = _converted(name, value)
    for name, rule in style.rules.items():
        target = name.split("_")[0].lower()
        if rule.column in declared[f"{target}s"] and rule.table != {}:
            for new_name in RENAMED.get(name, (name,)):
                mappings[f"{target}Mapping"][new_name] = _mapping(name, rule)
    return {"default": defaults, **mappings}


def _converted(name: str, value: Value) -> Value:
    return CONVERTED[name](value) if name in CONVERTED else value


def _mapping(name: str, rule: Rule) -> dict[str, Any]:
    definition: dict[str, Any] = {"attribute": rule.column, "type": TYPES[rule.type]}
    if rule.table is not None:
        entries = [{"v": key, "vp": _converted(name, value)} for key, value in rule.table.items()]
        return {"type": "DISCRETE", "definition": definition | {"map": entries}}
    if rule.points is None:
        return {"type": "PASSTHROUGH", "definition": definition}
    points = [(at, _converted(name, value)) for at, value in rule.points]
    ranges = []
    for low, high in pairwise([None, *points, None]):
        interval: dict[str, Any] = {"includeMin": low is not None, "includeMax": False}
        if low:
            interval.update(min=low[0], minVPValue=low[1])
        if high:
            interval.update(max=high[0], maxVPValue=high[1])
        ranges.append(interval)
    return {"type": "CONTINUOUS", "definition": definition | {"map": ranges}}
