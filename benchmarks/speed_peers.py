"""NEOComplex beside ClusterONE and MCL, all reading the same plain edge list."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cyplugin
from benchmarks.page import table
from benchmarks.peers import clusterone_command, mcl_command, write_edges
from benchmarks.processes import CYPLUGIN, Cost, cost, timed
from benchmarks.suite import MCL, Suite

NETWORKS = {
    "collins": "yeast/collins2007.tsv",
    "dpim2": "fly/dpim2.tsv",
    "yeast-biogrid": "yeast/biogrid_clusterone.tsv",
    "yeast-biogrid 3.4": "yeast/biogrid_3.4.164.tsv.gz",
    "paper-human": "neocomplex/human.tsv",
    "human-biogrid": "human/biogrid_3.4.164.tsv.gz",
}


def section(suite: Suite) -> str:
    rows = []
    for name, file in NETWORKS.items():
        network = cyplugin.read_network(suite.data / file)
        library = timed(partial(cyplugin.neocomplex, network), 5)
        with TemporaryDirectory() as folder:
            edges = Path(folder) / "edges.tsv"
            write_edges(network, edges)
            ours = cost(*CYPLUGIN, "detect", edges, repeats=5)
            peer = suite.clusterone and cost(
                *clusterone_command(edges, suite.clusterone), repeats=5
            )
            mcl = cost(*mcl_command(edges)) if MCL in suite.tools else None
        ratios = [f"{peer.seconds / each.seconds:.1f}" if peer else "" for each in (ours, library)]
        size = f"{network.edge_count:,}"
        rows.append(
            [name, size, _cell(ours), f"{library.seconds:.3f} s", _cell(peer), _cell(mcl), *ratios]
        )
    header = ["Network", "Edges", "`detect`", "Library call", "ClusterONE", "MCL"]
    return table([*header, "ClusterONE / `detect`", "ClusterONE / call"], rows)


def _cell(measured: Cost | None) -> str:
    return f"{measured.seconds:.2f} s, {measured.megabytes} MB" if measured else "not run"
