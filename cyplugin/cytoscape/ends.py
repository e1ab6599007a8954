"""Which two nodes each edge joins.

No column holds that, and every reply that does holds all the columns too. So a large network is
read only as far as its edges, and those are kept on disk for as long as they provably hold.
"""

import json
import re
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.errors import CytoscapeError
from cyplugin.cytoscape.client import RequestRefusedError, private_folder
from cyplugin.cytoscape.networks import OpenNetwork, open_networks
from cyplugin.cytoscape.records import digest, read_records

LARGE = 20_000  # edges; fewer are read in a moment
KEPT_FILES = 16
SPOT_CHECKS = 5
_CX_ELEMENT = re.compile(rb'"@id": ?(\d+)(?:, ?"s": ?(\d+), ?"t": ?(\d+))?[,}]')


@dataclass(frozen=True, eq=False)
class Ends:
    pairs: IntArray  # the SUIDs of each edge's source and target
    state: str  # a digest of the network's SUIDs and names when they were read

    def remember(self, run_id: str) -> None:
        """A restarted Cytoscape hands out the same SUIDs again, but never the same run id."""
        if len(self.pairs) < LARGE:
            return
        path = _file(run_id)
        draft = path.with_name(f"{uuid.uuid4().hex}.npz")
        with suppress(OSError):
            np.savez(draft, pairs=self.pairs, state=self.state)
            draft.replace(path)
            files = sorted(path.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)
            for file in files[:-KEPT_FILES]:
                file.unlink()


def forget_ends(run_id: str) -> None:
    with suppress(OSError):
        _file(run_id).unlink()


def read_ends(source: OpenNetwork, nodes: list[int], edges: IntArray, state: str) -> Ends:
    """`nodes` and `edges` are in the order in which Cytoscape lists them."""
    if len(edges) < LARGE:
        return Ends(_from_cytoscape_js(source, edges), state)
    runs = [record.id for record in read_records(source)]
    for run_id in runs:
        with suppress(OSError, ValueError, KeyError, BadZipFile), np.load(_file(run_id)) as kept:
            if kept["state"] == state and _agree(source, edges, pairs := kept["pairs"]):
                return Ends(pairs, state)
    pairs = _from_cx(source, nodes, edges)
    ends = Ends(_from_cytoscape_js(source, edges) if pairs is None else pairs, state)
    for run_id in runs[-1:]:
        ends.remember(run_id)
    return ends


def _file(run_id: str) -> Path:
    return private_folder() / f"{digest(run_id)}.npz"  # an id comes from a session, so is no path


def _agree(source: OpenNetwork, edges: IntArray, pairs: IntArray) -> bool:
    return all(
        source.ends_of(int(edges[row])) == tuple(pairs[row])
        for row in np.linspace(0, len(edges) - 1, SPOT_CHECKS).astype(int)
    )


def _from_cytoscape_js(source: OpenNetwork, edges: IntArray) -> IntArray:
    found: dict[int, tuple[int, int]] = {}

    def keep_ends(data: dict[str, Any]) -> None:
        if "source" in data and "target" in data and "SUID" in data:
            found[data["SUID"]] = int(data["source"]), int(data["target"])

    def read(chunks: Iterator[bytes]) -> None:
        json.loads(b"".join(chunks).decode(errors="replace"), object_hook=keep_ends)

    try:
        source.rest.read(source.path, read)
        return np.array([found[edge] for edge in edges.tolist()], np.int64).reshape(-1, 2)
    except (KeyError, ValueError):
        raise CytoscapeError(f"{source.name!r} changed while it was read; try again.") from None


def _from_cx(source: OpenNetwork, nodes: list[int], edges: IntArray) -> IntArray | None:
    """None where CX will not do. Its ids need not be SUIDs, but its order is that of the lists."""

    def read(chunks: Iterator[bytes]) -> list[IntArray]:
        parts, rest, missing = [], b"", len(nodes) + len(edges)
        for chunk in chunks:
            text = rest + chunk
            cut = text.rfind(b"}") + 1
            found, rest = _CX_ELEMENT.findall(text, 0, cut)[:missing], text[cut:]
            digits = b" ".join([number or b"-1" for element in found for number in element])
            parts.append(np.fromstring(digits, np.int64, sep=" ").reshape(-1, 3))
            if not (missing := missing - len(found)):
                return parts
        return []

    # Writing CX expands every collapsed group of the collection, then collapses it everywhere.
    if any(network.count("groups") for network in open_networks(source.rest)):
        return None
    try:
        parts = source.rest.read(f"{source.path}.cx", read)
    except RequestRefusedError:
        return None
    if not parts:
        return None
    elements = np.concatenate(parts)
    ids, joined = elements[: len(nodes), 0], elements[len(nodes) :, 1:]
    if (elements[: len(nodes), 1] >= 0).any() or not np.isin(joined, ids).all():
        return None
    order = np.argsort(ids)
    pairs = np.array(nodes)[order][np.searchsorted(ids[order], joined)]
    return pairs if _agree(source, edges, pairs) else None
