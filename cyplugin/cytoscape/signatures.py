"""Tells whether the user has touched a network or a style that a run made.

A signature leaves out what changes by itself, such as SUIDs, the selection and the zoom, and what
a saved session spells differently.
"""

import hashlib
from typing import Any

from cyplugin.core.statistics import STATISTICS
from cyplugin.cytoscape.annotations import signature_of
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.networks import TABLES, OpenNetwork, is_blank
from cyplugin.cytoscape.records import Record, digest
from cyplugin.cytoscape.views import MOST_EDGE_LOOKS, View

WHOLE = "2:"  # starts a signature; those of format version 1 saw less
BOOKKEEPING = ("SUID", "selected", "NumChildren", "NumDescendents", "__")
RESTLESS = ("NODE_SELECTED", "EDGE_SELECTED", "NODE_CUSTOMGRAPHICS_1", "NODE_CUSTOMGRAPHICS_SIZE_1")
CAMERA = ("CENTER_", "SCALE_FACTOR", "WIDTH", "HEIGHT", "DEPTH", "SIZE", "TITLE", "_SELECTION")


def network_signature(record: Record, network: OpenNetwork) -> str:
    facts: list[Any] = []
    members = {"node": network.elements("nodes"), "edge": network.elements("edges")}
    contents: dict[int, str] = {}
    for table in TABLES:
        titles = [title for title in network.columns(table) if not title.startswith(BOOKKEEPING)]
        rows = network.rows(table)
        for suid in members.get(table, [network.suid]):
            row = rows.get(suid, {})
            contents[suid] = digest({t: row[t] for t in titles if not is_blank(row.get(t))})
        facts.append(sorted(titles))
    inherited = {group["SUID"] for group in record.source.groups()}
    groups = {group["SUID"] for group in network.groups()} - inherited
    contents = {suid: content for suid, content in contents.items() if suid not in inherited}
    views = [_view_facts(view, contents, len(members["edge"])) for view in network.views()]
    return WHOLE + digest(facts, sorted(contents.values()), len(groups), views)


def network_is_untouched(record: Record, network: OpenNetwork, signature: str) -> bool:
    if signature.startswith(WHOLE):
        return signature == network_signature(record, network)
    known = {each.key for each in STATISTICS} | set(_V1_COLUMNS)
    for table in TABLES:
        if network.columns(table).keys() - record.source.columns(table).keys() - known:
            return False
    size = f"{network.count('nodes')} nodes, {network.count('edges')} edges"
    return signature == size and not any(view.annotations() for view in network.views())


def style_signature(rest: CyRest, title: str) -> str:
    style, dependencies = rest.get(f"styles/{title}"), rest.get(f"styles/{title}/dependencies")
    defaults = {each["visualProperty"]: each["value"] for each in style["defaults"]}
    mappings = [[each["mappingType"], *_mapping_facts(each)] for each in style["mappings"]]
    switches = {each["visualPropertyDependency"]: each["enabled"] for each in dependencies}
    return WHOLE + digest(defaults, sorted(mappings), switches)


def style_is_untouched(rest: CyRest, title: str, signature: str) -> bool:
    if signature.startswith(WHOLE):
        return signature == style_signature(rest, title)
    style = rest.get(f"styles/{title}")
    defaults = [sorted(d.items()) for d in style["defaults"] if d["visualProperty"] in _V1_DEFAULTS]
    facts = sorted(map(str, [*defaults, *map(_mapping_facts, style["mappings"])]))
    return signature == hashlib.sha256(str(facts).encode()).hexdigest()[:16]


def _mapping_facts(mapping: dict[str, Any]) -> list[str]:
    entries = [*mapping.get("map", ()), *mapping.get("points", ())]
    values = sorted(str(sorted(entry.items())) for entry in entries)
    return [mapping["visualProperty"], mapping["mappingColumn"], *values]


def _view_facts(view: View, contents: dict[int, str], edges: int) -> list[Any]:
    """The nodes are read until they hold still, since a style is applied in the background."""
    looks = view.looks("nodes") if len(contents) > 1 else {}  # CyREST refuses to list none
    for _ in range(20 if looks else 0):
        earlier, looks = looks, view.looks("nodes")
        if looks == earlier:
            break
    looks |= view.looks("edges") if 0 < edges <= MOST_EDGE_LOOKS else {}
    drawn = [
        digest(contents[suid], {n: _rounded(v) for n, v in look.items() if n not in RESTLESS})
        for suid, look in looks.items()
        if suid in contents
    ]
    canvas = {n: v for n, v in view.canvas().items() if not any(part in n for part in CAMERA)}
    return [view.style(), sorted(drawn), canvas, sorted(map(signature_of, view.annotations()))]


def _rounded(value: Any) -> Any:
    return round(value, 2) + 0.0 if isinstance(value, float) else value


_V1_DEFAULTS = (
    "NETWORK_BACKGROUND_PAINT", "NODE_SHAPE", "NODE_SIZE", "NODE_FILL_COLOR", "NODE_BORDER_PAINT",
    "NODE_BORDER_WIDTH", "NODE_LABEL_COLOR", "NODE_LABEL_FONT_SIZE", "NODE_SELECTED_PAINT",
    "EDGE_STROKE_UNSELECTED_PAINT", "EDGE_WIDTH", "EDGE_TRANSPARENCY",
)  # fmt: skip
_V1_COLUMNS = (
    "id", "source", "target", "label", "colour", "diameter", "species", "necc", "shared members",
    "interactions", "cyplugin::made by", "__Annotations", "NumChildren", "NumDescendents",
)  # fmt: skip
