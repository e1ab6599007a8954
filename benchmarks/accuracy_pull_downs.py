"""Real bait-prey tables as their authors saved them, with and without human BioGRID behind them."""

import cyplugin
from benchmarks.page import table
from benchmarks.suite import Suite, load_network

STUDIES = {
    "TIP49": "tip49_saint.txt.gz",
    "Gordon, BFDR up to 0.05": "gordon_all.tsv.gz",
    "Gordon, the 332 confident pairs": "gordon_hc.tsv.gz",
    "Jäger": "jager_hiv.csv.gz",
    "ProHits-viz": "prohits_saint.txt.gz",
    "OpenCell": "opencell.csv.gz",
}


def section(suite: Suite) -> str:
    background = load_network(suite.data / "human/biogrid_3.4.164.tsv.gz")
    rows = []
    for name, file in STUDIES.items():
        study = suite.benchmark(name, f"lab/{file}", "human/complexes_corum.tsv")
        results = [cyplugin.detect(study.network, background=each) for each in (background, None)]
        scores = [study.score(c.members for c in result.clusters) for result in results]
        cells = [f"{each['f']:.3f} ({each['clusters']})" for each in scores]
        rows.append([name, scores[0]["references"], *cells])
    return table(["`f` (clusters)", "References", "With the background", "Without"], rows)
