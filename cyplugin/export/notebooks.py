"""A result in a notebook: data frames, a table that shows itself, and matplotlib figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cyplugin.core.result import Cluster, Result
from cyplugin.core.statistics import STATISTICS
from cyplugin.core.summary import InputSummary
from cyplugin.export.options import MapOptions
from cyplugin.export.tables import Sheet, cluster_sheet, member_sheet

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from cyplugin.core.differences import Difference
    from cyplugin.core.network import Network
    from cyplugin.figures.fill import ColorBy

SHOWN_ROWS = 15


def cluster_frame(result: Result) -> DataFrame:
    frame = _frame(cluster_sheet(result))
    counts = [each.key for each in STATISTICS if each.type == "integer" and each.key in frame]
    return frame.astype({key: "Int64" for key in counts if frame[key].hasnans})


def member_frame(result: Result) -> DataFrame:
    header, rows = member_sheet(result)
    return _frame(Sheet([*header, "node"], rows))


def result_html(result: Result) -> str:
    from cyplugin.export.report import notebook_table

    return notebook_table(result, SHOWN_ROWS)


def plot_result(
    result: Result,
    clusters: int | str | Sequence[str] | None = None,
    color_by: ColorBy = None,
) -> Figure:
    from cyplugin.figures.canvas import figure
    from cyplugin.figures.fill import fill_by
    from cyplugin.figures.maps import complex_map

    show = MapOptions.check({"clusters": clusters}).clusters
    return figure(complex_map(result, show, fill_by(result, color_by)).picture)


def plot_cluster(cluster: Cluster, network: Network | None, color_by: ColorBy = None) -> Figure:
    from cyplugin.figures.canvas import figure
    from cyplugin.figures.fill import fill_by
    from cyplugin.figures.maps import lone_map

    alone = Result("", {}, [cluster], InputSummary(), network)
    return figure(lone_map(alone, fill_by(alone, color_by)))


def difference_frame(difference: Difference) -> DataFrame:
    from cyplugin.export.differences import difference_sheet

    return _frame(difference_sheet(difference))


def plot_difference(
    difference: Difference, clusters: int | str | Sequence[str] | None = None
) -> Figure:
    from cyplugin.figures.canvas import figure
    from cyplugin.figures.conditions import both_conditions

    show = MapOptions.check({"clusters": clusters}).clusters
    return figure(both_conditions(difference, show).picture)


def _frame(sheet: Sheet) -> DataFrame:
    from pandas import DataFrame

    return DataFrame(list(sheet.rows), columns=list(sheet.header))
