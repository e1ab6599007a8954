"""Options that several commands share, and those that come from declared parameters."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from cyplugin.core.inputs import remembering_inputs
from cyplugin.core.options import (
    CYREST_VARIABLE,
    DEFAULT_CYREST,
    DEFAULT_TIMEOUT,
    Extras,
)
from cyplugin.core.parameters import FILE as FILE_FIELD
from cyplugin.core.parameters import Parameters, Spelling
from cyplugin.core.reading import Reading
from cyplugin.export.options import FORMATS
from cyplugin.methods.catalogue import DEFAULT_METHOD, METHODS
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.request import ANALYSIS, Placement

Decorator = Callable[[Any], Any]
FILE = click.Path(path_type=Path)  # the readers explain a missing file in one sentence
WRITTEN = ("outputs", "output", "plot", "image", "isorank_scores")


class Command(click.Command):
    """Checks where output will go before the work starts, and never lets it replace an input."""

    def invoke(self, ctx: click.Context) -> Any:
        from cyplugin.export.destinations import check_destination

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
            with remembering_inputs():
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


def take(options: dict[str, Any], model: type[Parameters]) -> dict[str, Any]:
    """Move the options that were given for `model` out of `options`."""
    return given({name: options.pop(name, None) for name in model.model_fields})


def declared(model: type[Parameters], *names: str) -> Decorator:
    """An option for each of a model's fields, or for these."""
    return together(
        *(
            _option(name, field, f"default: {field.default}" if _is_number(field.default) else "")
            for name, field in model.model_fields.items()
            if name in names or not names
        )
    )


def _method_options() -> Decorator:
    """The help says which method an option is for, with its default there."""
    fields: dict[str, dict[str, FieldInfo]] = {}
    for method in METHODS.values():
        for name, field in method.parameters.model_fields.items():
            fields.setdefault(name, {})[method.name] = field
    options = []
    for name, uses in fields.items():
        defaults = "; ".join(
            f"{method} default: {'auto' if use.default is None else use.default}"
            for method, use in uses.items()
        )
        options.append(_option(name, next(iter(uses.values())), defaults))
    return together(*options)


def _option(name: str, field: FieldInfo, remark: str) -> Decorator:
    spelling = next((each for each in field.metadata if isinstance(each, Spelling)), None)
    flag = (spelling and spelling.flag) or "--" + name.replace("_", "-")
    kind = field.annotation
    if get_origin(kind) in (Union, UnionType):
        kind = get_args(kind)[0]
    settings: dict[str, Any] = {}
    if spelling is FILE_FIELD:
        settings = {"type": FILE}
    elif kind is bool:
        flag += "" if field.default is False else f"/--no-{flag[2:]}"
        settings = {"is_flag": True}
    elif _takes_number_or_names(field):
        settings = {"metavar": "TOP|C1,C2", "callback": _cluster_choice}
    elif spelling and spelling.commas:
        settings = {"callback": _list}
    elif get_origin(kind) is dict:
        settings = {"multiple": True, "callback": pairs}
    elif get_origin(kind) in (tuple, list):
        settings = {"multiple": True, "callback": lambda _, __, values: values or None}
    elif get_origin(kind) is Literal:
        settings = {"type": click.Choice(get_args(kind))}
    elif kind in (int, float):
        settings = {"type": kind}
    if spelling:
        settings["metavar"] = spelling.metavar
    remark = "may be repeated" if "multiple" in settings else remark
    text = f"{field.description} [{remark}]" if remark else field.description
    return click.option(flag, name, default=None, help=text, **settings)


def _takes_number_or_names(field: FieldInfo) -> bool:
    kinds = [
        get_args(k)[0] if get_origin(k) is Annotated else k for k in get_args(field.annotation)
    ]
    return int in kinds and list[str] in kinds


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and value != 0


def _cluster_choice(_: click.Context, __: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    return int(text) if text.isdecimal() else [name.strip() for name in text.split(",")]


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


def _list(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else text.split(",")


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
parameters = _method_options()
extras = declared(Extras)
reading = declared(Reading)
naming = declared(Naming)
id_column = declared(Naming, "id_column")
analysis = together(method, parameters, *map(declared, ANALYSIS))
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
