"""Clusters as text: plain lines, GMT, and tables that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cyplugin.core.orthologs import Orthologs
from cyplugin.core.result import Result
from cyplugin.core.statistics import cluster_row, filled_statistics
from cyplugin.formats.spreadsheets import guard


class Sheet(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Mapping[str, Any]]


def plain_lines(result: Result) -> str:
    """One cluster a line, as ClusterONE and MCL write them."""
    return "".join(_line(cluster.labels) for cluster in result.clusters)


def gmt(result: Result) -> str:
    caveats = "".join(f" [{caveat}]" for caveat in result.caveats)
    return "".join(
        _line([c.name, (c.title or c.kind) + caveats, *c.labels]) for c in result.clusters
    )


def cluster_sheet(result: Result) -> Sheet:
    rows = [cluster_row(cluster) for cluster in result.clusters]
    return with_caveats(Sheet([each.key for each in filled_statistics(rows)], rows), result)


def member_sheet(result: Result) -> Sheet:
    """A row for each member of each cluster."""
    counts = Counter(member for cluster in result.clusters for member in cluster.members)
    rows = [
        {
            "cluster": cluster.name,
            "name": cluster.title,
            "protein": cluster.labels[place],
            "node": member,
            "strength": cluster.strengths[place],
            "support": cluster.member_support[place] if cluster.member_support else None,
            "shared": counts[member] > 1,
        }
        for cluster in result.clusters
        for place, member in enumerate(cluster.members)
    ]
    supported = any(cluster.member_support for cluster in result.clusters)
    header = ["cluster", "name", "protein", "strength", *["support"] * supported, "shared"]
    return with_caveats(Sheet(header, rows), result)


def term_sheet(result: Result) -> Sheet:
    """A row for each enriched term of each cluster."""
    header = ("cluster", "kind", "cluster_size", "id", "name", "hits", "size", "p_value", "fdr")
    rows = [
        {"cluster": cluster.name, "kind": cluster.kind, "cluster_size": len(cluster), **vars(term)}
        for cluster in result.clusters
        for term in cluster.terms
    ]
    return with_caveats(Sheet(header, rows), result)


def with_caveats(sheet: Sheet, result: Result) -> Sheet:
    """In a column, since a comment line would trip up spreadsheets and scripts."""
    if not result.caveats:
        return sheet
    caveat = {"caveat": " ".join(result.caveats)}
    return Sheet([*sheet.header, *caveat], [{**row, **caveat} for row in sheet.rows])


def term_table(result: Result) -> str:
    return table(*term_sheet(result))


def table_file(sheet: Sheet, extension: str) -> bytes:
    """Excel takes a `.csv` for UTF-8 only if it starts with a byte order mark."""
    if extension == "tsv":
        return table(*sheet).encode()
    text = table(*sheet, dialect="excel")
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def table(
    header: Sequence[str], rows: Iterable[Mapping[str, Any]], dialect: str = "excel-tab"
) -> str:
    text = io.StringIO()
    writer = csv.writer(text, dialect, lineterminator="\n")
    writer.writerow(map(guard, header))
    writer.writerows([_cell(row[key]) for key in header] for row in rows)
    return text.getvalue()


def joined(names: Iterable[str]) -> str:
    return "; ".join(name.replace("\\", "\\\\").replace(";", "\\;") for name in names)


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = joined(value)
    if isinstance(value, str):
        return guard(value.replace("\r", " "))
    return f"{value:.6g}" if isinstance(value, float) else value


def _line(cells: Sequence[str]) -> str:
    line = "\t".join(cells)
    if line.count("\t") >= len(cells) or "\n" in line or "\r" in line:
        line = "\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in cells)
    return line + "\n"


def ortholog_table(orthologs: Orthologs) -> str:
    """The table that `read_orthologs` reads."""
    rows = (
        {"group": number, "species": species or "", "id": name}
        for number, group in enumerate(orthologs.groups, 1)
        for species, name in group
    )
    return table(("group", "species", "id"), rows)
