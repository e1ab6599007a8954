"""Clusters as text: plain lines, GMT, and tables that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cyplugin.core.result import Result
from cyplugin.core.statistics import cluster_row, filled_statistics
from cyplugin.formats.spreadsheets import guard


def plain_lines(result: Result) -> str:
    """One cluster a line, as ClusterONE and MCL write them."""
    return "".join(_line(cluster.labels) for cluster in result.clusters)


def gmt(result: Result) -> str:
    return "".join(_line([c.name, c.title or c.kind, *c.labels]) for c in result.clusters)


def cluster_table(result: Result) -> str:
    rows = [cluster_row(cluster) for cluster in result.clusters]
    return table([each.key for each in filled_statistics(rows)], rows)


def term_table(result: Result) -> str:
    """A line for each enriched term of each cluster."""
    header = ("cluster", "kind", "cluster_size", "id", "name", "hits", "size", "p_value", "fdr")
    rows = (
        {"cluster": cluster.name, "kind": cluster.kind, "cluster_size": len(cluster), **vars(term)}
        for cluster in result.clusters
        for term in cluster.terms
    )
    return table(header, rows)


def table(header: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerow(header)
    writer.writerows([_cell(row[key]) for key in header] for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = "; ".join(re.sub(r"([\\;])", r"\\\1", name) for name in value)
    if isinstance(value, str):
        return guard(value.replace("\r", " "))
    return f"{value:.6g}" if isinstance(value, float) else value


def _line(cells: Sequence[str]) -> str:
    line = "\t".join(cells)
    if line.count("\t") >= len(cells) or "\n" in line or "\r" in line:
        line = "\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in cells)
    return line + "\n"
