"""The styles of a session file."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from cyplugin.mock.model.lexicon import LEXICON, parse_value
from cyplugin.mock.model.styles import Point, Style, VisualMapping
from cyplugin.mock.model.values import as_text, parse_text

_COLUMN_TYPES = {"float": "Double", "integer": "Integer", "long": "Long", "boolean": "Boolean"}
_SIDES = ("lesserValue", "equalValue", "greaterValue")


def saved_value(name: str, text: str | None) -> Any:
    """None for what the mock does not know, such as the property of an app."""
    with suppress(KeyError, ValueError):
        return parse_value(name, text) if name in LEXICON else None
    return None


def read_style(element: Element) -> Style:
    style = Style(element.attrib["name"])
    for dependency in element.iter("dependency"):
        if dependency.get("name") in style.dependencies:
            style.dependencies[dependency.attrib["name"]] = dependency.get("value") == "true"
    for entry in element.iter("visualProperty"):
        name = entry.attrib["name"]
        if (default := saved_value(name, entry.get("default"))) is not None:
            style.defaults[name] = default
        if len(entry) and name in LEXICON:
            style.mappings[name] = _read_mapping(name, entry[0])
    return style


def _read_mapping(name: str, element: Element) -> VisualMapping:
    kind = element.tag.removesuffix("Mapping")
    column_type = _COLUMN_TYPES.get(element.get("attributeType", ""), "String")
    if kind == "continuous":
        column_type = "Number"  # whatever it was when it was saved
    mapping = VisualMapping(kind, element.attrib["attributeName"], column_type, name)
    for entry in element:
        if kind == "discrete":
            key = parse_text(entry.get("attributeValue"), column_type)
            mapping.entries[key] = saved_value(name, entry.get("value"))
        else:
            sides = (saved_value(name, entry.get(side)) for side in _SIDES)
            mapping.points.append(Point(float(entry.attrib["attrValue"]), *sides))
    return mapping


def write_styles(styles: Iterable[Style]) -> Element:
    root = Element("vizmap", id="VizMap", documentVersion="3.1")
    for style in styles:
        element = SubElement(root, "visualStyle", name=style.title)
        parts = {kind: SubElement(element, kind) for kind in ("network", "node", "edge")}
        for name, enabled in style.dependencies.items():
            part = parts["node" if name.startswith("node") else "edge"]
            SubElement(part, "dependency", name=name, value=as_text(enabled))
        for name, default in style.defaults.items():
            kind = name.removeprefix("COMPOUND_").partition("_")[0].lower()
            if kind in parts and default is not None and "DefaultVisualizable" not in str(default):
                entry = SubElement(parts[kind], "visualProperty", name=name)
                entry.set("default", as_text(default))
                if name in style.mappings:
                    _write_mapping(entry, style.mappings[name])
    return root


def _write_mapping(parent: Element, mapping: VisualMapping) -> None:
    spellings = {"Number": "float", **{name: saved for saved, name in _COLUMN_TYPES.items()}}
    element = SubElement(parent, f"{mapping.kind}Mapping", attributeName=mapping.column)
    element.set("attributeType", spellings.get(mapping.column_type, "string"))
    for key, value in mapping.entries.items():
        if value is not None:
            texts = {"attributeValue": as_text(key), "value": as_text(value)}
            SubElement(element, "discreteMappingEntry", texts)
    for point in mapping.points:
        texts = dict(zip(("attrValue", *_SIDES), map(as_text, point), strict=True))
        SubElement(element, "continuousMappingPoint", texts)
