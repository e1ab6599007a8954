"""Reads the interaction databases' own tables: BioGRID TAB2 and TAB3, and PSI-MITAB."""

import re
from collections import Counter
from itertools import compress
from typing import NamedTuple

from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable
from cyplugin.core.reading import AUTO_WEIGHT, NO_WEIGHT
from cyplugin.formats.edge_lists import column_number
from cyplugin.formats.edges import ORGANISM, EdgeCollector, EdgeOptions
from cyplugin.formats.tables import MAX_TITLE_ROWS, TOP, Row, Table

_BIOGRID_COLUMNS = {
    "BioGRID id": "biogridid",
    "Official Symbol": "officialsymbol",
    "Systematic Name": "systematicname",
    "Entrez Gene": "entrezgene",
    "SWISS-PROT": "swissprotaccessions",
    "RefSeq": "refseqaccessions",
    ORGANISM: "organism(id)?",
}

MITAB_WIDTH = 15
_METHOD, _TYPE, _CONFIDENCE, _NEGATIVE = 6, 11, 14, 35
_SIDES = ([0, 2, 4, 9, 20], [1, 3, 5, 10, 21])  # id, other ids, aliases, taxon, kind of molecule
_FIELD = re.compile(r'(?:^|\|)([^:|]++):("[^"]*+"|[^(|]*+)(?:\(([^|]*)\))?')
_TAXON = re.compile(r"taxid:|-?\d*$")
_GENETIC = re.compile(r"genetic|synthetic|suppress|phenotypic|epistasis|MI:0208", re.IGNORECASE)
_NOT_PROTEIN = re.compile(r"small molecule|nucleic acid|[dr]na\b|\(gene\)|complex|molecule set")
_NOT_PROTEIN_DATABASES = ("chebi", "chembl", "rnacentral", "pubchem", "complex portal")
_GENE_NAME = "gene name"
_ALIAS_DATABASES = ("uniprotkb", "uniprot/swiss-prot", "entrez gene/locuslink", "refseq", "ensembl")


def biogrid_header(table: Table) -> Row | None:
    return table.header_with(
        "experimentalsystemtype", "officialsymbolinteractora", "officialsymbolinteractorb"
    )


def read_biogrid(table: Table, header: Row, options: EdgeOptions) -> EdgeTable:
    sides = {
        title: [header.find(f"{key}interactor{side}") for side in "ab"]
        for title, key in _BIOGRID_COLUMNS.items()
    }
    sides = {title: pair for title, pair in sides.items() if None not in pair}
    id_column = next(iter(sides))
    label_column: str | None = "Official Symbol"
    if options.columns is None:
        ends = sides.pop(id_column)
    else:
        ends, label_column = [column_number(table, header, c) for c in options.columns], None
    weight = None  # BioGRID's scores are on a different scale in each study.
    if options.weight not in (AUTO_WEIGHT, NO_WEIGHT, None):
        weight = column_number(table, header, options.weight or 0)
    edges = EdgeCollector(table, None if weight is None else header.cell(weight))
    others = [column for pair in sides.values() for column in pair]
    dropped: Counter[str] = Counter()
    columns = [header.find("experimentalsystemtype"), *ends, weight, *others]
    for lines, (kinds, *cells) in table.blocks(header, columns):
        if "" in kinds:
            raise table.error(lines[kinds.index("")], "this BioGRID row is cut short")
        rows = zip(kinds, cells[0], cells[1], strict=True)
        reasons = [_biogrid_reason(*row, options.genetic) for row in rows]
        dropped.update(reasons)
        kept = [not reason for reason in reasons]
        cells = [list(compress(column, kept)) for column in cells]
        edges.add(list(compress(lines, kept)), *cells[:3])
        for position, title in enumerate(sides):
            for side in (0, 1):
                values = [value.partition("|")[0] for value in cells[3 + 2 * position + side]]
                edges.describe(title, cells[side], values)
    edges.notes += _describe("BioGRID", dropped, options)
    return edges.finish(options, label_column=label_column, id_column=id_column)


def _biogrid_reason(kind: str, source: str, target: str, genetic: bool) -> str:
    if kind.lower() != "physical" and not genetic:
        return "genetic"
    return "without an identifier" if "-" in (source, target) else ""


def _describe(source: str, dropped: Counter[str], options: EdgeOptions) -> list[str]:
    kinds = "physical and genetic" if options.genetic else "physical"
    left_out = ", ".join(f"{rows:,} {reason}" for reason, rows in sorted(dropped.items()) if reason)
    note = f"Read {dropped['']:,} {kinds} interactions as {source}"
    return [f"{note}, and left out {left_out}." if left_out else f"{note}."]


def mitab_header(table: Table) -> Row | None:
    """The row above the first interaction, if this is MITAB, whose titles vary or are absent."""
    above = TOP
    for row in table.sample[:MAX_TITLE_ROWS]:
        ids = ":" in row.cells[0] or ":" in row.cell(1)
        terms = "mi:" in (row.cell(_METHOD) + row.cell(_TYPE)).lower()
        if len(row.cells) >= MITAB_WIDTH and ids and terms and _TAXON.match(row.cells[9]):
            return above
        above = row
    return None


class _Interactor(NamedTuple):
    id: str  # empty for what is not a protein
    attributes: dict[str, str]


def read_mitab(table: Table, header: Row, options: EdgeOptions) -> EdgeTable:
    if options.columns is not None:
        raise InputError(f"{table.name} is PSI-MITAB, whose columns cannot be chosen.")
    score = {AUTO_WEIGHT: "intact-miscore", NO_WEIGHT: None}.get(
        str(options.weight), options.weight
    )
    edges = EdgeCollector(table, None if score is None else str(score))
    known: dict[tuple[str, ...], _Interactor] = {}
    dropped: Counter[str] = Counter()
    scores: set[str] = set()
    columns = [_TYPE, _CONFIDENCE, _NEGATIVE, *_SIDES[0], *_SIDES[1]]
    for lines, cells in table.blocks(header, columns):
        kept = []
        for line, (kind, confidence, negative, *rest) in zip(
            lines, zip(*cells, strict=True), strict=True
        ):
            if not kind:
                raise table.error(line, f"a MITAB row needs {MITAB_WIDTH} columns")
            keys = tuple(rest[:5]), tuple(rest[5:])
            known.update((key, _interactor(*key)) for key in keys if key not in known)
            source, target = (known[key].id for key in keys)
            reason = _mitab_reason(kind, negative, bool(source and target), options.genetic)
            dropped[reason] += 1
            if not reason:
                values = {name: value for name, value, _ in _fields(confidence)}
                scores.update(values)
                kept.append((line, source, target, values.get(str(score), "")))
        if kept:
            edges.add(*map(list, zip(*kept, strict=True)))
    if score is not None and score not in scores and options.weight != AUTO_WEIGHT:
        choices = ", ".join(sorted(scores)[:20]) or "none"
        raise InputError(f"{table.name} has no score {score!r}; its scores are: {choices}.")
    for interactor in known.values():
        for column, value in interactor.attributes.items():
            edges.describe(column, [interactor.id], [value])
    edges.notes += _describe("PSI-MITAB", dropped, options)
    return edges.finish(options, label_column=_GENE_NAME)


def _mitab_reason(kind: str, negative: str, proteins: bool, genetic: bool) -> str:
    if negative.lower() == "true":
        return "negative"
    if _GENETIC.search(kind) and not genetic:
        return "genetic"
    return "" if proteins else "not between two proteins"


def _fields(cell: str) -> list[tuple[str, str, str]]:
    """The parts of `database:value(remark)|...`."""
    return [
        (name.lower(), value.strip('"'), remark) for name, value, remark in _FIELD.findall(cell)
    ]


def _interactor(ids: str, other_ids: str, aliases: str, taxa: str, kind: str) -> _Interactor:
    own = _fields(ids)
    if not own or own[0][0] in _NOT_PROTEIN_DATABASES or _NOT_PROTEIN.search(kind):
        return _Interactor("", {})
    attributes: dict[str, str] = {}
    for database, value, remark in [*own, *_fields(aliases), *_fields(other_ids)]:
        if remark in (_GENE_NAME, "locus name", "orf name"):
            attributes.setdefault(remark, value)
        elif database == "entrez gene/locuslink" and not value.isdigit():
            if not remark:  # BioGRID lists the symbol, and then the systematic name, among the ids.
                attributes.setdefault(
                    "locus name" if _GENE_NAME in attributes else _GENE_NAME, value
                )
        elif database in _ALIAS_DATABASES and not remark:
            attributes.setdefault(database, value)
    # A host organism, or -1 for "in vitro", may come before the protein's own.
    if numbers := re.findall(r"(?:^|taxid:)(\d+)", taxa):
        attributes[ORGANISM] = numbers[-1]
    return _Interactor(own[0][1], attributes)
