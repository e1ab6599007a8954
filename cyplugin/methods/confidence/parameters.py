"""The parameters that every method shares."""

from typing import Literal

from pydantic import Field

from cyplugin.core.parameters import ADVANCED, Parameters

USUAL_MAX_Q = 0.05
RESAMPLES = 20
AUTO_SECONDS = 1.5  # support="auto" resamples if that should take no longer


class Confidence(Parameters):
    max_q: float | None = Field(
        None,
        gt=0,
        le=1,
        title="Highest q-value",
        description="Leave out clusters that chance could explain; 1 shows them all. By default "
        f"{USUAL_MAX_Q}, or 1 with a paper's own protocol.",
        json_schema_extra=ADVANCED,
    )
    support: bool | Literal["auto"] = Field(
        False,
        title="Support",
        description="Run again with some interactions left out, to tell each cluster's core from "
        "its doubtful members.",
        json_schema_extra=ADVANCED,
    )
    seed: int = Field(
        0,
        ge=0,
        title="Random seed",
        description="For RSRGM's fit and for support. The same seed gives the same result.",
        json_schema_extra=ADVANCED,
    )

    @property
    def as_published(self) -> bool:
        """Whether these settings are a paper's protocol, which no q-value filters unasked."""
        return False

    @property
    def q_limit(self) -> float:
        return self.max_q or (1.0 if self.as_published else USUAL_MAX_Q)

    def seconds(self, edges: int) -> float:
        """Roughly what one run takes. No clock is read, so "auto" decides alike everywhere."""
        return 0.005 + edges / 1e6

    def support_seconds(self, edges: int) -> float:
        """Roughly what resampling adds, on two cores."""
        return self.seconds(edges) * RESAMPLES / 2

    def wants_support(self, edges: int) -> bool:
        if self.support == "auto":
            return self.support_seconds(edges) <= AUTO_SECONDS
        return self.support
