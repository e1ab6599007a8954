"""Commands that work on the networks that are open in Cytoscape."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cyplugin.cli import options
from cyplugin.cli.terminal import emit, emit_result, progress_bar, say, show_best, show_table
from cyplugin.export.options import MapOptions
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.revising import Revision

if TYPE_CHECKING:
    from cyplugin.workflow.desktop import Cytoscape
    from cyplugin.workflow.runs import Run

run_name = click.argument("name", metavar="RUN")


@contextmanager
def connected(cyrest: str, timeout: float) -> Iterator["Cytoscape"]:
    with progress_bar("Connecting to Cytoscape") as listener:
        from cyplugin.workflow.desktop import Cytoscape

        yield Cytoscape(cyrest, timeout=timeout, progress=listener)


def _for_the_map(given: dict[str, Any]) -> dict[str, Any]:
    return {name: given[name] for name in MapOptions.model_fields}


def summarise(found: "Run") -> None:
    say(*found.describe(), err=False)
    show_best(found)


@options.command
@options.connection
@click.option("--file", type=options.FILE, help="Cluster this file, and open it as a new network.")
@options.placement
@options.outputs
@options.extras
@options.analysis
def run(cyrest: str, timeout: float, outputs: list[Path], **rest: Any) -> None:
    """Cluster an open network, and put the result into Cytoscape.

    --other and --background name a file if there is one of that name, or else an open network.
    """
    if rest["background"] and not rest["background"].is_file():
        rest["background_network"] = str(rest.pop("background"))
    for species, other in (rest["others"] or {}).items():
        rest["others"][species] = Path(other) if Path(other).is_file() else other
    with connected(cyrest, timeout) as cytoscape:
        found = cytoscape.run(**options.given(rest))
    emit_result(found, outputs, picture=MapOptions.check(_for_the_map(rest)))
    summarise(found)


@options.command
@options.connection
@click.option("--json", "as_json", is_flag=True, help="Print everything about each run as JSON.")
def runs(cyrest: str, timeout: float, network: str | None, as_json: bool) -> None:
    """List a network's runs."""
    with connected(cyrest, timeout) as cytoscape:
        found = cytoscape.runs(network)
    if as_json:
        import orjson

        emit(orjson.dumps(found, option=orjson.OPT_APPEND_NEWLINE), None)
    elif not found:
        say("This network has no runs.")
    else:
        rows = [
            (info.name, info.method, info.clusters, info.input.weight_column or "-", info.date[:19])
            for info in found
        ]
        show_table(("run", "method", "clusters", "weights", "date (UTC)"), rows)


@options.command
@run_name
@options.connection
def remove(name: str, cyrest: str, timeout: float, network: str | None) -> None:
    """Take away all that a run made."""
    with connected(cyrest, timeout) as cytoscape:
        notes = cytoscape.remove(name, network=network)
    say(f"Removed the run {name!r}.", *notes)


@options.command
@run_name
@options.connection
@click.option("--name", "new_name", help="Keep the run, and store the new one under this name.")
def repeat(name: str, cyrest: str, timeout: float, **rest: Any) -> None:
    """Run again with a run's stored parameters."""
    with connected(cyrest, timeout) as cytoscape:
        found = cytoscape.repeat(name, **rest)
    summarise(found)


@options.command
@run_name
@options.connection
@options.extras
@options.declared(Revision)
def add(name: str, cyrest: str, timeout: float, network: str | None, **rest: Any) -> None:
    """Add a map, subnetworks, names, support and more to a run."""
    wanted = options.given(rest)
    if not wanted:
        raise click.UsageError("Say what to add, such as --layout or --groups 10.")
    with connected(cyrest, timeout) as cytoscape:
        found = cytoscape.add(name, network=network, **wanted)
    say(*found.messages)


@options.command
@click.argument("file", type=options.FILE)
@options.connection
@click.option("--name", help="The run's name.")
@options.declared(Naming, "id_column", "id_map", "set_columns")
@options.extras
def push(file: Path, cyrest: str, timeout: float, **rest: Any) -> None:
    """Put a file of clusters, ours or another tool's, into Cytoscape."""
    with connected(cyrest, timeout) as cytoscape:
        found = cytoscape.push(file, **options.given(rest))
    summarise(found)


@options.command
@run_name
@options.connection
@options.outputs
@options.stdout_format("tsv")
@options.declared(MapOptions)
def export(
    name: str,
    cyrest: str,
    timeout: float,
    network: str | None,
    outputs: list[Path],
    stdout_format: str,
    **rest: Any,
) -> None:
    """Write a stored run to files."""
    picture = MapOptions.check(_for_the_map(rest))
    with connected(cyrest, timeout) as cytoscape:
        found = cytoscape.load(name, network=network)
    say(*found.caveats)
    emit_result(found, outputs, stdout_format, picture)
