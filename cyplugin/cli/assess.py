"""Commands that say what clusters are worth, and what they mean."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import click

import cyplugin
from cyplugin.cli import options
from cyplugin.cli.terminal import emit, emit_result, progress_bar, say, show_table
from cyplugin.core.reading import Reading
from cyplugin.workflow.naming import Naming, name_result

network_file = click.option(
    "--network", type=options.FILE, required=True, help="The network that was clustered."
)


@options.command
@click.argument("clusters", type=options.FILE)
@click.option("--reference", type=options.FILE, required=True, help="The known complexes.")
@network_file
@options.protocol
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@options.id_column
@options.reading
def evaluate(clusters: Path, reference: Path, network: Path, as_json: bool, **rest: Any) -> None:
    """Score a file of clusters against known complexes."""
    graph = cyplugin.read_network(network, **options.take(rest, Reading))
    scores = cyplugin.evaluate(clusters, reference, graph, **rest)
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
@options.outputs
@options.reading
def enrich(clusters: Path, network: Path, outputs: list[Path], **rest: Any) -> None:
    """Name clusters by enriched terms or known complexes.

    Prints a line for each enriched term; with only --known, or with -o, a line for each cluster.
    For a run in Cytoscape, use `cyplugin add RUN --annotations FILE`.
    """
    from cyplugin.export.tables import term_table
    from cyplugin.workflow.importing import place_on

    naming = Naming.check(options.take(rest, Naming))
    if not (naming.known or naming.annotations):
        raise click.UsageError("Give --annotations, --known or both.")
    graph = cyplugin.read_network(network, **options.given(rest))
    result = name_result(place_on(cyplugin.read_result(clusters), graph), naming)
    say(*result.notes)
    if naming.annotations and not outputs:
        emit(term_table(result), None)
    else:
        emit_result(result, outputs, "tsv")


@options.command
@click.argument("first")
@click.argument("second")
@options.connection
@options.table_output
def compare(
    first: str, second: str, cyrest: str, timeout: float, network: str | None, output: Path | None
) -> None:
    """Show which clusters two runs share.

    Each is a file of clusters or, if there is no such file, a run in Cytoscape.
    """
    from cyplugin.analysis.comparison import SharedCluster
    from cyplugin.core.errors import CytoscapeUnavailableError, InputError
    from cyplugin.export.tables import table

    def opened(name: str) -> Any:
        if Path(name).is_file() or Path(name).name != name:
            return name
        try:
            return cyplugin.Cytoscape(cyrest, timeout=timeout).load(name, network=network)
        except CytoscapeUnavailableError as error:
            raise InputError(
                f"There is no file {name!r}, so it was taken for a run. {error}"
            ) from None

    comparison = cyplugin.compare(opened(first), opened(second))
    header = [field.name for field in fields(SharedCluster)]
    blank = dict.fromkeys(header)
    rows = [
        *map(asdict, comparison.shared),
        *(blank | {"first": name} for name in comparison.only_first),
        *(blank | {"second": name} for name in comparison.only_second),
    ]
    say(comparison.describe())
    emit(table(header, rows), output)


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
