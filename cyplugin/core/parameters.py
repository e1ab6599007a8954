"""The base of every set of parameters.

Each set is declared once, and drives the library's checks, the CLI's options, the API's schema
and the panel's form. A field's `title` and `description` are what a biologist reads there.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, WithJsonSchema, field_validator

from cyplugin.core.errors import InputError

# As a field's `json_schema_extra`, folds it away in the panel.
ADVANCED: dict[str, Any] = {"advanced": True}


@dataclass(frozen=True)
class Spelling:
    """In a field's annotation, says how the command line takes it."""

    metavar: str
    commas: bool = False  # a list in one option; other lists and dicts repeat theirs
    flag: str | None = None


FILE = Spelling("FILE")
# A path, or what a reader made of one. Over HTTP it is the id of an upload, and never a path.
File = Annotated[Any, FILE, WithJsonSchema({"type": ["string", "null"], "format": "upload"})]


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

    def changed(self) -> dict[str, Any]:
        """The values that are not the defaults."""
        return {
            name: value
            for name, field in type(self).model_fields.items()
            if (value := getattr(self, name)) is not field.default
            and (field.default is None or value != field.get_default(call_default_factory=True))
        }

    def values_of(self, part: type["Parameters"]) -> dict[str, Any]:
        """The values of the fields that these parameters have from `part`."""
        return {name: getattr(self, name) for name in part.model_fields}

    @classmethod
    def file_fields(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if FILE in field.metadata]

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
