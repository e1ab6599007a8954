"""Networks and references that had no part in choosing the method or its constants."""

from benchmarks.page import table
from benchmarks.suite import Suite, mean_scores

KEYS = ["f", "one_to_one_f", "jaccard"]
YEAST_REFERENCES = {"CYC2008": "cyc2008", "SGD": "sgd", "MIPS": "mips"}
YEAST_NETWORKS = {
    "yeast BioGRID 3.4.164": "yeast/biogrid_3.4.164.tsv.gz",
    **{
        f"RSRGM's {name}": f"rsrgm/{name}.tsv" for name in ("biogrid", "collins", "gavin", "krogan")
    },
}


def section(suite: Suite) -> str:
    benchmarks = [suite.benchmark("fly DPiM2, GO", "fly/dpim2.tsv", "fly/complexes_go.tsv")]
    benchmarks += [
        suite.benchmark(f"{name}, {reference}", network, f"yeast/complexes_{file}.tsv")
        for name, network in YEAST_NETWORKS.items()
        for reference, file in YEAST_REFERENCES.items()
    ]
    scores = {tool: [suite.score(tool, one) for one in benchmarks] for tool in suite.tools}
    for rows in scores.values():
        rows.append(mean_scores(rows))
    names = [*(one.name for one in benchmarks), "**mean**"]
    return table(
        [f"Network, reference: {' / '.join(f'`{key}`' for key in KEYS)}", *scores],
        [
            [
                name,
                *(" / ".join(f"{rows[row][key]:.3f}" for key in KEYS) for rows in scores.values()),
            ]
            for row, name in enumerate(names)
        ],
    )
