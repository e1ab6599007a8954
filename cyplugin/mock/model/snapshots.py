"""A session as plain data, to compare before and after."""

from copy import deepcopy
from dataclasses import asdict
from typing import Any

from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.session import Session
from cyplugin.mock.model.tables import Table


def snapshot(session: Session) -> dict[str, Any]:
    return {
        "current": session.current.suid if session.current else None,
        "networks": {suid: _network(network) for suid, network in session.networks.items()},
        "styles": {
            style.title: {
                "defaults": dict(style.defaults),
                "mappings": {name: asdict(mapping) for name, mapping in style.mappings.items()},
                "dependencies": dict(style.dependencies),
            }
            for style in session.styles
        },
    }


def _network(network: Network) -> dict[str, Any]:
    return {
        "name": network.name,
        "nodes": sorted(network.nodes),
        "edges": dict(network.edges),
        "tables": {kind: _table(table) for kind, table in network.tables.items()},
        "groups": {
            suid: {"name": group.name, "nodes": sorted(group.nodes), "collapsed": group.collapsed}
            for suid, group in network.groups.items()
        },
        "views": [
            {
                "style": view.style.title,
                "positions": {node: view.position(node) for node in network.nodes},
                "bypasses": sorted((*key, value) for key, value in view.bypasses.items()),
                "annotations": deepcopy(view.annotations),
            }
            for view in network.views
        ],
    }


def _table(table: Table) -> dict[str, Any]:
    described = {}
    for column in table.columns.values():
        cells = {suid: cell for suid, cell in column.cells.items() if suid in table.rows}
        described[column.name] = {
            "type": column.type,
            "list": column.is_list,
            "local": column.local,
            "cells": deepcopy(cells) if column.is_list else cells,
        }
    return described
