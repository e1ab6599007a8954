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


def _table(rows: Iterable[tuple[object, ...]]) -> str:
    return NOTICE + "".join("\t".join(map(str, row)) + "\n" for row in rows)


if __name__ == "__main__":
    write_examples(Path(sys.argv[1]))
