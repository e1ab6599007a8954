"""A command's arguments, and how Cytoscape turns their text into networks, views and nodes."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import orjson

from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.session import Session
from cyplugin.mock.model.values import as_text, parse_text
from cyplugin.mock.model.views import View
from cyplugin.mock.sandbox import Files

Command = Callable[["Call"], Any]


class Commands:
    """A decorator that registers commands under their namespace and name."""

    def __init__(self) -> None:
        self.registered: dict[tuple[str, str], Command] = {}

    def __call__(self, title: str) -> Callable[[Command], Command]:
        def register(command: Command) -> Command:
            namespace, name = title.split(" ", 1)
            self.registered[namespace, name] = command
            return command

        return register


class BrokenJsonError(Exception):
    """A command pasted text into its JSON without escaping it."""


def pasted(text: str) -> Any:
    """What remains of text that a command puts between quotes as it is."""
    try:
        return orjson.loads(f'"{text}"')
    except orjson.JSONDecodeError:
        raise BrokenJsonError(text) from None


@dataclass
class Call:
    session: Session
    _files: Files
    arguments: dict[str, Any]
    posted: bool

    @property
    def files(self) -> Files:
        # A page can make a browser send a GET with no Origin, but never a POST.
        if not self.posted:
            raise ValueError("The mock runs commands that touch files only by POST.")
        return self._files

    def text(self, name: str) -> str | None:
        value = self.arguments.get(name, self.arguments.get(name[0].lower() + name[1:]))
        if not isinstance(value, str | bool | None):
            raise _unparsed(name, value)
        return None if value is None else as_text(value)

    def number(self, name: str, number_type: str) -> Any:
        """A JSON number reaches a command as a Double's text, so 55 is no Integer, but "55" is."""
        value = self.arguments.get(name)
        if value is None:
            return None
        text = str(float(value)) if isinstance(value, int | float) else value
        try:
            return parse_text(text, number_type)
        except ValueError:
            raise _unparsed(name, text) from None

    def required(self, name: str) -> str:
        value = self.text(name)
        if not value:
            raise ValueError(f"'{name}' must be specified")
        return value

    def flag(self, name: str, default: bool = False) -> bool:
        value = self.text(name)
        return default if value is None else parse_text(value, "Boolean")

    def named_network(self, name: str = "network") -> Network | None:
        text = self.text(name)
        if text is None:
            return None
        if text.lower() in ("", "current"):
            return self.session.current
        if (suid := suid_in(text)) is not None:
            return self.session.networks.get(suid)
        wanted = text.lower().removeprefix("name:")
        networks = self.session.networks.values()
        return next((n for n in networks if (n.name or "").lower() == wanted), None)

    def network(self, name: str = "network") -> Network:
        """A network that cannot be found silently becomes the current one."""
        network = self.named_network(name) or self.session.current
        if network is None:
            raise ValueError("Network must be specified")
        return network

    def named_view(self) -> View | None:
        if (suid := suid_in(self.text("view") or "")) is not None:
            return next((view for view in self.session.views if view.suid == suid), None)
        network = self.named_network("view")
        return network.views[0] if network and network.views else None

    def view(self) -> View | None:
        return self.named_view() or self.session.current_view

    def elements(self, network: Network, kind: str) -> list[int] | None:
        """The nodes of `nodeList` or the edges of `edgeList`; None without that argument."""
        text = self.text(f"{kind}List")
        if text is None:
            return None
        if text.lower() == "all":
            return network.listed(kind)
        if text.lower() in ("selected", "unselected"):
            return network.selected(kind, text.lower() == "selected")
        found, values = [], set()
        for item in list_items(text):
            if (suid := suid_in(item)) is not None:
                found.append(suid)
            else:
                *column, value = re.split(r"(?<!\\):", item.lower(), maxsplit=1)
                name = column[0] if column else "name"
                values.add((name.replace("\\:", ":"), value.replace("\\:", ":")))
        for name in {name for name, _ in values}:
            if searched := network.tables[kind].find(name):
                cells = searched.cells.items()
                found += [suid for suid, cell in cells if (name, as_text(cell).lower()) in values]
        return [suid for suid in dict.fromkeys(found) if suid in network.members(kind)]


def _unparsed(name: str, value: Any) -> ValueError:
    return ValueError(
        f"Error processing arguments: Couldn't parse value from: {value} for setting: {name}"
    )


def list_items(text: str) -> list[str]:
    return [item.replace("\\,", ",").strip() for item in re.split(r"(?<!\\),", text)]


def suid_in(text: str) -> int | None:
    prefix, _, number = text.partition(":")
    return int(number) if prefix.lower() == "suid" and number.isdecimal() else None
