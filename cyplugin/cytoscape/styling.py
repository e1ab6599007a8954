"""Creates, applies and retires a run's styles. No other style is ever edited."""

import re
from typing import Any

from cyplugin.core.errors import CytoscapeError
from cyplugin.core.text import unused_name
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.networks import OpenNetwork, keeping_current, open_networks
from cyplugin.cytoscape.records import Artefact, Record, read_records
from cyplugin.figures.styles import Rule, Style


def ensure_style(record: Record, subject: str, style: Style) -> Artefact:
    """The run's style for `subject`, created if it is not there."""
    rest = record.source.rest
    titles = rest.get("styles")
    for artefact in record.made("style"):
        if artefact.subject == subject and artefact.name in titles:
            return artefact
    wanted = f"cyplugin {record.name} {subject} ({record.source.name[:40]})"
    # A title is part of an address.
    title = unused_name(" ".join(re.sub(r"[^\w()=+. -]", " ", wanted).split()), titles)
    mappings = [_mapping(name, rule) for name, rule in style.rules.items()]
    artefact = Artefact("style", title, subject, _signature(mappings))
    record.announce(artefact)
    defaults = [{"visualProperty": name, "value": value} for name, value in style.defaults.items()]
    reply = rest.post("styles", {"title": title, "defaults": defaults, "mappings": mappings})
    if reply["title"] != title:
        artefact.name = reply["title"]
        record.save()
    return artefact


def restyle(record: Record, view: int, artefact: Artefact) -> None:
    """Put a style on the run's own network, noting which one to go back to."""
    source = record.source
    current = style_of(source, view)
    if current != artefact.name:
        # If that is a run's style, it may be gone by the time this run is removed.
        styles = [style for other in read_records(source) for style in other.made("style")]
        behind = next((style.earlier for style in styles if style.name == current), [])
        artefact.earlier = list(dict.fromkeys([current, *behind]))
        record.save()
    apply_style(source, artefact.name)
    if style_of(source, view) != artefact.name:
        raise CytoscapeError(f"Cytoscape did not apply the style {artefact.name!r}.")


def apply_style(source: OpenNetwork, title: str) -> None:
    if not re.search(r"[/\\]", title):
        source.rest.get(f"apply/styles/{title}/{source.suid}")
        return
    # No address can hold this title, and the command acts on the current view.
    with keeping_current(source.rest):
        source.make_current()
        source.rest.command("vizmap", "apply", styles=title)


def style_of(source: OpenNetwork, view: int) -> str:
    return source.rest.get(f"{source.path}/views/{view}/currentStyle")["title"]


def retire_styles(record: Record, artefacts: list[Artefact]) -> list[str]:
    """Go back to the earlier style, and delete ours unless the user has adopted them."""
    source, rest = record.source, record.source.rest
    titles = rest.get("styles")
    ours = {artefact.name: artefact for artefact in artefacts if artefact.name in titles}
    for view in source.views()[:1] if ours else ():
        if worn := ours.get(style_of(source, view)):
            earlier = [title for title in worn.earlier if title in titles and title not in ours]
            apply_style(source, [*earlier, "default"][0])
    in_use = _styles_in_use(rest) if ours else set()
    notes = []
    for title, artefact in ours.items():
        if title in in_use:
            notes.append(f"Kept the style {title!r}, which another view uses.")
        elif _signature(rest.get(f"styles/{title}/mappings")) != artefact.mappings:
            notes.append(f"Kept the style {title!r}, since its mappings were edited.")
        else:
            rest.delete("styles", title)
    return notes


def _styles_in_use(rest: CyRest) -> set[str]:
    return {style_of(network, view) for network in open_networks(rest) for view in network.views()}


def _signature(mappings: list[dict[str, Any]]) -> list[str]:
    return sorted(f"{each['visualProperty']} {each['mappingColumn']}" for each in mappings)


def _mapping(visual_property: str, rule: Rule) -> dict[str, Any]:
    """CyREST reads keys and values only as strings."""
    mapping: dict[str, Any] = {
        "mappingType": "passthrough",
        "mappingColumn": rule.column,
        "mappingColumnType": rule.type,
        "visualProperty": visual_property,
    }
    if rule.table is not None:
        entries = [{"key": key, "value": str(value)} for key, value in rule.table.items()]
        mapping.update(mappingType="discrete", map=entries)
    elif rule.points is not None:
        points = [
            {"value": at, **dict.fromkeys(("lesser", "equal", "greater"), str(value))}
            for at, value in rule.points
        ]
        mapping.update(mappingType="continuous", points=points)
    return mapping
