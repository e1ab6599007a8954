"""What orthology adds to NEOComplex in human, yeast and fly, and what it costs."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cross_species_robustness import robustness
from benchmarks.page import table
from benchmarks.processes import CYPLUGIN, Cost, cost
from benchmarks.suite import OURS, Benchmark, Suite
from cyplugin import cross_species
from cyplugin.core.orthologs import Orthologs
from cyplugin.formats.orthologs import read_orthologs

REFERENCES = {"human": "corum", "yeast": "cyc2008", "fly": "go"}
BIOGRID = dict.fromkeys(REFERENCES, "biogrid_3.4.164.tsv.gz")
SCREENS = {"human": "bioplex2.tsv.gz", "yeast": "collins2007.tsv", "fly": "dpim2.tsv"}
INPARANOID = "orthologs_inparanoid.tsv"
OTHER_FILES = {
    "InParanoid pairs": "orthologs_inparanoid_pairs.tsv",
    "HomoloGene": "orthologs_homologene.tsv",
    "NetCoffee": "alignment_netcoffee.tsv",
}
KEYS = ["f", "recall", "one_to_one_f"]
COLUMNS = ["Species", *KEYS, "orthology complexes", "their precision", "sparse ones that match"]
REPEATS = 3

Bundle = dict[str, Benchmark]


def section(suite: Suite) -> str:
    folder, bundle = suite.data / "cross", _bundle(suite, BIOGRID)
    inparanoid = read_orthologs(folder / INPARANOID)
    with TemporaryDirectory() as scratch:
        costs = _costs(folder, bundle, Path(scratch) / "aligned.tsv")
        aligned = read_orthologs(Path(scratch) / "aligned.tsv")
    rows = _rows(suite, "InParanoid", bundle, inparanoid)
    for title, file in OTHER_FILES.items():
        rows += _rows(suite, title, bundle, read_orthologs(folder / file))
    rows += _rows(suite, "`cyplugin align`", bundle, aligned)
    screens = _bundle(suite, SCREENS)
    rows += _rows(suite, "InParanoid on BioPlex, Collins and DPiM2", screens, inparanoid)
    accuracy = table(["Orthologs", *COLUMNS], rows, text_columns=2)
    return "\n\n".join([accuracy, robustness(suite, bundle, inparanoid), costs])


def _bundle(suite: Suite, files: dict[str, str]) -> Bundle:
    return {
        name: suite.benchmark(name, f"{name}/{file}", f"{name}/complexes_{REFERENCES[name]}.tsv")
        for name, file in files.items()
    }


def _rows(suite: Suite, title: str, bundle: Bundle, orthologs: Orthologs) -> list[list[object]]:
    results = cross_species({name: one.network for name, one in bundle.items()}, orthologs)
    rows: list[list[object]] = []
    for name, benchmark in bundle.items():
        clusters = results[name].clusters
        alone, both = suite.score(OURS, benchmark), benchmark.score(c.members for c in clusters)
        sent = benchmark.score(c.members for c in clusters if c.origin)
        sparse = benchmark.score(c.members for c in clusters if c.origin and c.origin.sparse)
        rows.append(
            [
                "" if rows else title,
                name,
                *(f"{alone[key]:.3f} → {both[key]:.3f}" for key in KEYS),
                sent["clusters"],
                sent["precision"],
                f"{sparse['precision'] * sparse['clusters']:.0f} of {sparse['clusters']}",
            ]
        )
    return rows


def _costs(folder: Path, bundle: Bundle, aligned: Path) -> str:
    """Time the commands, which leaves our alignment in `aligned`."""
    files = {name: one.network_file for name, one in bundle.items()}
    output = ["-o", aligned.with_name("clusters.txt")]
    singles = [cost(*CYPLUGIN, "detect", file, *output, repeats=REPEATS) for file in files.values()]
    (species, file), *others = files.items()
    across = [f"--species={species}", *(f"--other={name}={other}" for name, other in others)]
    networks = [f"--network={name}={other}" for name, other in files.items()]
    alone = sum(one.seconds for one in singles)
    costs = {
        "`detect` on each of the three networks": Cost(
            alone, max(one.megabytes for one in singles)
        ),
        "`detect` across the three species": cost(
            *CYPLUGIN,
            "detect",
            file,
            *across,
            "--orthologs",
            folder / INPARANOID,
            *output,
            repeats=REPEATS,
        ),
        "`align` on all the BLAST files": cost(
            *CYPLUGIN, "align", *sorted(folder.glob("blast_*")), *networks, "-o", aligned, repeats=2
        ),
    }
    rows = [
        [name, f"{seconds:.1f}", f"{seconds / alone:.2f}", peak]
        for name, (seconds, peak) in costs.items()
    ]
    return table(["Whole process", "seconds", "against three single runs", "peak MB"], rows)
