"""The methods by name. Importing this does not load numba."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from cyplugin.core.errors import InputError
from cyplugin.core.neocomplex_parameters import NeoComplexParameters
from cyplugin.core.parameters import Parameters
from cyplugin.core.rsrgm_parameters import RsrgmParameters

MethodName: TypeAlias = Literal["neocomplex", "rsrgm"]
DEFAULT_METHOD: MethodName = "neocomplex"
PARAMETERS: dict[str, type[Parameters]] = {
    "neocomplex": NeoComplexParameters,
    "rsrgm": RsrgmParameters,
}
TITLES = {"neocomplex": "NEOComplex", "rsrgm": "RSRGM"}
DESCRIPTIONS = {
    "neocomplex": "Overlapping complexes from dense neighbourhoods. Fast, and the most accurate.",
    "rsrgm": "Complexes, and also sparse functional units such as the partners of one hub.",
}


def check_parameters(method: str, values: Mapping[str, Any]) -> Any:
    if method not in PARAMETERS:
        raise InputError(f"Unknown method {method!r}; choose from: {', '.join(PARAMETERS)}.")
    return PARAMETERS[method].check(values)
