"""Checks an installation and its Cytoscape, touching only a scratch network."""

import platform
import re
import uuid
from collections.abc import Iterator
from importlib.metadata import version
from itertools import combinations

from cyplugin.core.errors import CypluginError, CytoscapeError
from cyplugin.core.version import __version__
from cyplugin.cytoscape.client import CyRest, RequestRefusedError
from cyplugin.cytoscape.networks import keeping_current, open_networks
from cyplugin.methods.kernels import thread_count
from cyplugin.workflow.desktop import Cytoscape

LIBRARIES = ("numpy", "scipy", "numba", "networkx", "py4cytoscape", "pydantic", "flask")
OLDEST_CYTOSCAPE = (3, 9)
CLIQUES = ("abcde", "efghi")
APPS = {
    "cybrowser": ("CyBrowser is there for the panel", "No CyBrowser: use the panel in a browser"),
    "serviceapps": ("Service Apps are there", "No Service Apps (optional): no Apps menu entry"),
}


def examine(url: str) -> Iterator[tuple[bool, str]]:
    """Each finding, and whether it is as it should be."""
    yield True, f"cyplugin {__version__} on Python {platform.python_version()}"
    yield True, f"{platform.platform()}, {thread_count()} cores"
    yield True, ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    try:
        cytoscape = Cytoscape(url)
        found = cytoscape.rest.version()
        recent = tuple(map(int, re.findall(r"\d+", found)[:2])) >= OLDEST_CYTOSCAPE
        yield recent, f"Cytoscape {found} at {url}" + ("" if recent else "; please update it")
        for namespace, (present, absent) in APPS.items():
            yield True, present if has_commands(cytoscape.rest, namespace) else absent
        yield True, "Starting a round trip (a first run compiles for some seconds)"
        _round_trip(cytoscape)
        yield True, "Pulled, clustered, pushed, reopened and removed a run in a scratch network"
    except CypluginError as error:
        yield False, str(error)


def has_commands(rest: CyRest, namespace: str) -> bool:
    try:
        with rest.turn():
            rest.command(namespace, "list")
    except RequestRefusedError as error:
        return "Failed to find command namespace" not in str(error)
    return True


def _round_trip(cytoscape: Cytoscape) -> None:
    rest, name = cytoscape.rest, f"cyplugin doctor {uuid.uuid4().hex[:8]}"
    pairs = [pair for clique in CLIQUES for pair in combinations(clique, 2)]
    elements = {
        "nodes": [{"data": {"id": node}} for node in sorted(set("".join(CLIQUES)))],
        "edges": [{"data": {"source": source, "target": target}} for source, target in pairs],
    }
    with rest.turn(), keeping_current(rest):
        try:
            body = {"data": {"name": name}, "elements": elements}
            suid = rest.post("networks", body, title=name, collection=name)["networkSUID"]
            cytoscape.run(network=suid, name="doctor", layout=True, groups=1)
            try:
                stored = cytoscape.load("doctor", network=suid)
            finally:
                cytoscape.remove("doctor", network=suid)
        finally:
            for network in open_networks(rest):
                if network.name == name:
                    rest.delete("networks", network.suid)
    clusters = sorted("".join(sorted(cluster.labels)) for cluster in stored.clusters)
    if clusters != list(CLIQUES):
        raise CytoscapeError(
            f"The round trip gave {clusters} for {list(CLIQUES)}; please report it."
        )
