"""The parameters of RSRGM."""

from typing import Literal

from pydantic import Field

from cyplugin.core.parameters import ADVANCED, Parameters


class RsrgmParameters(Parameters):
    max_units: int | None = Field(
        None,
        ge=1,
        title="Most units",
        description="The most units to look for (the paper's K); leave blank to suit the network.",
    )
    sparsity: float = Field(
        2.0,
        ge=0,
        le=1000,
        title="Sparsity",
        description="Higher values give fewer and smaller units (the paper's lambda).",
    )
    smoothness: float = Field(
        1.0,
        ge=0,
        le=1000,
        title="Smoothness",
        description="Higher values pull interacting proteins into one unit (the paper's beta).",
    )
    threshold: float = Field(
        0.3,
        gt=0,
        le=10,
        title="Membership threshold",
        description="How strongly a protein must belong to a unit to be listed (the paper's tau).",
    )
    min_size: int = Field(
        3,
        ge=2,
        title="Smallest unit",
        description="Units with fewer proteins than this are left out.",
    )
    solver: Literal["search", "restarts"] = Field(
        "search",
        title="Solver",
        description="'search' is fast; 'restarts' is the paper's far slower protocol.",
        json_schema_extra=ADVANCED,
    )
    restarts: int = Field(
        50,
        ge=1,
        le=10_000,
        title="Restarts",
        description="How many random starts the 'restarts' solver tries before keeping the best.",
        json_schema_extra=ADVANCED,
    )
    iterations: int = Field(
        150,
        ge=1,
        le=100_000,
        title="Iterations",
        description="How many times a fit is refined; more take longer and fit a little better.",
        json_schema_extra=ADVANCED,
    )
    seed: int = Field(
        0,
        ge=0,
        title="Random seed",
        description="The same seed gives the same result; another shows how stable the units are.",
        json_schema_extra=ADVANCED,
    )
