"""Reads the interaction databases' own tables: BioGRID's TAB formats, and PSI-MITAB."""

import re
from dataclasses import replace
from functools import cache

from cyplugin.columns.ends import Pair
from cyplugin.core.cells import Cells, is_number
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions, LazyColumns
from cyplugin.core.reading import AUTO_WEIGHT, Reading
from cyplugin.formats.edge_lists import chosen_ends
from cyplugin.formats.edges import EdgeRows
from cyplugin.formats.organisms import keep_organism
from cyplugin.formats.tables import MAX_TITLE_ROWS, TOP, Table

_BIOGRID_COLUMNS = {
    "BioGRID id": "(?:biogridid)?interactor{}",
    "Official Symbol": "officialsymbol(?:interactor|for)?{}",
    "Systematic Name": "systematicnameinteractor{}",
    "Entrez Gene": "entrezgeneinteractor{}",
    "SWISS-PROT": "swissprotaccessionsinteractor{}",
    "RefSeq": "refseqaccessionsinteractor{}",
    "organism": "organism(?:id)?interactor{0}|organism{0}id",
}
# BioGRID's experimental systems and the names and numbers of PSI-MI's interaction types.
_GENETIC = re.compile(
    r"genetic|synthetic|suppress|phenotypic|epistasis|dosage|haploinsuff|"
    r"MI:(?:0208|079[4-9]|080[0-2]|093[0-5]|236[89]|23[7-9]\d|240[0-2])",
    re.IGNORECASE,
)
_NOT_BINDING = re.compile(
    r"-RNA\b|co-?locali[sz]ation|functional (?:association|interaction)|predicted|"
    r"MI:(?:0403|1110|2286)",
    re.IGNORECASE,
)

MITAB_WIDTH = 15
_METHOD, _TYPE, _CONFIDENCE, _NEGATIVE = 6, 11, 14, 35
_IDS, _OTHER_IDS, _ALIASES, _TAXA, _MOLECULES = (0, 1), (2, 3), (4, 5), (9, 10), (20, 21)
_MITAB_TITLES = (
    "id A,id B,other ids A,other ids B,aliases A,aliases B,method,author,publication,taxon A,"
    "taxon B,type,database,interaction id,confidence"
)
_FIELD = re.compile(r'(?:^|\|)(?:([^:|]++):)?("[^"]*+"|[^(|]++)(?:\(([^|]*)\))?')
_NOT_PROTEIN = re.compile(r"small molecule|nucleic acid|[dr]na\b|\(gene\)|complex|molecule set")
_NOT_PROTEIN_DATABASES = ("chebi", "chembl", "rnacentral", "pubchem", "complex portal")
_GENE_NAME = "gene name"
_ALIAS_DATABASES = ("uniprotkb", "uniprot/swiss-prot", "entrez gene/locuslink", "refseq", "ensembl")
_MITAB_WEIGHTS = ("intact-miscore", "miscore", "mentha-score", "mint-score", "score", "confidence")


def read_database(table: Table, reading: Reading) -> Interactions | None:
    symbols = [_BIOGRID_COLUMNS["Official Symbol"].format(side) for side in "ab"]
    if header := table.header_with("experimentalsystem(?:type)?", *symbols):
        return _read_biogrid(EdgeRows(table, header), reading)
    above = TOP  # MITAB's titles vary, or are absent.
    for row in table.sample[:MAX_TITLE_ROWS]:
        terms = "mi:" in (row.cell(_METHOD) + row.cell(_TYPE)).lower()
        if len(row.cells) >= MITAB_WIDTH and terms and re.match(r"taxid:|-?\d*$", row.cells[9]):
            return _read_mitab(EdgeRows(table, above), reading)
        above = row
    return None


def _keep_binding(rows: EdgeRows, types: list[int], reading: Reading) -> None:
    rows.leave_out(rows.matching(types[0], "".__eq__), "cut short")
    for column in types:
        if not reading.genetic:
            rows.leave_out(rows.matching(column, _GENETIC.search), "genetic")
        rows.leave_out(rows.matching(column, _NOT_BINDING.search), "that show no protein binding")


def _read_biogrid(rows: EdgeRows, reading: Reading) -> Interactions:
    sides: dict[str, Pair] = {}
    for title, pattern in _BIOGRID_COLUMNS.items():
        a, b = (rows.header.find(pattern.format(side)) for side in "ab")
        if a is not None and b is not None:
            sides[title] = a, b
    ends = chosen_ends(rows, reading) if reading.columns else next(iter(sides.values()))
    found = map(rows.header.find, ("experimentalsystemtype", "experimentalsystem"))
    types = [column for column in found if column is not None]
    rows.load([*types, *ends, *(column for pair in sides.values() for column in pair)])
    _keep_binding(rows, types, reading)
    keep_organism(rows, sides.pop("organism", None), reading.organism)
    if reading.columns:
        sides["Official"] = sides.pop("Official Symbol")  # The chosen columns are the names.
    for title, pair in sides.items():
        a, b = (rows.derive(column, lambda cell: cell.partition("|")[0]) for column in pair)
        sides[title] = a, b
    # BioGRID's scores are on a different scale in each study.
    return replace(rows.interactions(ends, sides, "as BioGRID"), weight_columns=())


def _read_mitab(rows: EdgeRows, reading: Reading) -> Interactions:
    if reading.columns is not None:
        raise InputError(f"{rows.table.name} is PSI-MITAB, whose columns cannot be chosen.")
    if not rows.header.cells:
        rows.titles[:MITAB_WIDTH] = _MITAB_TITLES.split(",")
    rows.load([_TYPE, _CONFIDENCE, _NEGATIVE, *_IDS, *_OTHER_IDS, *_ALIASES, *_TAXA, *_MOLECULES])
    rows.leave_out(rows.matching(_NEGATIVE, lambda cell: cell.lower() == "true"), "negative")
    _keep_binding(rows, [_TYPE], reading)
    for ids, molecule in zip(_IDS, _MOLECULES, strict=True):
        other = rows.matching(ids, lambda cell: cell.lower().startswith(_NOT_PROTEIN_DATABASES))
        other |= rows.matching(molecule, _NOT_PROTEIN.search)
        rows.leave_out(other, "not between two proteins")
    a, b = (rows.derive(column, _taxon) for column in _TAXA)
    keep_organism(rows, (a, b), reading.organism)
    a, b = (rows.derive(column, _protein) for column in _IDS)
    described = {str(pair): pair for pair in (_IDS, _ALIASES, _OTHER_IDS)}
    raw = rows.interactions((a, b), described, "as PSI-MITAB", rows.titles[:2])
    known = [_identifiers(*cells) for cells in zip(*raw.node_columns.values(), strict=True)]
    titles = dict.fromkeys(title for identifiers in known for title in identifiers)
    raw.node_columns = {title: [each.get(title) for each in known] for title in titles}

    scores, own, column = cache(_scores), raw.edge_columns, rows.titles[_CONFIDENCE]
    names = sorted({name for cell in rows.values(_CONFIDENCE) for name in scores(cell)})

    def fetch(title: str) -> Cells:
        name = "confidence" if title == column and "confidence" in names else title
        return [scores(cell).get(name) for cell in own[column]] if name in names else own[title]

    raw.edge_columns = LazyColumns([*own, *names], fetch)
    raw.weight_columns = [name for name in _MITAB_WEIGHTS if name in names]
    if names and not raw.weight_columns and reading.weight == AUTO_WEIGHT:
        raw.offer_weights(names)
    return raw


def _fields(cell: str | None) -> list[tuple[str, str, str]]:
    """The parts of `database:value(remark)|...`."""
    found = _FIELD.findall(cell or "")
    return [(name.lower(), value.strip('"'), remark) for name, value, remark in found]


def _scores(cell: str) -> dict[str, str]:
    return {name or "confidence": value for name, value, _ in _fields(cell) if is_number(value)}


def _protein(ids: str) -> str:
    """The first id. An isoform or a chain stands for its protein."""
    database, value, _ = next(iter(_fields(ids)), ("", "", ""))
    return re.sub(r"-(?:\d+|PRO_\d+)$", "", value) if database == "uniprotkb" else value


def _taxon(taxa: str) -> str:
    """A host organism, or -1 for "in vitro", may come before the protein's own."""
    return "".join(re.findall(r"(?:^|taxid:)(\d+)", taxa)[-1:])


def _identifiers(*cells: str | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for database, value, remark in (field for cell in cells for field in _fields(cell)):
        if remark in (_GENE_NAME, "locus name", "orf name"):
            found.setdefault(remark, value)
        elif database == "entrez gene/locuslink" and not value.isdigit():
            if not remark:  # BioGRID lists the symbol, and then the systematic name, among the ids.
                found.setdefault("locus name" if _GENE_NAME in found else _GENE_NAME, value)
        elif database in _ALIAS_DATABASES and not remark:
            found.setdefault(database, _protein(f"{database}:{value}"))
    return found
