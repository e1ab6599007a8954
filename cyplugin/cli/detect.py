"""Commands that find clusters and orthologs in files, with no Cytoscape."""

from pathlib import Path
from typing import Any

import click

import cyplugin
from cyplugin.cli import options
from cyplugin.cli.terminal import emit, emit_result, progress_bar, say
from cyplugin.core.text import describe_input, describe_result
from cyplugin.export.options import MapOptions
from cyplugin.methods.isorank.parameters import AlignmentParameters


@options.command
@click.argument("file", type=options.FILE)
@options.outputs
@options.stdout_format("txt")
@click.option("--network", metavar="NAME", help="The network of a .cys file.")
@options.declared(MapOptions)
@options.analysis
def detect(file: Path, outputs: list[Path], stdout_format: str, **rest: Any) -> None:
    """Find clusters in a network, a table of pull-downs, or a list of hits with --background."""
    picture = MapOptions.check(options.take(rest, MapOptions))
    rest["sheet"] = rest.pop("network") or rest["sheet"]
    with progress_bar(f"Reading {file.name}") as listener:
        result = cyplugin.detect(file, progress=listener, **options.given(rest))
    say(*describe_result(result))
    emit_result(result, outputs, stdout_format, picture)


@options.command
@click.option(
    "--network",
    "networks",
    multiple=True,
    required=True,
    callback=options.pairs,
    metavar="SPECIES=FILE",
    help="A species' network; give two or more.",
)
@click.argument("scores", nargs=-1, required=True, type=options.FILE)
@options.table_output
@click.option(
    "--isorank-scores",
    type=options.FILE,
    help="Also write the IsoRank score of each pair to this file.",
)
@click.option(
    "--kind",
    type=click.Choice(["bitscore", "similarity", "evalue"]),
    help="What three-column files hold; by default, told from their values.",
)
@options.declared(AlignmentParameters)
def align(
    networks: dict[str, str],
    scores: tuple[Path, ...],
    output: Path | None,
    isorank_scores: Path | None,
    kind: Any,
    **parameters: Any,
) -> None:
    """Align networks with IsoRankN, for --orthologs.

    SCORES are files of sequence scores: BLAST or DIAMOND tables, .evals, or three columns.
    """
    from cyplugin.export.tables import ortholog_table, table

    with progress_bar("Reading") as listener:
        graphs = {species: cyplugin.read_network(path) for species, path in networks.items()}
        tables = [cyplugin.read_similarity(path, kind=kind) for path in scores]
        alignment = cyplugin.align(graphs, tables, progress=listener, **options.given(parameters))
    for graph in graphs.values():
        say(*describe_input(graph.summary))
    say(*alignment.orthologs.notes)
    emit(ortholog_table(alignment.orthologs), output)
    if isorank_scores:
        header = ("species_a", "id_a", "species_b", "id_b", "score")
        rows = (dict(zip(header, row, strict=True)) for row in alignment.scores())
        emit(table(header, rows), isorank_scores)
