"""IsoRankN's parameters."""

from pydantic import Field

from cyplugin.core.parameters import ADVANCED, Parameters


class AlignmentParameters(Parameters):
    alpha: float = Field(
        0.2,
        ge=0,
        lt=1,
        title="Weight of the networks",
        description="The share of a pair's score that comes from its interaction partners; "
        "the rest comes from its sequences.",
    )
    iterations: int = Field(
        3,
        ge=0,
        le=100,
        title="Iterations",
        description="How many times the scores are passed on to interaction partners.",
        json_schema_extra=ADVANCED,
    )
    beta: float = Field(
        0.9,
        gt=0,
        le=1,
        title="Closeness to the best match",
        description="A protein's possible orthologs in a species are those that score at least "
        "this share of its best match there. Lower values make larger groups.",
    )
    max_pairs: int = Field(
        1_000_000,
        ge=0,
        le=100_000_000,
        title="Pairs kept",
        description="For each two species, keep about this many scores of pairs whose sequences "
        "are not alike.",
        json_schema_extra=ADVANCED,
    )
