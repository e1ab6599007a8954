"""One self-contained HTML page with pictures, the results table and a methods paragraph."""

from importlib.resources import files

import jinja2

from cyplugin.core.result import Result
from cyplugin.core.text import describe_findings
from cyplugin.export.methods_text import citations, methods_paragraph
from cyplugin.figures.drawings import network_of
from cyplugin.figures.maps import complex_map
from cyplugin.figures.membership import Membership
from cyplugin.figures.svg import cluster_picture, svg

IN_FIGURE, WITH_PICTURE = 40, 60


def html_report(result: Result, show, fill) -> str:
    network, membership = network_of(result), Membership(result.clusters)
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(
        files(__package__).joinpath("report.html").read_text("utf-8")
    )
    drawn = result.clusters[:IN_FIGURE]
    return template.render(
        result=result,
        findings=describe_findings(result),
        colours=membership.colours,
        drawn=drawn,
        figure=svg(complex_map(result, show, fill).picture) if drawn else "",
        pictured=[
            (cluster, cluster_picture(network, membership, cluster, labelled=True))
            for cluster in result.clusters[:WITH_PICTURE]
        ],
        methods=methods_paragraph(result),
        citations=citations(result),
    )
