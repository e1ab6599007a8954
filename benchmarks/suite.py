"""The benchmarks that `peers.tsv` in the data folder names, and the tools to run on them."""

import csv
import shutil
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from benchmarks.page import ROOT
from benchmarks.peers import run_clusterone, run_mcl
from cyplugin.analysis.scores import evaluate_sets
from cyplugin.core.network import Network
from cyplugin.formats.networks import read_network
from cyplugin.formats.sets import read_sets
from cyplugin.methods.neocomplex import METHOD
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters

DEFAULT_DATA = ROOT.parent / "shared" / "data"
OURS, CLUSTERONE, MCL = "cyplugin", "ClusterONE", "MCL"
SPARSE_STUDIES = {
    "bioplex": "human/bioplex2.tsv.gz",
    **{name: f"lab/{name}_edges.tsv.gz" for name in ("humap1", "opencell", "huri")},
}

Scores = dict[str, float]

load_network = cache(read_network)


@dataclass(frozen=True)
class Benchmark:
    name: str
    network_file: Path
    reference_file: Path
    protocol: str = "standard"

    @property
    def network(self) -> Network:
        return load_network(self.network_file)

    @cached_property
    def references(self) -> list[tuple[str, ...]]:
        return [known.members for known in read_sets(self.reference_file).sets]

    def score(self, clusters: Iterable[Iterable[Hashable]]) -> Scores:
        return evaluate_sets(clusters, self.references, self.network.nodes, self.protocol)


@dataclass(frozen=True)
class Suite:
    """What every section of the accuracy report is given."""

    data: Path = DEFAULT_DATA
    clusterone: Path | None = None  # the jar
    images: Path | None = None  # where to save plots, if anywhere

    @cached_property
    def recorded(self) -> list[dict[str, str]]:
        return self.rows_of("peers.tsv")

    def rows_of(self, name: str) -> list[dict[str, str]]:
        with (self.data / name).open(encoding="utf-8") as lines:
            return list(csv.DictReader(lines, delimiter="\t"))

    @cached_property
    def benchmarks(self) -> list[Benchmark]:
        rows = {row["benchmark"]: row for row in self.recorded}
        return [
            self.benchmark(name, row["network"], row["reference"], row["protocol"])
            for name, row in rows.items()
        ]

    @cached_property
    def sparse_studies(self) -> list[Benchmark]:
        """Single human studies, which `peers_more.tsv` has scores for."""
        return [
            self.benchmark(name, file, "human/complexes_corum.tsv")
            for name, file in SPARSE_STUDIES.items()
        ]

    def benchmark(
        self, name: str, network: str, reference: str, protocol: str = "standard"
    ) -> Benchmark:
        """A benchmark from any two files of the data folder."""
        return Benchmark(name, self.data / network, self.data / reference, protocol)

    @property
    def tools(self) -> list[str]:
        """Us, and the peers that can be run here."""
        present = {OURS: True, CLUSTERONE: self.clusterone, MCL: shutil.which("mcl")}
        return [tool for tool in present if present[tool]]

    def clusters(self, tool: str, network: Network) -> Sequence[Sequence[Hashable]]:
        """What `tool` finds with its defaults; each network is clustered once."""
        return _clusters(tool, network, self.clusterone)

    def score(self, tool: str, benchmark: Benchmark) -> Scores:
        return benchmark.score(self.clusters(tool, benchmark.network))


def our_clusters(network: Network, **parameters: object) -> list[tuple[Hashable, ...]]:
    result = METHOD.find(network, NeoComplexParameters.check(parameters))
    return [cluster.members for cluster in result.clusters]


def mean_scores(scores: Sequence[Scores]) -> Scores:
    return {key: sum(row[key] for row in scores) / len(scores) for key in scores[0]}


@cache
def _clusters(tool: str, network: Network, jar: Path | None) -> Sequence[Sequence[Hashable]]:
    if tool == MCL:
        return run_mcl(network)
    if tool == CLUSTERONE and jar:
        return run_clusterone(network, jar)
    if tool == OURS:
        return our_clusters(network)
    raise ValueError(f"Cannot run {tool}.")
