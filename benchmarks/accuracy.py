"""Print the accuracy tables: `python -m benchmarks.accuracy --help`."""

from importlib import import_module
from pathlib import Path

import click

from benchmarks.page import IMAGES, write_section
from benchmarks.suite import DEFAULT_DATA, Suite

# Section "a-b" is `section(suite: Suite) -> str` in benchmarks/accuracy_a_b.py, and stands between
# the markers <!-- a-b --> and <!-- /a-b --> in docs/benchmarks.md.
SECTIONS = [
    "suite",
    "papers",
    "ranking",
    "leave-out",
    "held-out",
    "rsrgm",
    "cross-species",
]


@click.command()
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
@click.option("--only", type=click.Choice(SECTIONS), multiple=True, help="Run just this section.")
@click.option("--write", is_flag=True, help="Update docs/benchmarks.md and its plots.")
def main(data: Path, clusterone: Path | None, only: tuple[str, ...], write: bool) -> None:
    """Score cyplugin beside MCL (if it is installed) and ClusterONE."""
    suite = Suite(data, clusterone, IMAGES if write else None)
    for name in only or SECTIONS:
        markdown = import_module(f"benchmarks.accuracy_{name.replace('-', '_')}").section(suite)
        click.echo(f"## {name}\n\n{markdown}\n")
        if write:
            write_section(name, markdown)


if __name__ == "__main__":
    main()
