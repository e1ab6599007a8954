"""Commands for an organism's reference data."""

import click

from cyplugin.cli.terminal import progress_bar, say, show_table


@click.group()
def references() -> None:
    """Download an organism's known complexes, GO terms, identifiers and interactions.

    Then `--references ORGANISM` uses them. Nothing is downloaded unless you ask here.
    """


@references.command()
@click.argument("organism", nargs=-1, required=True)
@click.option("--refresh", is_flag=True, help="Download again what is in the cache.")
def get(organism: tuple[str, ...], refresh: bool) -> None:
    """Download from the Complex Portal, the Gene Ontology and STRING.

    ORGANISM is a name, such as human or yeast, or an NCBI taxon id.
    """
    from cyplugin.references.download import get_references

    with progress_bar() as progress:
        bundle = get_references(" ".join(organism), refresh=refresh, progress=progress)
    rows = [(f.role, f"{f.size / 1e6:.1f} MB", f.fetched, f.licence, f.url) for f in bundle.files]
    show_table(("file", "size", "downloaded", "licence", "source"), rows)
    say(
        f"The files are in {bundle.files[0].path.parents[1]}.",
        f"Use them with --references {bundle.organism.replace(' ', '-')}.",
    )


@references.command("list")
def list_organisms() -> None:
    """Show the organisms on offer, and which have been downloaded."""
    from cyplugin.references.cache import cache_folder, list_references

    rows = []
    for bundle in list_references():
        state = min((file.fetched for file in bundle.files), default="no")
        lacking = (
            f", but for {' and '.join(bundle.missing)}" if bundle.files and bundle.missing else ""
        )
        rows.append((bundle.organism, bundle.species, state + lacking))
    show_table(("organism", "species", "downloaded"), rows)
    say(f"The cache is {cache_folder()}.")
