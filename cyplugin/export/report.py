"""One self-contained page to send: the map, a table and a card of every cluster, and methods."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from cyplugin.core.result import Cluster, Result
from cyplugin.core.statistics import Row, Statistic, cluster_row, filled_statistics
from cyplugin.core.text import KIND_NOUNS, describe_findings
from cyplugin.export.methods_text import citations, methods_paragraph
from cyplugin.figures.choice import Show, in_turn
from cyplugin.figures.fill import Fill
from cyplugin.figures.keys import Entry, key
from cyplugin.figures.lettering import printable
from cyplugin.figures.maps import cluster_plan, complex_map, picture_of
from cyplugin.figures.membership import Membership
from cyplugin.figures.partners import network_of, partner_counts
from cyplugin.figures.picture import Box, Picture
from cyplugin.figures.svg import svg

MOST_PICTURED = 15_000  # members over all cards; more would make the page too large to send
# A card gives these in its heading, or in a fuller form.
SAID_OTHERWISE = {
    "cluster", "name", "kind", "size", "members", "member_support", "binds", "parent", "relation",
    "term", "fdr",
}  # fmt: skip


@dataclass(frozen=True)
class Line:
    """A cluster's place in the table."""

    cluster: Cluster
    row: Row
    depth: int
    folded_under: str | None  # the cluster whose variant it is, or is part of
    variants: int


def html_report(result: Result, show: Show = None, fill: Fill | None = None) -> str:
    network, membership = network_of(result), Membership(result.clusters)
    families = _families(result.clusters)
    statistics = filled_statistics([line.row for family in families for line in family])
    pictures, card_key = _card_pictures(result, membership, fill)
    script = _resource("report.js")
    return _template("report.html").render(
        result=result,
        findings=describe_findings(result),
        map=svg(complex_map(result, show, fill).picture) if result.clusters else "",
        families=families,
        columns=[each for each in statistics if each.brief and each.key not in ("cluster", "name")],
        facts=[each for each in statistics if each.key not in SAID_OTHERWISE],
        colours=membership.beside_fill if fill else membership.colours,
        pictures=pictures,
        card_key=card_key,
        partner_counts=lambda cluster: list(partner_counts(network, cluster).values()),
        has_units=any(cluster.kind == "non-cohesive" for cluster in result.clusters),
        methods=methods_paragraph(result),
        citations=citations(result),
        style=_resource("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def notebook_table(result: Result, most: int) -> str:
    rows = [cluster_row(cluster) for cluster in result.clusters[:most]]
    columns = [each for each in filled_statistics(rows) if each.brief or each.key == "members"]
    return _template("notebook.html").render(
        result=result,
        findings=describe_findings(result),
        rows=rows,
        columns=sorted(columns, key=lambda each: each.type == "list"),
    )


def _families(clusters: Sequence[Cluster]) -> list[list[Line]]:
    """Each top cluster, followed by its variants and its parts."""
    children: defaultdict[str | None, list[Cluster]] = defaultdict(list)
    for cluster in sorted(clusters, key=lambda cluster: cluster.relation == "part"):
        children[cluster.parent].append(cluster)
    listed: set[str] = set()

    def lines(cluster: Cluster, depth: int, folded_under: str | None) -> Iterator[Line]:
        listed.add(cluster.name)
        below = [each for each in children[cluster.name] if each.name not in listed]
        variants = sum(each.relation == "variant" for each in below)
        yield Line(cluster, cluster_row(cluster), depth, folded_under, variants)
        for each in below:
            yield from lines(
                each, depth + 1, cluster.name if each.relation == "variant" else folded_under
            )

    # The second round finds those whose parent is not in the result.
    tops = (each for each in (*children[None], *clusters) if each.name not in listed)
    return [list(lines(top, 0, None)) for top in tops]


def _card_pictures(
    result: Result, membership: Membership, fill: Fill | None
) -> tuple[dict[str, str], str]:
    """The pictures by cluster, and the key to them."""
    pictures: dict[str, str] = {}
    entries: dict[str, Entry] = {}
    room = MOST_PICTURED
    for cluster in sorted(in_turn(result.clusters), key=lambda each: each.relation == "variant"):
        if (room := room - len(cluster)) < 0:
            break
        plan = cluster_plan(result, cluster, fill, membership)
        pictures[cluster.name] = svg(picture_of(plan))
        entries = entries | {e[1]: e for e in plan.entries() if e[1] not in entries}
    explained = key(list(entries.values()), Box(0, 0, 960, 0), 14, fill)
    return pictures, svg(Picture(key=explained, description="Key"))


def _shown(statistic: Statistic, value: Any) -> str:
    if value is None:
        return ""
    match statistic.type:
        case "list":
            return ", ".join(value)
        case "flag":
            return "yes" if value else "no"
        case "probability" if value < 1e-10:  # as in the panel
            return "< 1e-10"
        case "probability":
            return f"{value:.1e}" if 0 < value < 0.001 else f"{value:.2g}"
        case "number":
            return f"{value:.2f}" if value == 0 or abs(value) >= 0.1 else f"{value:.2g}"
    return str(value)


@cache
def _template(name: str) -> jinja2.Template:
    def without_controls(value: Any) -> Any:
        return printable(value) if type(value) is str else value

    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, finalize=without_controls
    )
    return environment.from_string(_resource(name), {"shown": _shown, "nouns": KIND_NOUNS})


def _resource(name: str) -> str:
    return files(__package__).joinpath("pages", name).read_text("utf-8")
