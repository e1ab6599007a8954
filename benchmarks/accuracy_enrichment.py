"""How many of RSRGM's non-cohesive units are enriched, on the paper's four networks."""

import cyplugin
from benchmarks.page import table
from benchmarks.rsrgm_paper import CASES
from benchmarks.suite import Suite
from cyplugin.core.sets import ProteinSets
from cyplugin.methods.rsrgm.detect import find_units

ENRICHED_IN_PRINT = {"gavin": 46, "krogan": 86, "collins": 9, "biogrid": 229}


def section(suite: Suite) -> str:
    sources = [
        cyplugin.read_sets(suite.data / "go" / name)
        for name in ("goa_yeast.gaf.gz", "go_slim_mapping.tab.gz")
    ]
    rows = []
    for case in CASES:
        result = find_units(case.network(suite.data), case.parameters())
        printed = f"{ENRICHED_IN_PRINT[case.name]} of {case.non_cohesive[0]}"
        rows.append([case.name, printed, *(_enriched(result, source) for source in sources)])
    return table(["Network", "In print", "Ours, GOA 2020", "Ours, GO slim 2015"], rows)


def _enriched(result: cyplugin.Result, annotations: ProteinSets) -> str:
    units = [c for c in cyplugin.enrich(result, annotations).clusters if c.kind == "non-cohesive"]
    return f"{sum(bool(unit.terms) for unit in units)} of {len(units)}"
