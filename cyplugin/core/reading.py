"""How interactions are read, declared once for files, graphs and open networks."""

from typing import Annotated

from pydantic import Field

from cyplugin.core.parameters import Parameters, Spelling

AUTO_WEIGHT = "auto"
NO_WEIGHT = "none"


class EdgeChoice(Parameters):
    """What applies to a network from any source."""

    weight: Annotated[str | int | None, Spelling("COLUMN")] = Field(
        AUTO_WEIGHT,
        title="Confidence",
        description="The confidence column, or 'none'. By default STRING's score, or a column "
        "called weight or confidence.",
    )
    min_weight: float | None = Field(
        None, title="Lowest confidence", description="Ignore interactions with a lower confidence."
    )


class Reading(EdgeChoice):
    """That, and what applies to files alone."""

    columns: Annotated[tuple[str | int, ...] | None, Spelling("A,B", commas=True)] = Field(
        None,
        title="Protein columns",
        description="The two columns that hold the proteins, by name or number.",
    )
    organism: str | int | None = Field(
        None,
        title="Organism",
        description="The organism to keep, by name or NCBI taxon id, or 'all'.",
    )
    header: bool | None = Field(
        None, title="Header", description="Say if the first row is a header."
    )
    genetic: bool = Field(
        False, title="Genetic interactions", description="Keep genetic interactions too."
    )
