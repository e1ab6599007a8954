"""Makes command-line options of declared parameters."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from cyplugin.core.parameters import FILE as FILE_FIELD
from cyplugin.core.parameters import Parameters, Spelling
from cyplugin.methods.catalogue import METHODS

Decorator = Callable[[Any], Any]
FILE = click.Path(path_type=Path)  # the readers explain a missing file in one sentence


class Option(click.Option):
    def __init__(self, *arguments: Any, section: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.section = section  # of the help


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def declared(model: type[Parameters], *names: str, section: str = "Options") -> Decorator:
    """An option for each of a model's fields, or for these."""
    return together(
        *(
            _option(name, {"": field}, section)
            for name, field in model.model_fields.items()
            if name in names or not names
        )
    )


def method_options() -> Decorator:
    """An option for each parameter of any method, under the methods that have it."""
    uses: dict[str, dict[str, FieldInfo]] = defaultdict(dict)
    for method in METHODS.values():
        for name, field in method.parameters.model_fields.items():
            uses[name][method.title] = field
    return together(*(_option(name, each, " and ".join(each)) for name, each in uses.items()))


def _option(name: str, uses: Mapping[str, FieldInfo], section: str) -> Decorator:
    field = next(iter(uses.values()))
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
    defaults = {str(use.default): None for use in uses.values() if _is_worth_telling(use.default)}
    remark = "default: " * bool(defaults) + " or ".join(defaults)
    remark = "may be repeated" if "multiple" in settings else remark
    text = f"{field.description} [{remark}]" if remark else field.description
    return click.option(
        flag, name, cls=Option, section=section, default=None, help=text, **settings
    )


def _takes_number_or_names(field: FieldInfo) -> bool:
    kinds = [
        get_args(k)[0] if get_origin(k) is Annotated else k for k in get_args(field.annotation)
    ]
    return int in kinds and list[str] in kinds


def _is_worth_telling(default: Any) -> bool:
    return type(default) in (int, float, str) and default not in (0, "auto")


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


def _list(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else text.split(",")
