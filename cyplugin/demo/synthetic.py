"""Generates the example data. Species, proteins and complexes are all made up.

`python -m cyplugin.demo.synthetic examples` writes the files in `examples/` again.
"""

import random
import sys
from collections.abc import Callable, Iterable
from itertools import combinations
from pathlib import Path

NOTICE = "# Synthetic data made by cyplugin: these species, proteins and complexes do not exist.\n"
COMPLEXES = {
    "Vega": 9, "Lyra": 7, "Orion": 8, "Ara": 5, "Leo": 6, "Mira": 5,
    "Hydra": 7, "Pavo": 4, "Crux": 4, "Draco": 6,
}  # fmt: skip
SHARED = {"Lyra": "Vega9", "Ara": "Orion8", "Mira": "Leo6", "Pavo": "Hydra7", "Draco": "Orion7"}
# Each species' spelling of a protein, and the complexes that were barely measured in it.
SPECIES: dict[str, tuple[Callable[[str], str], tuple[str, ...]]] = {
    "alpha": (str, ("Draco",)),
    "beta": (str.upper, ("Lyra", "Crux")),
    "gamma": (str.lower, ("Leo",)),
}
LONERS, SPOKES = 22, 9
BAITS = {"Comet1": ("Vega", "Ara"), "Comet2": ("Vega", "Leo"), "Comet3": ("Hydra", "Crux")}
FUNCTIONS = {
    "star assembly": ("Vega", "Lyra"),
    "belt transport": ("Orion", "Ara"),
    "mane repair": ("Leo",),
    "tail signalling": ("Hydra", "Pavo", "Draco"),
    "beacon response": ("Ray",),
}


def members_of(name: str) -> list[str]:
    own = [f"{name}{number}" for number in range(1, COMPLEXES.get(name, SPOKES) + 1)]
    return [*own, SHARED[name]] if name in SHARED else own


def example_files() -> dict[str, str]:
    """Each file's text by its name."""
    conserved = list(dict.fromkeys(member for name in COMPLEXES for member in members_of(name)))
    files = {f"synthetic_{species}.tsv": _network(species, conserved) for species in SPECIES}
    files["synthetic_orthologs.tsv"] = _table(
        [("group", "species", "id")]
        + [
            (f"G{number}", species, spell(protein))
            for number, protein in enumerate(conserved, 1)
            for species, (spell, _) in SPECIES.items()
        ]
    )
    for other in ("beta", "gamma"):
        spell = SPECIES[other][0]
        rows = [
            (protein, spell(protein), 200 + 7 * (n % 30)) for n, protein in enumerate(conserved)
        ]
        files[f"synthetic_alpha-{other}.evals"] = _table(rows)
    known = {name: members_of(name) for name in COMPLEXES}
    known["Vega"].remove("Vega4")  # a subunit to discover
    known["Orion"].append("Orion9")  # and one that was never pulled down
    files["synthetic_complexes.gmt"] = _table(
        (name.upper() + "-CPX", f"{name} complex", *members) for name, members in known.items()
    )
    files["synthetic_functions.gmt"] = _table(
        (f"SYN:{number}", function, *dict.fromkeys(m for name in names for m in members_of(name)))
        for number, (function, names) in enumerate(FUNCTIONS.items(), 1)
    )
    files["synthetic_pull_downs.tsv"] = _pull_downs(conserved)
    files["synthetic_hits.tsv"] = _hits()
    files["synthetic_treated.tsv"] = _treated(files["synthetic_alpha.tsv"])
    return files


def write_examples(folder: Path) -> None:
    for name, text in example_files().items():
        (folder / name).write_bytes(text.encode())


def _network(species: str, conserved: list[str]) -> str:
    spell, barely_measured = SPECIES[species]
    draw = random.Random(species).random  # the one method that is stable across Python versions
    edges: dict[tuple[str, ...], float] = {}

    def link(first: str, second: str, low: float, high: float) -> None:
        if first != second:
            edges.setdefault(tuple(sorted((first, second))), round(low + (high - low) * draw(), 2))

    def any_of(proteins: list[str]) -> str:
        return proteins[int(draw() * len(proteins))]

    for name in COMPLEXES:
        members = members_of(name)
        if name in barely_measured:  # one bait and its prey: no triangle to find it by
            pairs = [(members[0], prey) for prey in members[1:]]
        else:
            pairs = [pair for pair in combinations(members, 2) if draw() < 0.88]
        for first, second in pairs:
            link(first, second, 0.65, 1.0)
    for spoke in members_of("Ray"):
        for hub in ("Sol1", "Sol2"):
            link(hub, spoke, 0.6, 0.95)
    link("Sol1", "Crux1", 0.3, 0.6)
    for number in range(1, LONERS + 1):
        link(f"Orf{number}", any_of(conserved), 0.2, 0.6)
    for _ in range(14):
        link(any_of(conserved), any_of(conserved), 0.2, 0.5)
    rows = [(spell(first), spell(second), weight) for (first, second), weight in edges.items()]
    return _table([("protein_a", "protein_b", "confidence"), *rows])


def _pull_downs(conserved: list[str]) -> str:
    """As SAINT scores them: each bait catches some complexes, and a few proteins by chance."""
    draw = random.Random("pull-downs").random
    rows: list[tuple[object, ...]] = [("Bait", "PreyGene", "AvgSpec", "BFDR")]
    for bait, names in BAITS.items():
        preys = dict.fromkeys(member for name in names for member in members_of(name))
        rows += [(bait, prey, 10 + int(30 * draw()), 0.01) for prey in preys if draw() < 0.9]
        strays = [protein for protein in conserved if protein not in preys and draw() < 0.1]
        rows += [(bait, prey, 1 + int(3 * draw()), 0.4) for prey in strays]
    return _table(rows)


def _hits() -> str:
    draw = random.Random("hits").random
    shifts = {"Vega": 2.0, "Leo": -1.5, "Hydra": 0.0}
    rows = [
        (member, round(shift + draw() - 0.5, 2))
        for name, shift in shifts.items()
        for member in members_of(name)
    ]
    return _table([("gene", "logFC"), *rows])


def _treated(untreated: str) -> str:
    """Vega falls apart; its subunits are still seen, with other partners."""
    lines = untreated.splitlines(keepends=True)
    kept = [line for line in lines if line.count("Vega") < 2]
    strays = [
        f"{member}\tOrf{number}\t0.6\n" for number, member in enumerate(members_of("Vega"), 1)
    ]
    return "".join(kept + strays)


def _table(rows: Iterable[tuple[object, ...]]) -> str:
    return NOTICE + "".join("\t".join(map(str, row)) + "\n" for row in rows)


if __name__ == "__main__":
    write_examples(Path(sys.argv[1]))
