"""Cytoscape's commands, one family a module."""

from typing import Any

from cyplugin.mock.commands import annotations, apps, groups, networks, sessions, transfers, views
from cyplugin.mock.commands.call import Call, Command
from cyplugin.mock.model.session import Session

__all__ = ["Call", "available_commands", "run"]


def available_commands(session: Session) -> dict[str, dict[str, Command]]:
    """The commands by namespace and name."""
    namespaces: dict[str, dict[str, Command]] = {}
    for module in (networks, groups, views, annotations, sessions, transfers, apps):
        for (namespace, name), command in module.command.registered.items():
            namespaces.setdefault(namespace, {})[name] = command
    if not session.has_service_apps:
        del namespaces["serviceapps"]
    return namespaces


def run(namespace: str, name: str, call: Call) -> Any:
    commands = available_commands(call.session).get(namespace)
    if commands is None:
        raise ValueError(f"Failed to find command namespace: '{namespace}'")
    if name not in commands:
        raise ValueError(f"Failed to find command: '{name}' (from namespace: {namespace})")
    result = commands[name](call)
    return {} if result is None else result
