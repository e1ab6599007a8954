"""The parameters of RSRGM."""

from typing import Literal

from pydantic import Field

from cyplugin.core.parameters import ADVANCED
from cyplugin.methods.confidence.parameters import Confidence

PAPER_ITERATIONS = 150


class RsrgmParameters(Confidence):
    max_units: int | None = Field(
        default=None,
        ge=1,
        title="Most units",
        description="The most units to look for (the paper's K); leave blank to suit the network.",
    )
    sparsity: float = Field(
        default=2.0,
        ge=0,
        le=1000,
        title="Sparsity",
        description="Higher values give fewer and smaller units (the paper's lambda).",
    )
    smoothness: float = Field(
        default=0.5,
        ge=0,
        le=1000,
        title="Smoothness",
        description="Higher values pull interacting proteins into one unit (the paper's beta).",
    )
    threshold: float = Field(
        default=0.3,
        gt=0,
        le=10,
        title="Membership threshold",
        description="How strongly a protein must belong to a unit to be listed (the paper's tau).",
    )
    min_size: int = Field(
        default=3,
        ge=2,
        title="Smallest unit",
        description="Units with fewer proteins than this are left out.",
    )
    solver: Literal["search", "restarts"] = Field(
        default="search",
        title="Solver",
        description="'search' is fast; 'restarts' is the paper's far slower protocol.",
        json_schema_extra=ADVANCED,
    )
    restarts: int = Field(
        default=50,
        ge=1,
        le=10_000,
        title="Restarts",
        description="How many random starts the 'restarts' solver tries before keeping the best.",
        json_schema_extra=ADVANCED,
    )
    iterations: int | None = Field(
        default=None,
        ge=1,
        le=100_000,
        title="Iterations",
        description="How many times a fit is refined; leave blank to suit the network, or for 150 "
        "with 'restarts'.",
        json_schema_extra=ADVANCED,
    )

    @property
    def as_published(self) -> bool:
        return self.solver == "restarts"

    def seconds(self, edges: int) -> float:
        if self.as_published:
            return (0.3 + edges / 6_000) * self.restarts
        return 0.04 + min(edges / 1e5, 0.5 + edges / 5e5)

    def unheeded(self) -> dict[str, str]:
        return {"restarts": "solver = restarts"} if self.solver == "search" else {}
