"""A network with its map as a styled CX2 document, for Cytoscape, Cytoscape Web and NDEx."""

from collections.abc import Callable
from html import escape
from itertools import chain, pairwise
from typing import Any

import numpy as np
import orjson

from cyplugin.core.network import Network
from cyplugin.core.result import Result
from cyplugin.core.statistics import Row
from cyplugin.core.text import unused_name
from cyplugin.export.methods_text import methods_paragraph
from cyplugin.figures import styles
from cyplugin.figures.annotations import saved_annotations
from cyplugin.figures.choice import Show
from cyplugin.figures.drawings import column_types
from cyplugin.figures.fill import Fill
from cyplugin.figures.links import OFF_THE_MAP, PREDICTED
from cyplugin.figures.maps import ComplexMap
from cyplugin.figures.membership import Membership, baits_of
from cyplugin.figures.partners import network_of
from cyplugin.figures.styles import Rule, Style, Value
from cyplugin.figures.surroundings import network_map
from cyplugin.methods.necc import edge_necc

BATCH = 4096  # edges; few enough to stay in the processor's cache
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
    "NODE_LABEL_WIDTH": ("NODE_LABEL_MAX_WIDTH",),
    "EDGE_VISIBLE": ("EDGE_VISIBILITY",),
    "NETWORK_FORCE_HIGH_DETAIL": (),
    "NODE_BORDER_STROKE": ("NODE_BORDER_STYLE",),
    "NODE_TRANSPARENCY": ("NODE_BACKGROUND_OPACITY",),
}
LINE_STYLES = {"SOLID": "solid", "LONG_DASH": "dashed", "EQUAL_DASH": "dashed"}
CONVERTED: dict[str, Callable[[Any], Value]] = {
    "NODE_SHAPE": str.lower,
    "EDGE_VISIBLE": {"true": "element", "false": "none"}.__getitem__,
    **dict.fromkeys(
        ("EDGE_TRANSPARENCY", "NODE_TRANSPARENCY"), lambda alpha: round(alpha / 255, 3)
    ),
    **dict.fromkeys(("EDGE_LINE_TYPE", "NODE_BORDER_STROKE"), LINE_STYLES.__getitem__),
}


def cx2_file(result: Result, show: Show = None, fill: Fill | None = None) -> bytes:
    network, drawn = network_of(result), network_map(result, show, fill)
    membership = Membership(result.clusters, baits_of(network))
    rows = [
        {"name": label, **membership.cells(node)}
        for node, label in zip(network.nodes, network.labels, strict=True)
    ]
    for node, chart in drawn.charts.items():
        rows[network.index[node]]["chart"] = chart
    style = styles.mapped(styles.run_style(membership, "", "name", PREDICTED), drawn, "")
    if fill:
        column = unused_name(fill.column, column_types(rows))
        for node, value in fill.values.items():
            rows[network.index[node]][column] = value
        style = styles.filled(style, Rule(column, "Double"), fill)
    edges, edge_count, edge_columns = _edges(network, drawn)
    about = {
        "name": result.input.name,
        "description": escape(methods_paragraph(result), quote=False),  # NDEx shows it as HTML
        "__Annotations": saved_annotations(drawn.picture),
    }
    declared = {
        "networkAttributes": _declarations([about]),
        "nodes": _declarations(rows),
        "edges": edge_columns,
    }
    aspects: dict[str, Any] = {
        "attributeDeclarations": [declared],
        "networkAttributes": [about],
        "nodes": [
            {"id": number, "x": x, "y": y, "v": row}
            for number, (row, (x, y)) in enumerate(zip(rows, drawn.places.values(), strict=True))
        ],
        "edges": orjson.Fragment(edges),
        "visualProperties": [_visual_properties(style, declared)],
        "visualEditorProperties": [{"properties": {"nodeSizeLocked": True}}],
    }
    counts = dict.fromkeys(aspects, 1) | {"nodes": len(rows), "edges": edge_count}
    return orjson.dumps(
        [
            {"CXVersion": "2.0", "hasFragments": False},
            {"metaData": [{"name": key, "elementCount": count} for key, count in counts.items()]},
            *({key: items} for key, items in aspects.items()),
            {"status": [{"error": "", "success": True}]},
        ]
    )


def _edges(network: Network, drawn: ComplexMap) -> tuple[bytes, int, dict[str, Any]]:
    """The aspect as JSON, its length and its columns."""
    sources, targets, slots = network.edges()
    columns = {"necc": edge_necc(network)[slots].round(6)}
    if network.summary.weight_column:
        columns["confidence"] = network.shown_weights[slots]
    ends = np.sort(network.positions(list(chain(*drawn.links))).reshape(-1, 2))
    found, sorts = network.slots(*ends.T), np.array(list(drawn.links.values()), str)
    links = np.full(len(slots), b"", object)
    links[slots.searchsorted(found[found >= 0])] = [
        b',"link":"%b"' % sort.encode() for sort in sorts[found >= 0].tolist()
    ]
    # A dict for each edge would take several times as long as a template does.
    cells = b",".join(b'"%b":%%b' % name.encode() for name in columns)
    template = b'{"id":%b,"s":%b,"t":%b,"v":{' + cells + b"%b}}"
    numbers, parts = (np.arange(len(slots)), sources, targets, *columns.values()), []
    for start in range(0, len(slots), BATCH):
        batch = slice(start, start + BATCH)
        rows = zip(*(_spelled(each[batch]) for each in numbers), links[batch], strict=True)
        parts.append(b",".join(map(template.__mod__, rows)))
    # Predicted edges, and those from the background, are on the map but not in the network.
    added = list(zip(ends[found < 0].tolist(), sorts[found < 0].tolist(), strict=True))
    parts += [
        orjson.dumps({"id": n, "s": source, "t": target, "v": {"interaction": sort, "link": sort}})
        for n, ((source, target), sort) in enumerate(added, len(slots))
    ]
    declared = {name: {"d": "double"} for name in columns}
    declared |= {
        "link": {"d": "string", "v": OFF_THE_MAP},
        "interaction": {"d": "string", "v": "interacts with"},
    }
    return b"[%b]" % b",".join(parts), len(slots) + len(added), declared


def _spelled(numbers: np.ndarray) -> list[bytes]:
    return orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].split(b",")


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
