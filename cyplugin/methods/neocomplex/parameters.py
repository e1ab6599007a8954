"""NEOComplex's parameters."""

from typing import Literal, Self

from pydantic import Field, model_validator

from cyplugin.core.parameters import ADVANCED
from cyplugin.methods.confidence.parameters import Confidence


class NeoComplexParameters(Confidence):
    stringency: float = Field(
        0.25,
        ge=0.01,
        le=1,
        title="Stringency",
        description="Raise it for fewer and tighter complexes, or lower it to see weaker ones too.",
    )
    min_size: int = Field(
        3,
        ge=2,
        title="Smallest complex",
        description="Leave out complexes with fewer proteins; 2 adds dimers.",
    )
    max_size: int = Field(
        2000,
        ge=3,
        title="Largest complex",
        description="Stop growing a complex once it has this many proteins.",
        json_schema_extra=ADVANCED,
    )
    max_overlap: float = Field(
        0.5,
        ge=0,
        le=1,
        title="Overlap limit",
        description="Of two complexes whose overlap score is above this, keep only the better "
        "(0 allows no shared protein, 1 removes only exact copies).",
    )
    growth: Literal["adaptive", "density"] = Field(
        "adaptive",
        title="Growth rule",
        description="Adaptive lets each complex find its own boundary; density is the NEOComplex "
        "paper's rule, which stops at a fixed density.",
        json_schema_extra=ADVANCED,
    )
    min_density: float = Field(
        0.25,
        gt=0,
        le=1,
        title="Lowest density",
        description="With the density rule, stop growing a complex before the mean NECC of its "
        "protein pairs falls below this.",
        json_schema_extra=ADVANCED,
    )

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        if self.min_size > self.max_size:
            raise ValueError(f"min_size ({self.min_size}) is above max_size ({self.max_size})")
        return self

    @property
    def as_published(self) -> bool:
        return self.growth == "density"

    def unheeded(self) -> dict[str, str]:
        if self.growth == "density":
            return {"stringency": "growth = adaptive"}
        return {"min_density": "growth = density"}
