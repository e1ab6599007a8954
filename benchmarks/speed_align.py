"""`align` on generated species, at a usual size and at ten times that."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.page import table
from benchmarks.processes import CYPLUGIN, cost
from benchmarks.suite import Suite

PROTEINS, EDGES, HITS = 10_000, 100_000, 40_000


def section(_: Suite) -> str:
    rows = []
    for scale in (1, 10):
        with TemporaryDirectory() as folder:
            arguments = write_species(Path(folder), scale)
            seconds, megabytes = cost(*CYPLUGIN, "align", *arguments, repeats=3)
        sizes = (f"{count * scale:,}" for count in (PROTEINS, EDGES, HITS))
        rows.append([*sizes, f"{seconds:.1f} s, {megabytes} MB"])
    return table(["Proteins in each of two species", "Edges in each", "Hits", "`align`"], rows)


def write_species(folder: Path, scale: int) -> list[str]:
    """Two heavy-tailed networks and their sequence scores; the arguments that name them."""
    random, proteins = np.random.default_rng(scale), PROTEINS * scale
    appeal = (np.arange(proteins) + 10.0) ** -0.7
    for name in "ab":
        edges = random.choice(proteins, (EDGES * scale, 2), p=appeal / appeal.sum())
        np.savetxt(folder / f"{name}.tsv", edges, fmt=f"{name}%d", delimiter="\t")
    hits = random.integers([0, 0, 40], [proteins, proteins, 900], (HITS * scale, 3))
    np.savetxt(folder / "a-b.evals", hits, fmt="a%d\tb%d\t%d")
    networks = [f"--network={name}={folder / name}.tsv" for name in "ab"]
    return [str(folder / "a-b.evals"), *networks, "-o", str(folder / "groups.tsv")]
