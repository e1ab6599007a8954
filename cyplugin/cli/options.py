"""Options that several commands share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from cyplugin.cli.command import command as command
from cyplugin.cli.declared import FILE as FILE
from cyplugin.cli.declared import Decorator, method_options, together
from cyplugin.cli.declared import declared as declared
from cyplugin.cli.declared import pairs as pairs
from cyplugin.core.options import (
    CYREST_VARIABLE,
    DEFAULT_CYREST,
    DEFAULT_TIMEOUT,
    Extras,
)
from cyplugin.core.parameters import Parameters
from cyplugin.core.reading import Reading
from cyplugin.export.options import FORMATS
from cyplugin.methods.catalogue import DEFAULT_METHOD, METHODS
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.request import ANALYSIS, Placement


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options that were left out take the library's defaults."""
    return {name: value for name, value in options.items() if value is not None}


def take(options: dict[str, Any], model: type[Parameters]) -> dict[str, Any]:
    """Move the options that were given for `model` out of `options`."""
    return given({name: options.pop(name, None) for name in model.model_fields})


def _outputs(_: click.Context, __: click.Parameter, paths: Sequence[Path]) -> Sequence[Path]:
    from cyplugin.export.results import format_of

    for path in paths:
        format_of(path)
    return paths


cyrest = click.option(
    "--cyrest",
    default=DEFAULT_CYREST,
    envvar=CYREST_VARIABLE,
    show_default=True,
    metavar="URL",
    help="Cytoscape's address, with /v1.",
)
timeout = click.option(
    "--timeout",
    type=float,
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help=f"How long to wait for each reply. [default: {DEFAULT_TIMEOUT:g}]",
)
connection = together(
    cyrest,
    timeout,
    click.option("--network", metavar="NAME|SUID", help="By default, the current network."),
)
method = click.option(
    "--method", type=click.Choice(list(METHODS)), default=DEFAULT_METHOD, show_default=True
)
parameters = method_options()
extras = declared(Extras, section="In Cytoscape")
reading = declared(Reading, section=ANALYSIS[Reading])
naming = declared(Naming, section=ANALYSIS[Naming])
id_column = declared(Naming, "id_column")
analysis = together(
    method, *(declared(part, section=title) for part, title in ANALYSIS.items()), parameters
)
placement = declared(Placement)
outputs = click.option(
    "-o",
    "--output",
    "outputs",
    type=FILE,
    multiple=True,
    callback=_outputs,
    help=f"Write a file, by its extension: {', '.join(FORMATS)}. [may be repeated]",
)
table_output = click.option(
    "-o", "--output", type=FILE, help="Write the table here, not to stdout."
)
protocol = click.option(
    "--protocol",
    type=click.Choice(["standard", "known-only"]),
    default="standard",
    show_default=True,
)


def stdout_format(default: str) -> Decorator:
    return click.option(
        "--format",
        "stdout_format",
        type=click.Choice(FORMATS),
        default=default,
        show_default=True,
        help="What to print when there is no -o.",
    )
