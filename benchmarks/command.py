"""The command line that the accuracy and the speed benchmarks share."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from benchmarks.page import IMAGES, write_section
from benchmarks.suite import DEFAULT_DATA, Suite


def benchmark_command(family: str, sections: Sequence[str], description: str) -> click.Command:
    """Section "a-b" is `section(suite)` in benchmarks/FAMILY_a_b.py.

    It stands between the markers <!-- FAMILY a-b --> and <!-- /FAMILY a-b --> in the docs.
    """

    @click.command(help=description)
    @click.option(
        "--data",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        default=DEFAULT_DATA,
        help="The folder with peers.tsv and the files that it names.  [default: ../shared/data]",
    )
    @click.option(
        "--clusterone",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="ClusterONE's jar; without it, ClusterONE is not run.",
    )
    @click.option("--only", type=click.Choice(sections), multiple=True, help="Run just this one.")
    @click.option("--write", is_flag=True, help="Update docs/benchmarks.md and its plots.")
    def main(data: Path, clusterone: Path | None, only: tuple[str, ...], write: bool) -> None:
        suite = Suite(data, clusterone, IMAGES if write else None)
        for name in only or sections:
            markdown = import_module(f"benchmarks.{family}_{name.replace('-', '_')}").section(suite)
            click.echo(f"## {name}\n\n{markdown}\n")
            if write:
                write_section(f"{family} {name}", markdown)

    return main
