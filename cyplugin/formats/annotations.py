"""The rules of annotation files: GAF and SGD's layouts, NOT, organisms, evidence, and OBO."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from cyplugin.core.errors import InputError
from cyplugin.core.ontology import Ontology
from cyplugin.formats.files import open_source
from cyplugin.formats.identifiers import TAXON, Grid
from cyplugin.formats.organisms import keep_one_organism, organism_key
from cyplugin.formats.tables import MAX_TITLE_ROWS, TOP, Row, Table

ASPECTS = "CFP"
# Formats with no header of their own, and the titles of the columns that are used.
LAYOUTS = {
    "a GAF file": "-,id,symbol,qualifier,term,-,evidence,-,aspect,-,synonyms,-,taxon",
    "SGD's slim mapping": "orf,symbol,id,aspect,term name,term",
}
_TAG = re.compile(
    r"\n(\[\w+(?=\])|id|name|is_a|alt_id|replaced_by|is_obsolete|relationship: part_of)[]: ] *(.*)"
)


def fixed_layout(table: Table) -> tuple[str, Row] | None:
    """Which of them the table is, and a header for it."""
    above = TOP
    for row in table.sample[:MAX_TITLE_ROWS]:
        for kind, layout in LAYOUTS.items():
            titles = layout.split(",")
            term, aspect = (row.cell(titles.index(title)) for title in ("term", "aspect"))
            if aspect in list(ASPECTS) and re.fullmatch(r"[A-Za-z]+:\d+", term):
                return kind, above._replace(cells=titles)
        above = row if len(row.cells) < 4 else above
    return None


def keep_asserted(
    grid: Grid, member: int, aspects: str, without_evidence: Collection[str], notes: list[str]
) -> None:
    """Leave out negations, and the aspects and evidence codes that are not wanted."""
    for column in grid.titled("qualifiers?|negation|relation|"):
        negations = {cell for cell in set(grid.columns[column]) if re.search(r"\bNOT(\b|_)", cell)}
        if negations and column != member:
            dropped = grid.keep([cell not in negations for cell in grid.columns[column]])
            notes.append(f"Left out {dropped:,} annotations qualified with NOT.")
    if set(aspects) != set(ASPECTS) or without_evidence:
        columns = grid.titled("(go)?(aspect|domain)|category"), grid.titled(".*evidence(code)?")
        if not all(columns):
            raise InputError(f"{grid.table.name} lacks aspects or evidence codes; use a GAF file.")
        kinds, codes = grid.columns[columns[0][0]], grid.columns[columns[1][-1]]
        # "P", "Process" and "biological_process" are one aspect.
        wanted = {k for k in set(kinds) if re.split("[ _]", k)[-1][:1].upper() in list(aspects)}
        grid.keep([k in wanted and c not in without_evidence for k, c in zip(kinds, codes)])  # noqa: B905


def keep_organism(grid: Grid, member: int, wanted: str | int | None, notes: list[str]) -> str:
    """Keep the organism that is wanted, or else the network's, or else the commonest."""
    for column in grid.titled(TAXON)[:1]:
        cells = grid.columns[column]
        keys = {c: organism_key(re.sub(r"(?i)^\w*taxon:|\|.*", "", c)) for c in set(cells)}
        if len(set(keys.values())) > 1 or wanted is not None:
            lists, known = grid.lists(member), grid.directory or ()
            pairs = dict.fromkeys(zip(map(keys.get, cells), grid.columns[member], strict=True))
            found = {(key, name): 0 for key, cell in pairs for name in lists[cell] if name in known}
            if wanted is None and (votes := Counter(key for key, _ in found if key)):
                wanted = max(sorted(votes), key=votes.__getitem__)
            labels = [keys[cell] for cell in cells]
            kept = set(keep_one_organism(labels, labels, wanted, grid.table.name, notes))
            grid.keep([label in kept for label in labels])
        return keys[grid.columns[column][0]] if grid.columns[column] else ""
    return ""


def read_ontology(path: str | Path) -> Ontology:
    source = open_source(path)
    ontology, term, in_term = Ontology(source.name), "", False
    for tag, value in _TAG.findall("\n" + source.text()):
        word = value.partition(" ")[0]
        if tag[0] == "[":
            in_term = tag == "[Term"
        elif not in_term:
            continue
        elif tag == "id":
            term = ontology.names[word] = word
        elif tag == "name":
            ontology.names[term] = value.strip().replace("\\", "")
        elif tag == "alt_id":
            ontology.replacements[word] = term
        elif tag == "replaced_by":
            ontology.replacements[term] = word
        elif tag != "is_obsolete":
            ontology.parents[term].append(word)
        elif word == "true":
            ontology.obsolete.add(term)
    if not ontology.names:
        raise InputError(f"{source.name} is not an OBO file: it has no [Term].")
    return ontology
