"""The base of every set of parameters.

Each set is declared once, and drives the library's checks, the CLI's options, the API's schema
and the panel's form. A field's `title` and `description` are what a biologist reads there.
"""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from cyplugin.core.errors import InputError

# As a field's `json_schema_extra`, folds it away in the panel.
ADVANCED: dict[str, Any] = {"advanced": True}


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @field_validator("*")
    @classmethod
    def _fits_kernels_and_json(cls, value: Any) -> Any:
        if isinstance(value, int) and abs(value) >= 2**53:
            raise ValueError("the number is too large")
        return value

    def unheeded(self) -> dict[str, str]:
        """Parameters that have no effect with these settings, each with the setting it needs."""
        return {}

    @classmethod
    def check(cls, values: Mapping[str, Any]) -> Self:
        """Validate `values`; the error names the parameter, what it takes and what it got."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            name = ".".join(str(part) for part in problem["loc"])
            if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
                choices = ", ".join(cls.model_fields)
                raise InputError(f"Unknown parameter {name!r}; choose from: {choices}.") from None
            raise InputError(describe_problem(error)) from None


def describe_problem(error: ValidationError) -> str:
    """The first thing that is wrong, as one sentence."""
    problem = error.errors()[0]
    # A field that takes several types has the name of the first in its location.
    parts = [str(part) for part in problem["loc"] if part not in ("int", "constrained-int")]
    name = ".".join(parts)
    reason = problem["msg"].removeprefix("Value error, ").rstrip(".")
    if not name:
        return f"{reason}."
    if problem["type"] == "missing":
        return f"{name} is required."
    return f"Invalid {name} {problem['input']!r:.60}: {reason[0].lower()}{reason[1:]}."
