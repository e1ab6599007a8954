"""Creates, applies and retires a run's styles. No other style is ever edited."""

import hashlib
import re
from typing import Any

from cyplugin.core.errors import CytoscapeError
from cyplugin.core.text import unused_name
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.networks import OpenNetwork, open_networks
from cyplugin.cytoscape.records import Artefact, Record, read_records
from cyplugin.figures.styles import BASE, Rule, Style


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
    mappings = [_mapping(name, rule) for name, rule in style.rules.items() if rule.table != {}]
    artefact = Artefact("style", title, subject)
    record.announce(artefact)
    defaults = [{"visualProperty": name, "value": value} for name, value in style.defaults.items()]
    reply = rest.post("styles", {"title": title, "defaults": defaults, "mappings": mappings})
    artefact.name = reply["title"]
    artefact.signature = _signature(rest, artefact.name)
    record.save()
    return artefact


def restyle(record: Record, artefact: Artefact) -> bool:
    """Put a style on the run's own network, noting which one to go back to.

    Views that differ in style are left alone, since they could not be told apart to restore them.
    """
    source = record.source
    current, *others = styles_of(source)
    if others:
        return False
    if current != artefact.name:
        # If that is a run's style, it may be gone by the time this run is removed.
        styles = [style for other in read_records(source) for style in other.made("style")]
        behind = next((style.earlier for style in styles if style.name == current), [])
        artefact.earlier = list(dict.fromkeys([current, *behind]))
        record.save()
    apply_style(source, artefact.name)
    if styles_of(source) != {artefact.name}:
        raise CytoscapeError(f"Cytoscape did not apply the style {artefact.name!r}.")
    return True


def apply_style(source: OpenNetwork, title: str) -> None:
    """`GET /apply/styles` would also restyle the current view, whichever network that shows."""
    source.rest.command("vizmap", "apply", expect="views", network=source.reference, styles=title)


def styles_of(source: OpenNetwork) -> set[str]:
    """The titles of the styles that the network's views wear."""
    path = f"{source.path}/views"
    return {source.rest.get(f"{path}/{view}/currentStyle")["title"] for view in source.views()}


def retire_styles(record: Record, artefacts: list[Artefact]) -> list[str]:
    """Go back to the earlier style, and delete ours unless the user has adopted them."""
    source, rest = record.source, record.source.rest
    titles = rest.get("styles")
    ours = {artefact.name: artefact for artefact in artefacts if artefact.name in titles}
    if not ours:
        return []
    worn = styles_of(source)
    if worn and worn <= ours.keys():
        earlier = [title for title in ours[min(worn)].earlier if title in titles]
        apply_style(source, next((title for title in earlier if title not in ours), "default"))
    in_use = {title for network in open_networks(rest) for title in styles_of(network)}
    notes = []
    for title, artefact in ours.items():
        if title in in_use:
            notes.append(f"Kept the style {title!r}, which another view uses.")
        elif artefact.signature and _signature(rest, title) != artefact.signature:
            notes.append(f"Kept the style {title!r}, since it was edited.")
        else:
            rest.delete("styles", title)
    return notes


def _signature(rest: CyRest, title: str) -> str:
    """A digest of the mappings and the defaults that we set. Other defaults print unstably."""
    style = rest.get(f"styles/{title}")
    facts = [sorted(each.items()) for each in style["defaults"] if each["visualProperty"] in BASE]
    for mapping in style["mappings"]:
        entries = [*mapping.get("map", ()), *mapping.get("points", ())]
        values = sorted(str(sorted(entry.items())) for entry in entries)
        facts.append([mapping["visualProperty"], mapping["mappingColumn"], *values])
    return hashlib.sha256(str(sorted(map(str, facts))).encode()).hexdigest()[:16]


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
