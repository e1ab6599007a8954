"""Reads Gene Ontology annotations: GAF, SGD's slim mapping, and the OBO file that orders terms."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from cyplugin.core.errors import InputError
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.formats.files import open_source
from cyplugin.formats.identifiers import Synonyms
from cyplugin.formats.organisms import keep_one_organism
from cyplugin.formats.tables import MAX_TITLE_ROWS, TOP, Row, Table

# An annotation to a root says that nothing is known.
ROOTS = frozenset({"GO:0003674", "GO:0005575", "GO:0008150"})
_TERM = re.compile(r"[A-Za-z]+:\d+")
_ASPECTS = ("C", "F", "P")

Members = defaultdict[str, dict[str, None]]  # term -> its proteins, in order


@dataclass
class Ontology:
    names: dict[str, str] = field(default_factory=dict)
    parents: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    replacements: dict[str, str] = field(default_factory=dict)

    def lineage(self, term: str) -> list[str]:
        """The term, and all that it is a kind or a part of."""
        found = [self.replacements.get(term, term)]
        seen = set(found)
        for current in found:
            fresh = [p for p in self.parents.get(current, ()) if p not in seen]
            seen.update(fresh)
            found += fresh
        return [found[0], *(other for other in found[1:] if other in self.names)]


def read_ontology(path: str | Path) -> Ontology:
    source, ontology = open_source(path), Ontology()
    term, in_term = "", False
    for line in source.text().split("\n"):
        tag, _, value = (part.strip() for part in line.partition(":"))
        if tag.startswith("["):
            term, in_term = "", tag == "[Term]"
        if not in_term or not value:
            continue
        words = value.split(maxsplit=2)
        if tag == "id":
            term = words[0]
            ontology.names[term] = term
        elif tag == "name" and term:
            ontology.names[term] = re.sub(r"\\(.)", r"\1", value)
        elif tag == "is_a":
            ontology.parents[term].append(words[0])
        elif tag == "relationship" and words[0] == "part_of":
            ontology.parents[term] += words[1:2]
        elif tag == "alt_id":
            ontology.replacements[words[0]] = term
        elif tag == "replaced_by":
            ontology.replacements[term] = words[0]
    if not ontology.names:
        raise InputError(f"{source.name} is not an OBO file: it has no [Term].")
    return ontology


def _above(table: Table, term_column: int, aspect_column: int) -> Row | None:
    """The row above the first annotation, in a format that has no header of its own."""
    above = TOP
    for row in table.sample[:MAX_TITLE_ROWS]:
        term = row.cell(term_column)
        if row.cell(aspect_column) in _ASPECTS and (
            _TERM.fullmatch(term) or row.cell(4) == "other"
        ):
            return above
        above = row
    return None


def read_annotations(
    table: Table, ontology: str | Path | None, organism: str | int | None
) -> ProteinSets | None:
    """A set for each term, or None if the table is neither GAF nor a slim mapping."""
    members: Members = defaultdict(dict)
    names: dict[str, str] = {}
    synonyms, notes = Synonyms(), list(table.notes)
    if header := _above(table, 4, 8):
        _read_gaf(table, header, organism, members, synonyms, notes)
    elif header := _above(table, 5, 3):
        _read_slim(table, header, members, synonyms, names)
    else:
        return None
    if ontology is not None:
        terms = read_ontology(ontology)
        members, names = _propagate(members, terms), names | terms.names
        notes.append("Gave each protein the terms above its own, through is_a and part_of.")
        if unknown := len(members.keys() - terms.names.keys() - ROOTS):
            notes.append(f"{unknown:,} of {len(members):,} terms are not in {Path(ontology).name}.")
    elif not names:
        notes.append("With no ontology, terms have no names and only their direct annotations.")
    sets = [
        ProteinSet(term, names.get(term, term), tuple(members[term]))
        for term in sorted(members.keys() - ROOTS)
    ]
    return ProteinSets(sets, synonyms.to_dict(), table.name, notes)


def _read_gaf(
    table: Table,
    header: Row,
    organism: str | int | None,
    members: Members,
    synonyms: Synonyms,
    notes: list[str],
) -> None:
    annotations, taxa, negated = [], [], 0
    for lines, cells in table.blocks(header, [1, 2, 3, 4, 10, 12]):
        for line, key, symbol, qualifier, term, others, taxon in zip(lines, *cells, strict=True):
            if not key or not _TERM.fullmatch(term):
                raise table.error(line, "a GAF row needs an id in column 2 and a term in column 5")
            if "NOT" in qualifier.upper().split("|"):
                negated += 1
            else:
                annotations.append((term, (symbol or key, key, others)))
                taxa.append(taxon.partition("|")[0].removeprefix("taxon:"))
    kept = keep_one_organism(annotations, taxa, organism, table.name, notes)
    for term, (name, _, _) in kept:
        members[term][name] = None
    for name, key, others in dict.fromkeys(protein for _, protein in kept):
        synonyms.add(name, [key, *others.split("|")])
    if negated:
        notes.append(f"Left out {negated:,} annotations qualified with NOT.")


def _read_slim(
    table: Table, header: Row, members: Members, synonyms: Synonyms, names: dict[str, str]
) -> None:
    for row in table.rows(header):
        if not row.cells[0] or row.cell(3) not in _ASPECTS:
            raise table.error(
                row.line, "a slim mapping row needs an ORF, and C, F or P in column 4"
            )
        if _TERM.fullmatch(term := row.cell(5)):  # "other" and "not yet annotated" have no id.
            members[term][row.cells[0]] = None
            names[term] = row.cells[4] or term
            synonyms.add(row.cells[0], row.cells[1:3])


def _propagate(direct: Members, ontology: Ontology) -> Members:
    members: Members = defaultdict(dict)
    for term, proteins in direct.items():
        for ancestor in ontology.lineage(term):
            members[ancestor].update(proteins)
    return members
