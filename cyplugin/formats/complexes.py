"""Reads tables of complexes that have a header: CORUM, Complex Portal, CYC2008 and the like."""

import re
from collections.abc import Iterator

from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.formats.identifiers import Synonyms
from cyplugin.formats.numbers import is_missing
from cyplugin.formats.organisms import keep_one_organism
from cyplugin.formats.spreadsheets import unguard
from cyplugin.formats.tables import SPACES, Row, Table, column_key

_SET = "(complex|cluster|module|group|set|geneset|pathway|term|go)"
_ID = f"{_SET}(id|ac|accession|number|no)?"
_NAMES = (f"{_SET}name", "recommendedname", "name", "description")
_NAME = "|".join(_NAMES)
_MEMBERS = "members|subunits|proteins|genes|nodes|components|nodeids"
_MEMBER = "orf|member|subunit|node|(protein|gene|uniprot)(id|name|symbol)?|symbol"
_PORTAL_MEMBERS = "identifiersandstoichiometryofmoleculesincomplex"
_ESCAPED_MEMBER = re.compile(r"(?:\\.|[^;\\])++", re.DOTALL)

Records = Iterator[tuple[Row, list[str]]]


def read_complexes(table: Table, organism: str | int | None) -> ProteinSets | None:
    """None if the table has no header that is known."""
    synonyms, notes = Synonyms(), list(table.notes)
    name_titles: tuple[str, ...] = _NAMES
    if header := table.header_with("cluster", "kind", "name", "members"):
        records = _own_export(table, header)
    elif header := table.header_with("complexname", "subunits(uniprotids?|genename)"):
        records = _corum(table, header, synonyms)
    elif header := table.header_with("complexac", _PORTAL_MEMBERS):
        records = _complex_portal(table, header)
    elif header := table.header_with(f"{_ID}|{_NAME}|id", _MEMBERS):
        records = _set_a_row(table, header)
    elif header := table.header_with(f"{_ID}|{_SET}name", _MEMBER):
        records, name_titles = _member_a_row(table, header, synonyms), _NAMES[:1]
    else:
        _refuse_unknown_header(table)
        return None
    name_column = header.find(*name_titles)
    id_column = header.find(f"(?!go){_ID}", "id", *name_titles, _ID)
    taxon_column = header.find("organism|species|taxonomyidentifier")
    sets, taxa = [], []
    for row, members in records:
        key = unguard(row.cell(id_column)) or str(row.line)
        name = unguard(row.cell(name_column)) or key
        sets.append(ProteinSet(key, name, tuple(members)))
        taxa.append(row.cell(taxon_column))
    sets = keep_one_organism(sets, taxa, organism, table.name, notes)
    return ProteinSets(sets, synonyms.to_dict(), table.name, notes)


def _refuse_unknown_header(table: Table) -> None:
    """Read as a plain list, such a table would give sets made of its titles and remarks."""
    row = table.below(table.after_titles())[0]
    titles = f"(?!set$){_ID}|{_NAME}|{_MEMBERS}|{_MEMBER}|organism|species"
    if sum(bool(re.fullmatch(titles, column_key(cell))) for cell in row.cells) > 1:
        raise table.error(row.line, "this header needs a column of complexes and one of members")


def _own_export(table: Table, header: Row) -> Records:
    column = header.find("members")
    for row in table.rows(header):
        names = _ESCAPED_MEMBER.findall(unguard(row.cell(column)))
        yield row, [re.sub(r"\\([;\\])", r"\1", name.strip()) for name in names]


def _corum(table: Table, header: Row, synonyms: Synonyms) -> Records:
    columns = [header.find(f"subunits{key}") for key in ("genename", "uniprotids?", "entrezids?")]
    lists = [
        (row, [[part.strip() for part in row.cell(column).split(";")] for column in columns])
        for row in table.rows(header)
    ]
    # The three lists do not always line up; the rows where they do name the proteins in the rest.
    symbols: dict[str, str] = {}
    for _, (genes, accessions, _) in lists:
        if len(genes) == len(accessions):
            pairs = zip(accessions, genes, strict=True)
            symbols.update(pair for pair in pairs if not any(map(is_missing, pair)))
    for row, (genes, accessions, entrez) in lists:
        if all(map(is_missing, accessions)):
            yield row, [gene for gene in genes if not is_missing(gene)]
            continue
        members = [symbols.get(accession, accession) for accession in accessions]
        for others in (accessions, entrez):
            if len(others) == len(members):
                for member, other in zip(members, others, strict=True):
                    synonyms.add(member, [other])
        yield row, [member for member in members if not is_missing(member)]


def _complex_portal(table: Table, header: Row) -> Records:
    """The expanded list has the subunits of the complexes within a complex."""
    columns = header.find("expandedparticipantlist"), header.find(_PORTAL_MEMBERS)
    for row in table.rows(header):
        cell = next((row.cell(c) for c in columns if not is_missing(row.cell(c))), "")
        names = re.findall(r"[^|,\[\]\s]+", re.sub(r"\(\d*\)", "", cell))
        proteins = [
            name for name in names if not name.startswith(("CHEBI:", "URS", "CPX-", "EBI-"))
        ]
        yield (
            row,
            [name.partition("-")[0] for name in proteins],
        )  # Isoforms and chains have a suffix.


def _set_a_row(table: Table, header: Row) -> Records:
    column = header.find(_MEMBERS) or 0
    last = column == len(header.cells) - 1
    for row in table.rows(header):
        cells = row.cells[column : None if last else column + 1]
        gap = "[;,|]" if any(mark in cell for cell in cells for mark in ";,|") else SPACES
        if len(cells) == 1 or table.delimiter == SPACES:
            cells = [name for cell in cells for name in re.split(gap, cell)]
        yield row, [cell.strip() for cell in cells]


def _member_a_row(table: Table, header: Row, synonyms: Synonyms) -> Records:
    group, member = header.find(f"(?!go){_ID}", f"{_SET}name", _ID), header.find(_MEMBER)
    other_name = header.find("name")
    sets: dict[str, tuple[Row, list[str]]] = {}
    for row in table.rows(header):
        if not row.cell(group) or not row.cell(member):
            raise table.error(row.line, "each row needs a protein and the set that it is in")
        sets.setdefault(row.cell(group), (row, []))[1].append(row.cell(member))
        synonyms.add(row.cell(member), [row.cell(other_name)])
    yield from sets.values()
