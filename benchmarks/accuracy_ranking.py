"""Whether the score means something: precision in each quarter of the ranking."""

import numpy as np

from benchmarks.page import table
from benchmarks.suite import OURS, Suite


def section(suite: Suite) -> str:
    shares = {}
    for benchmark in suite.benchmarks:
        ranked = suite.clusters(OURS, benchmark.network)
        cuts = [len(ranked) * quarter // 4 for quarter in range(5)]
        shares[benchmark.name] = [
            benchmark.score(ranked[cuts[quarter] : cuts[quarter + 1]])["precision"]
            for quarter in range(4)
        ]
    shares["**mean**"] = np.mean(list(shares.values()), axis=0).tolist()
    header = ["Share that match a reference", "top quarter", "second", "third", "bottom quarter"]
    return table(header, [[name, *row] for name, row in shares.items()])
