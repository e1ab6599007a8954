"""For public functions whose keywords are spelled out, so that `help()` and editors show them."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from cyplugin.core.errors import InputError

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


def checks_keywords(function: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
    """An unknown keyword is an `InputError` that lists the known ones, as on every other front."""
    code = function.__code__
    known = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    assert not code.co_flags & inspect.CO_VARKEYWORDS

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Outcome:
        for name in keywords.keys() - known:
            choices = ", ".join(known[code.co_argcount :])
            raise InputError(f"Unknown parameter {name!r}; choose from: {choices}.")
        return function(*arguments, **keywords)

    return checked


def keywords_of(scope: dict[str, Any], *leave_out: str) -> dict[str, Any]:
    """A function's arguments, from `locals()` in its first line, with its `**parameters` spread."""
    skipped = ("self", "progress", "cancel", "parameters", *leave_out)
    given = {name: value for name, value in scope.items() if name not in skipped}
    return given | scope.get("parameters", {})
