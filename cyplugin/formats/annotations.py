"""The rules of annotation files: fixed layouts, NOT, organisms, evidence, and OBO."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from cyplugin.columns.grid import TAXON, Grid
from cyplugin.columns.set_tables import holds_lists, term_columns
from cyplugin.core.cells import is_missing
from cyplugin.core.errors import EmptyFileError, InputError
from cyplugin.core.ontology import Ontology
from cyplugin.core.text import counted
from cyplugin.formats.files import open_source
from cyplugin.formats.organisms import choose_organism, organism_key
from cyplugin.formats.tables import MAX_TITLE_ROWS, TOP, Row, Table

ASPECTS = "CFP"
# GAF and SGD's slim mapping have no header; these are the titles of the columns that are used.
LAYOUTS = (
    "-,id,symbol,qualifier,term,-,evidence,-,aspect,-,synonyms,-,taxon",
    "orf,symbol,id,aspect,term name,term",
)
_TAG = re.compile(
    r"\n(\[\w+(?=\])|id|name|is_a|alt_id|replaced_by|is_obsolete|relationship: part_of)[]: ] *(.*)"
)


class Choice(NamedTuple):
    organism: str | int | None
    aspects: str
    without_evidence: Collection[str]


def fixed_layout(table: Table) -> Row | None:
    """A header for the table, if it has one of the layouts."""
    above = TOP
    for row in table.sample[:MAX_TITLE_ROWS]:
        for titles in (layout.split(",") for layout in LAYOUTS):
            term, aspect = (row.cell(titles.index(title)) for title in ("term", "aspect"))
            if aspect in list(ASPECTS) and re.fullmatch(r"[A-Za-z]+:\d+", term):
                return above._replace(cells=titles)
        above = above if row.cell(3) in list(ASPECTS) else row
    return None


def clean_portal(grid: Grid) -> None:
    """The Complex Portal lists amounts, small molecules and RNA, and inner complexes expanded."""
    columns = [
        grid.columns[c] for c in grid.titled("expandedparticipantlist", "identifiersandst.*")
    ]
    for row, cells in enumerate(zip(*columns, strict=True)):
        cell = re.sub(r"\(\d*\)", "", next((c for c in cells if not is_missing(c)), ""))
        for column in columns:
            column[row] = "|".join(re.findall(r"(?<![\w:-])(?!CHEBI:|URS|CPX-|EBI-)\w+", cell))


def apply_rules(
    grid: Grid, member: int, choice: Choice, notes: list[str], *, fixed: bool
) -> str | None:
    """Keep the rows that count. If they are an organism's GO annotations, say whose."""
    if fixed:
        ids = grid.columns[min(grid.columns)]
        grid.columns[member] = [a or b for a, b in zip(grid.columns[member], ids, strict=True)]
        if skipped := grid.keep(ids):
            notes.append(f"Skipped {counted(skipped, 'row')} with no id.")
    for column in grid.titled("qualifiers?|negation|relation|"):
        negations = {cell for cell in set(grid.columns[column]) if re.search(r"\bNOT(\b|_)", cell)}
        if negations and column != member and term_columns(grid):
            dropped = grid.keep([cell not in negations for cell in grid.columns[column]])
            notes.append(f"Left out {counted(dropped, 'annotation')} qualified with NOT.")
    keep_aspects(grid, choice)
    organism = _keep_organism(grid, member, choice.organism, notes) or "one organism" * fixed
    if not grid.columns[member]:
        raise EmptyFileError(f"{grid.name} has no sets of proteins.")
    return organism if fixed or (term_columns(grid) and not holds_lists(grid, member)) else None


def keep_aspects(grid: Grid, choice: Choice) -> None:
    if set(choice.aspects) == set(ASPECTS) and not choice.without_evidence:
        return
    aspects, codes = grid.titled("(go)?(aspect|domain)|category"), grid.titled(".*evidence(code)?")
    if not (aspects and codes):
        raise InputError(f"{grid.name} lacks aspects or evidence codes; use a GAF file.")
    # "P", "Process" and "biological_process" are one aspect.
    initials = {
        a: re.split("[ _]", a)[-1][:1].upper() or "?" for a in set(grid.columns[aspects[0]])
    }
    rows = zip(grid.columns[aspects[0]], grid.columns[codes[-1]], strict=True)
    grid.keep([initials[a] in choice.aspects and c not in choice.without_evidence for a, c in rows])


def _keep_organism(grid: Grid, member: int, wanted: str | int | None, notes: list[str]) -> str:
    """The one that is wanted, or else the network's, or else the commonest."""
    cells = next(map(grid.columns.__getitem__, grid.titled(TAXON)), [])
    keys = {cell: organism_key(re.sub(r"(?i)^\w*taxon:|\|.*", "", cell)) for cell in set(cells)}
    kept = set(keys.values())
    if len(kept) > 1 or (kept and wanted is not None):
        labels, lists = list(map(keys.__getitem__, cells)), grid.lists(member)
        named = {
            (k, n)
            for k, cell in set(zip(labels, grid.columns[member], strict=True))
            for n in lists[cell]
        }
        if wanted is None and (votes := Counter(k for k, n in named if k and n in grid.directory)):
            wanted = max(sorted(votes), key=votes.__getitem__)
        if chosen := choose_organism(Counter(labels), wanted, grid.name):
            kept = {chosen}
            if dropped := grid.keep([label in (chosen, "") for label in labels]):
                notes.append(
                    f"Kept the {len(labels) - dropped:,} records of the organism {chosen}, "
                    f"and left out {dropped:,} of others."
                )
    return max(kept, default="")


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
