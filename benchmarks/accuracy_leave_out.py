"""Whether NEOComplex's constants are fitted to the suite.

The constants that were tuned on it are drawn at random, many times. The draw that does best on some
benchmarks is then scored on the others.
"""

from contextlib import ExitStack
from unittest.mock import patch

import numpy as np

from benchmarks.page import table
from benchmarks.suite import OURS, Benchmark, Suite, our_clusters
from cyplugin.methods.neocomplex import affinity, confidences, growth_adaptive, parts, proposals

KEYS = ["f", "one_to_one_f", "jaccard"]
DRAWS = 50
STRINGENCY_RANGE = (0.2, 0.3)
RANGES = [
    (confidences, "DOUBTFUL_SHARE", 0.1, 0.5),
    (confidences, "FULL_CONFIDENCE_QUANTILE", 0.75, 1.0),
    (affinity, "TYPICAL_QUANTILE", 0.7, 0.8),
    (proposals, "DENSITY_POWER", 0.2, 0.7),
    (proposals, "ATTACHMENT_SHARE", 0.45, 0.85),
    (proposals, "CLOSE_SHARE", 0.6, 0.9),
    (proposals, "DEVOTION_POWER", 0.45, 0.75),
    (growth_adaptive, "COHESION_FACTOR", 2.1, 2.9),
    (growth_adaptive, "LOCAL_HANDICAP", 0.7, 1.0),
    (growth_adaptive, "CROWDING_COST", 0.5, 1.1),
    (growth_adaptive, "CONTRAST", 1.0, 1.8),
    (parts, "LEAKAGE", 0.7, 1.0),
]


def section(suite: Suite) -> str:
    random = np.random.default_rng(0)
    draws = np.array([_score_a_draw(suite, random) for _ in range(DRAWS)])  # draw, benchmark, key
    names = [benchmark.name for benchmark in suite.benchmarks]
    species = [_species(benchmark) for benchmark in suite.benchmarks]
    defaults = [[suite.score(OURS, one)[key] for key in KEYS] for one in suite.benchmarks]
    means = draws.mean(axis=1)
    ranked = means[np.argsort(means.sum(axis=1))]
    rows = {
        "The defaults": np.mean(defaults, axis=0),
        f"The best of {DRAWS} draws, chosen on all benchmarks": ranked[-1],
        "Chosen without the benchmark that is scored": _left_out(draws, np.array(names)),
        "Chosen without any benchmark of its species": _left_out(draws, np.array(species)),
        "The median draw": ranked[DRAWS // 2],
        "The worst draw": ranked[0],
    }
    return table(["Constants", *KEYS], [[name, *row.tolist()] for name, row in rows.items()])


def _species(benchmark: Benchmark) -> str:
    where = f"{benchmark.network_file.parent.name}/{benchmark.network_file.name}"
    return next(species for species in ("yeast", "human", "fly") if species in where)


def _score_a_draw(suite: Suite, random: np.random.Generator) -> list[list[float]]:
    stringency = random.uniform(*STRINGENCY_RANGE)
    with ExitStack() as patches:
        for module, name, low, high in RANGES:
            patches.enter_context(patch.object(module, name, random.uniform(low, high)))
        scores = [
            one.score(our_clusters(one.network, stringency=stringency)) for one in suite.benchmarks
        ]
    return [[row[key] for key in KEYS] for row in scores]


def _left_out(draws: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Mean scores when each benchmark gets the draw with the best sum outside its group."""
    chosen = [draws[:, groups != group].sum(axis=(1, 2)).argmax() for group in groups]
    return draws[chosen, np.arange(len(groups))].mean(axis=0)
