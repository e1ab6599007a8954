"""Runs other tools on a `Network`."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from cyplugin.core.network import Network

Clusters = list[list[str]]


def mcl_command(edges: Path) -> list[str]:
    return ["mcl", str(edges), "--abc", "-I", "3", "-te", "2", "-o", "-"]


def clusterone_command(edges: Path, jar: Path) -> list[str]:
    return ["java", "-jar", str(jar), "-f", "edge_list", str(edges)]


def run_mcl(network: Network) -> Clusters:
    return _run(network, None)


def run_clusterone(network: Network, jar: Path) -> Clusters:
    return _run(network, jar)


def write_edges(network: Network, path: Path) -> None:
    """The plain edge list that both tools read, with weights if the network has them."""
    sources, targets, slots = network.edges()
    columns = [[str(network.nodes[end]) for end in ends.tolist()] for ends in (sources, targets)]
    if network.summary.weight_column:
        columns.append([repr(weight) for weight in network.shown_weights[slots].tolist()])
    # Sorted like the suite's files: the tools break ties by the order of rows.
    rows = sorted([*sorted(row[:2]), *row[2:]] for row in zip(*columns, strict=True))
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


def _run(network: Network, jar: Path | None) -> Clusters:
    with TemporaryDirectory() as folder:
        edges = Path(folder) / "edges.tsv"
        write_edges(network, edges)
        command = clusterone_command(edges, jar) if jar else mcl_command(edges)
        output = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return [line.split("\t") for line in output.splitlines() if line]
