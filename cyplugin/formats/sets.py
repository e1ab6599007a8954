"""Opens reference complexes, gene sets and exported clusters."""

from pathlib import Path

from cyplugin.core.sets import ProteinSet, ProteinSets


def read_sets(
    path: str | Path, *, ontology: str | Path | None = None, organism: str | int | None = None
) -> ProteinSets:
    lines = Path(path).read_text("utf-8-sig").splitlines()
    sets = [
        ProteinSet(str(number), str(number), tuple(line.split("\t" if "\t" in line else None)))
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    return ProteinSets(sets, name=Path(path).name)
