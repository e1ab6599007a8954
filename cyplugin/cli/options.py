"""Options that several commands share, and those that come from declared parameters."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from cyplugin.core.options import CYREST_VARIABLE, DEFAULT_CYREST, DEFAULT_TIMEOUT, FORMATS, Extras
from cyplugin.core.parameters import Parameters
from cyplugin.methods.catalogue import DEFAULT_METHOD, PARAMETERS

Decorator = Callable[[Any], Any]
FILE = click.Path(path_type=Path)  # the readers explain a missing file in one sentence
WRITTEN = ("outputs", "output", "plot", "image", "isorank_scores")


class Command(click.Command):
    """Checks where output will go before the work starts, and never lets it replace an input."""

    def invoke(self, ctx: click.Context) -> Any:
        from cyplugin.export.files import check_destination

        def paths(written: bool) -> list[Path]:
            found: list[object] = []
            for name, value in ctx.params.items():
                if value and (name in WRITTEN) == written:
                    values = value.values() if isinstance(value, dict) else value
                    found += [values] if isinstance(value, str | Path | int | float) else values
            return [Path(each) for each in found if isinstance(each, str | Path)]

        for output in paths(written=True):
            check_destination(output, inputs=paths(written=False))
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # All is cleaned up by now, and a normal exit would wait for threads that still compute.
            click.echo("Stopped.", err=True)
            os._exit(130)


def command(function: Callable[..., None]) -> Command:
    return click.command(cls=Command)(function)


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options that were left out take the library's defaults."""
    return {name: value for name, value in options.items() if value is not None}


def take(options: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    return given({name: options.pop(name) for name in names})


def parameter_options(models: Mapping[str, type[Parameters]]) -> Decorator:
    """An option for each field. The help says which method it is for, with the default there."""
    fields: dict[str, dict[str, FieldInfo]] = {}
    for method, model in models.items():
        for name, field in model.model_fields.items():
            fields.setdefault(name, {})[method] = field
    options = []
    for name, uses in fields.items():
        field = next(iter(uses.values()))
        defaults = "; ".join(
            f"{method} default: {'auto' if use.default is None else use.default}".strip()
            for method, use in uses.items()
        )
        text = f"{field.description} [{defaults}]"
        options.append(click.option(_flag(name), type=_click_type(field), help=text))
    return together(*options)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _click_type(field: FieldInfo) -> Any:
    if get_origin(field.annotation) is Literal:
        return click.Choice(get_args(field.annotation))
    return next(iter(get_args(field.annotation)), field.annotation)


def _cluster_choice(_: click.Context, __: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    return int(text) if text.isdecimal() else [name.strip() for name in text.split(",")]


def _extras_options() -> Decorator:
    options = []
    for name, field in Extras.model_fields.items():
        flag = _flag(name)
        settings: dict[str, Any] = {"metavar": "COLUMN"}
        if field.annotation is bool:
            flag, settings = f"{flag}/--no-{flag[2:]}" if field.default else flag, {"is_flag": True}
        elif field.default == 0:
            settings = {"metavar": "TOP|C1,C2", "callback": _cluster_choice}
        options.append(click.option(flag, default=None, help=field.description, **settings))
    return together(*options)


def pairs(_: click.Context, option: click.Parameter, values: Sequence[str]) -> Any:
    """Repeated NAME=VALUE options as a dict, or None if there are none."""
    found = {}
    for text in values:
        name, equals, value = text.partition("=")
        if not (name and equals and value) or name in found:
            raise click.BadParameter(f"expected {option.metavar}, each name once, not {text!r}.")
        found[name] = value
    return found or None


def _outputs(_: click.Context, __: click.Parameter, paths: Sequence[Path]) -> Sequence[Path]:
    from cyplugin.export.results import format_of

    for path in paths:
        format_of(path)
    return paths


def _two_columns(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else text.split(",")


cyrest = click.option(
    "--cyrest",
    default=DEFAULT_CYREST,
    envvar=CYREST_VARIABLE,
    show_default=True,
    metavar="URL",
    help="Cytoscape's address, with /v1.",
)
connection = together(
    cyrest,
    click.option(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"How long to wait for each reply. [default: {DEFAULT_TIMEOUT:g}]",
    ),
    click.option("--network", metavar="NAME|SUID", help="By default, the current network."),
)
method = click.option(
    "--method", type=click.Choice(list(PARAMETERS)), default=DEFAULT_METHOD, show_default=True
)
parameters = parameter_options(PARAMETERS)
extras = _extras_options()
weights = together(
    click.option(
        "--weight",
        metavar="COLUMN",
        help="The confidence column, or 'none'. By default STRING's score, or a column called "
        "weight or confidence.",
    ),
    click.option("--min-weight", type=float, help="Ignore interactions with a lower confidence."),
)
READING = ("weight", "min_weight", "columns", "organism", "header", "genetic")
reading = together(
    weights,
    click.option(
        "--columns",
        metavar="A,B",
        callback=_two_columns,
        help="The two columns that hold the proteins, by name or number.",
    ),
    click.option("--organism", help="The organism to keep, by name or NCBI taxon id, or 'all'."),
    click.option("--header/--no-header", default=None, help="Say if the first row is a header."),
    click.option("--genetic", is_flag=True, default=None, help="Keep genetic interactions too."),
)
id_column = click.option(
    "--id-column", help="The network's identifier column to join files by; by default the best."
)
NAMING = ("known", "annotations", "ontology", "fdr", "id_column")
naming = together(
    click.option("--known", type=FILE, help="Name clusters after the known complexes in a file."),
    click.option("--annotations", type=FILE, help="Name clusters by terms: GMT, GAF or GO slim."),
    click.option("--ontology", type=FILE, help="The OBO file that goes with a GAF file."),
    click.option("--fdr", type=float, help="The false discovery rate for terms. [default: 0.05]"),
    id_column,
)
species = together(
    click.option("--species", help="This network's species, for a cross-species run."),
    click.option(
        "--other",
        "others",
        multiple=True,
        callback=pairs,
        metavar="SPECIES=NETWORK",
        help="Another species' network; may be repeated.",
    ),
    click.option("--orthologs", type=FILE, help="The ortholog file that links the species."),
)
outputs = click.option(
    "-o",
    "--output",
    "outputs",
    type=FILE,
    multiple=True,
    callback=_outputs,
    help="Write a .txt, .tsv, .gmt, .json, .cx2 or .html file; may be repeated.",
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
