"""What commands show: data on stdout, progress and messages on stderr."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from cyplugin.core.inputs import inputs_so_far
from cyplugin.core.progress import COMPILING, Listener
from cyplugin.core.result import Result
from cyplugin.export.options import MapOptions

SHOWN_CLUSTERS, SHOWN_MEMBERS = 10, 6


def say(*lines: str, err: bool = True) -> None:
    """A name with control characters in it must not drive the terminal."""
    for line in lines:
        click.echo("".join(char if char.isprintable() else " " for char in line), err=err)


def emit(content: bytes | str, path: Path | None) -> None:
    """Data, to a file or to stdout."""
    from cyplugin.export.destinations import check_destination, write_whole

    data = content.encode() if isinstance(content, str) else content
    if path is None:
        click.echo(data, nl=False)
    else:
        check_destination(path, inputs_so_far())
        write_whole(path, data)
        say(f"Wrote {path}.")


def emit_result(
    result: Result,
    paths: Sequence[Path],
    stdout_format: str | None = None,
    picture: MapOptions | None = None,
) -> None:
    from cyplugin.export.results import format_of, render

    for path in paths:
        emit(render(result, format_of(path), picture), path)
    if stdout_format and not paths:
        emit(render(result, stdout_format, picture), None)


def show_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    say(*("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines), err=False)


def show_best(result: Result) -> None:
    if not result.clusters:
        return
    rows = [
        (
            f"{cluster.name} {cluster.title[:40]}",
            cluster.kind,
            len(cluster),
            f"{cluster.density:.2f}",
            f"{cluster.score:.3g}",
            " ".join(cluster.labels[:SHOWN_MEMBERS]) + " ..." * (len(cluster) > SHOWN_MEMBERS),
        )
        for cluster in result.clusters[:SHOWN_CLUSTERS]
    ]
    say("", err=False)
    show_table(("cluster", "kind", "size", "density", "score", "members"), rows)
    if len(result.clusters) > SHOWN_CLUSTERS:
        say(f"... and {len(result.clusters) - SHOWN_CLUSTERS:,} more.", err=False)


@contextmanager
def progress_bar(first: str = "Starting") -> Iterator[Listener]:
    """A bar on a terminal. A log gets only the one wait that needs explaining."""
    if not sys.stderr.isatty():
        told: set[str] = set()

        def explain(_: float, message: str) -> None:
            if message == COMPILING and message not in told:
                told.add(message)
                say(f"{message}...")

        yield explain
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(first, total=1.0)
        yield lambda done, message: bar.update(task, completed=done, description=message)
