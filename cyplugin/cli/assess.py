"""Commands that say what clusters are worth, and what they mean."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import cyplugin
from cyplugin.cli import options
from cyplugin.cli.terminal import emit, emit_result, progress_bar, say, show_table
from cyplugin.core.errors import CytoscapeUnavailableError, InputError
from cyplugin.core.reading import Reading
from cyplugin.export.options import DIFFERENCE_FORMATS, MapOptions
from cyplugin.workflow.evidence import Evidence
from cyplugin.workflow.measuring import Measuring, measure_result
from cyplugin.workflow.naming import Naming, identify, name_result
from cyplugin.workflow.request import Background

COMPARISON_COLUMNS = (
    *("first", "second", "shared", "first_size", "second_size", "overlap_score"),
    *("change", "name", "in_both", "only_first", "only_second", "explanation"),
)
network_file = click.option(
    "--network", type=options.FILE, required=True, help="The network that was clustered."
)


@options.command
@click.argument("clusters", type=options.FILE)
@click.option("--reference", type=options.FILE, required=True, help="The known complexes.")
@network_file
@options.protocol
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@options.declared(Naming, "id_map", "id_column", "set_columns")
@click.option(
    "--reference-columns", metavar="PROTEINS,SETS", help="As --set-columns, for the reference."
)
@options.reading
def evaluate(
    clusters: Path,
    reference: Path,
    network: Path,
    protocol: str,
    as_json: bool,
    reference_columns: str | None,
    **rest: Any,
) -> None:
    """Score a file of clusters against known complexes."""
    from cyplugin.workflow.assessment import scores_and_notes

    graph = cyplugin.read_network(network, **options.take(rest, Reading))
    naming = Naming.check(options.given(rest))
    columns = reference_columns.split(",") if reference_columns else None
    scores, notes = scores_and_notes(clusters, reference, graph, protocol, naming, columns)
    say(*notes)
    if as_json:
        import orjson

        emit(orjson.dumps(scores, option=orjson.OPT_APPEND_NEWLINE), None)
    else:
        rows = [(key, v if isinstance(v, int) else f"{v:.3f}") for key, v in scores.items()]
        show_table(("score", "value"), rows)


@options.command
@click.argument("clusters", type=options.FILE)
@network_file
@options.naming
@options.declared(Measuring)
@options.outputs
@options.reading
def enrich(clusters: Path, network: Path, outputs: list[Path], **rest: Any) -> None:
    """Name clusters by terms or known complexes, or sum up measurements.

    With --annotations alone, prints a line for each enriched term; otherwise, or with -o, a line
    for each cluster. For a run in Cytoscape, use `cyplugin add RUN --annotations FILE`.
    """
    from cyplugin.export.tables import term_table
    from cyplugin.workflow.importing import place_on

    naming = Naming.check(options.take(rest, Naming))
    measuring = Measuring.check(options.take(rest, Measuring))
    if not (naming.known or naming.annotations or naming.references or measuring.changed()):
        raise click.UsageError("Give --annotations, --known, --references or --measurements.")
    graph = identify(cyplugin.read_network(network, **options.given(rest)), naming)
    result = name_result(place_on(cyplugin.read_result(clusters, graph), graph), naming)
    result = measure_result(result, measuring, naming.id_column)
    say(*result.notes)
    if naming.annotations and not (outputs or measuring.changed()):
        emit(term_table(result), None)
    else:
        emit_result(result, outputs, "tsv")


@options.command
@click.argument("first")
@click.argument("second")
@options.connection
@options.table_output
@options.declared(Naming, "id_map", "set_columns")
def compare(
    first: str,
    second: str,
    cyrest: str,
    timeout: float,
    network: str | None,
    output: Path | None,
    **joining: Any,
) -> None:
    """Show what became of one run's clusters in another.

    Each is a file of clusters or, if there is no such file, a run in Cytoscape. For two
    conditions, use `cyplugin diff`.
    """
    from cyplugin.export.tables import table

    def opened(name: str) -> Any:
        if _is_file(name):
            return name
        with _taken_for("a run", name):
            return cyplugin.Cytoscape(cyrest, timeout=timeout).load(name, network=network)

    comparison = cyplugin.compare(opened(first), opened(second), **options.given(joining))
    rows = []
    for row in comparison.rows:
        sizes = (len(row.common) + len(own) for own in ((), row.only_first, row.only_second))
        proteins = (row.common, row.only_first, row.only_second)
        cells = (row.first, row.second, *sizes, row.overlap_score, row.relation, row.title)
        rows.append(
            dict(zip(COMPARISON_COLUMNS, (*cells, *proteins, row.explanation), strict=True))
        )
    say(comparison.describe(), comparison.legend)
    emit(table(COMPARISON_COLUMNS, rows), output)


@options.command
@click.argument("first")
@click.argument("second")
@options.cyrest
@options.timeout
@click.option(
    "-o",
    "--output",
    "outputs",
    type=options.FILE,
    multiple=True,
    help=f"Write the table, or a picture of complexes in both conditions: "
    f"{', '.join(DIFFERENCE_FORMATS)}. [may be repeated]",
)
@options.declared(MapOptions, "clusters")
@click.option(
    "--push/--no-push",
    default=None,
    help="Show the changes in Cytoscape; by default, if a network is open there.",
)
@options.method
@options.parameters
@options.reading
@options.declared(Background)
@options.declared(Evidence)
@options.declared(Measuring)
@options.naming
def diff(
    first: str,
    second: str,
    cyrest: str,
    timeout: float,
    outputs: list[Path],
    clusters: Any,
    push: bool | None,
    **rest: Any,
) -> None:
    """Tell which complexes changed between two conditions.

    Each is a network file or, if there is no such file, a network that is open in Cytoscape.
    """
    from cyplugin.export.differences import render_difference
    from cyplugin.export.results import format_of

    formats = [format_of(path, DIFFERENCE_FORMATS) for path in outputs]
    before, after = (Path(name) if _is_file(name) else name for name in (first, second))
    opened = [source for source in (before, after) if isinstance(source, str)]
    with progress_bar("Reading the two conditions") as listener:
        if opened:
            with _taken_for("an open network", opened[0]):
                cytoscape = cyplugin.Cytoscape(cyrest, timeout=timeout, progress=listener)
                found = cytoscape.diff(before, after, **options.given(rest))
        else:
            found = cyplugin.diff(before, after, progress=listener, **options.given(rest))
    say(*found.describe())
    for path, extension in zip(outputs, formats, strict=True):
        emit(render_difference(found, extension, clusters), path)
    if not outputs:
        emit(render_difference(found, "tsv"), None)
    if push or (push is None and opened):
        with progress_bar("Showing the changes in Cytoscape") as listener:
            cytoscape = cyplugin.Cytoscape(cyrest, timeout=timeout, progress=listener)
            messages = cytoscape.push_difference(found, clusters=clusters).messages
        say(*messages)


def _is_file(name: str) -> bool:
    """A name with a folder in it can only be meant as one."""
    return Path(name).is_file() or Path(name).name != name


@contextmanager
def _taken_for(what: str, name: str) -> Iterator[None]:
    try:
        yield
    except CytoscapeUnavailableError as error:
        raise InputError(
            f"There is no file {name!r}, so it was taken for {what}. {error}"
        ) from None


@options.command
@click.argument("file", type=options.FILE)
@options.method
@click.option(
    "--grid",
    multiple=True,
    callback=options.pairs,
    metavar="PARAMETER=A,B,C",
    help="Values to try; may be repeated. Each method has a default grid.",
)
@click.option("--reference", type=options.FILE, help="Score against these known complexes.")
@options.protocol
@click.option("--resamples", type=int, help="With no reference, how many to score by. [default: 3]")
@options.table_output
@click.option("--plot", type=options.FILE, help="A .png, .svg or .pdf file.")
@options.reading
@options.parameters
def sweep(
    file: Path, grid: dict[str, str] | None, output: Path | None, plot: Path | None, **rest: Any
) -> None:
    """Try a grid of parameters. Scores are against a reference, or else stability."""
    from cyplugin.export.tables import table

    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.BadParameter("its name must end in .png, .svg or .pdf.", param_hint="--plot")
    values = {name.replace("-", "_"): text.split(",") for name, text in (grid or {}).items()}
    with progress_bar(f"Reading {file.name}") as listener:
        graph = cyplugin.read_network(file, **options.take(rest, Reading))
        outcome = cyplugin.sweep(graph, grid=values, progress=listener, **options.given(rest))
    emit(table(list(outcome.rows[0]), outcome.rows), output)
    setting = ", ".join(f"{name} = {outcome.best[name]}" for name in outcome.varied)
    say(f"Best {outcome.measure}: {outcome.best[outcome.measure]:.3f}, with {setting}.")
    if plot:
        from cyplugin.figures.plots import sweep_plot

        emit(sweep_plot(outcome, plot.suffix.lower()[1:]), plot)
