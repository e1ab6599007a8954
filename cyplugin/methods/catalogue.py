"""The methods by name. A new one needs a folder with its `METHOD`, and a place in this list."""

from cyplugin.core.errors import InputError
from cyplugin.methods import neocomplex, rsrgm
from cyplugin.methods.method import Method

METHODS = {method.name: method for method in (neocomplex.METHOD, rsrgm.METHOD)}
DEFAULT_METHOD = neocomplex.METHOD.name


def method_called(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"Unknown method {name!r}; choose from: {', '.join(METHODS)}.")
    return METHODS[name]
