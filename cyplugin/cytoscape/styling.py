"""Creates, applies and retires a run's styles. No other style is ever edited."""

import re
from dataclasses import replace
from typing import Any

from cyplugin.core.errors import CytoscapeError
from cyplugin.core.text import unused_name
from cyplugin.cytoscape.client import CyRest, is_addressable
from cyplugin.cytoscape.networks import OpenNetwork, open_networks
from cyplugin.cytoscape.records import Artefact, Record, digest, read_records
from cyplugin.cytoscape.signatures import style_is_untouched, style_signature
from cyplugin.figures.styles import Rule, Style


def ensure_style(record: Record, subject: str, style: Style) -> Artefact:
    """The run's style for `subject`, made anew if it is not there or is out of date."""
    rest = record.source.rest
    mappings = [_mapping(name, rule) for name, rule in style.rules.items() if rule.table != {}]
    defaults = [{"visualProperty": name, "value": value} for name, value in style.defaults.items()]
    content, titles = digest(mappings, defaults), rest.get("styles")
    for artefact in record.made("style", subject):
        if artefact.content == content and artefact.name in titles:
            return artefact
    if _drop_unused(record, record.made("style", subject)):
        titles = rest.get("styles")
    wanted = f"cyplugin {record.name} {subject} ({record.source.name[:40]})"
    # A title is part of an address.
    title = unused_name(" ".join(re.sub(r"[^\w()=+. -]", " ", wanted).split()), titles)
    artefact = Artefact("style", title, subject, content=content)
    record.announce(artefact)
    reply = rest.post("styles", {"title": title, "defaults": defaults, "mappings": mappings})
    artefact.name = reply["title"]
    artefact.signature = style_signature(rest, artefact.name)
    record.save()
    return artefact


def supersede(record: Record, artefact: Artefact) -> list[str]:
    """Delete the earlier styles on its subject, and take the title of the first."""
    earlier = [old for old in record.made("style", artefact.subject) if old is not artefact]
    for old in _drop_unused(record, earlier)[:1]:
        title, artefact.name = artefact.name, old.name
        meanwhile = replace(artefact, name=title)
        record.announce(meanwhile)
        record.source.rest.put(f"styles/{title}", {"title": artefact.name})
        record.forget([meanwhile])
    rest, left = record.source.rest, record.made("style", artefact.subject)
    titles = rest.get("styles")
    return [
        f"Kept the style {old.name!r}, since it was edited."
        for old in left
        if old is not artefact and old.name in titles and not _is_untouched(rest, old)
    ]


def _drop_unused(record: Record, artefacts: list[Artefact]) -> list[Artefact]:
    """Delete and return those that no view wears and nobody edited."""
    if not artefacts:
        return []
    rest = record.source.rest
    unused = set(rest.get("styles")) - _in_use(rest)
    dropped = [each for each in artefacts if each.name in unused and _is_untouched(rest, each)]
    for artefact in dropped:
        rest.delete("styles", artefact.name)
    record.forget(dropped)
    return dropped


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
    return {view.style() for view in source.views()}


def retire_styles(record: Record, artefacts: list[Artefact]) -> list[str]:
    """Go back to the earlier style, and delete ours unless the user has adopted them."""
    source, rest = record.source, record.source.rest
    titles = rest.get("styles")
    ours = {artefact.name: artefact for artefact in artefacts if artefact.name in titles}
    worn = styles_of(source)
    if worn and worn <= ours.keys():
        earlier = [title for title in ours[min(worn)].earlier if title in titles]
        apply_style(source, next((title for title in earlier if title not in ours), "default"))
    in_use = _in_use(rest) if ours else set()
    notes = [f"Kept the style {title!r}, which you renamed." for title in _renamed(record, titles)]
    for title, artefact in ours.items():
        if not _is_untouched(rest, artefact):
            notes.append(f"Kept the style {title!r}, since it was edited.")
        elif title in in_use:
            notes.append(f"Kept the style {title!r}, which another view uses.")
        else:
            rest.delete("styles", title)
    return notes


def _in_use(rest: CyRest) -> set[str]:
    return {title for network in open_networks(rest) for title in styles_of(network)}


def _is_untouched(rest: CyRest, artefact: Artefact) -> bool:
    return not artefact.signature or style_is_untouched(rest, artefact.name, artefact.signature)


def _renamed(record: Record, titles: list[str]) -> list[str]:
    """Of the styles that the network wears, those that were the run's under another title."""
    made = record.made("style")
    if all(artefact.name in titles or not artefact.signature for artefact in made):
        return []
    rest, others = record.source.rest, styles_of(record.source) - {each.name for each in made}
    return [
        title
        for title in sorted(others)
        if is_addressable(title) and record.column("") in str(rest.get(f"styles/{title}/mappings"))
    ]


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
