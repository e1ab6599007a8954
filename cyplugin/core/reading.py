"""How interactions are read, declared once for files, graphs and open networks."""

from typing import Annotated, Any

from pydantic import Field, field_validator

from cyplugin.core.errors import InputError
from cyplugin.core.parameters import Parameters, Spelling

AUTO_WEIGHT = "auto"
NO_WEIGHT = "none"


class GeneListError(InputError):
    """A file lists proteins, where pairs of them were expected."""


class EdgeChoice(Parameters):
    """What applies to a network from any source."""

    weight: Annotated[str | int | None, Spelling("COLUMN")] = Field(
        AUTO_WEIGHT,
        title="Confidence",
        description="The confidence column, or 'none'. By default STRING's experimental "
        "evidence, or a column with a title such as weight, score or confidence.",
    )
    min_weight: float | None = Field(
        None, title="Lowest confidence", description="Ignore interactions with a lower confidence."
    )
    where: Annotated[tuple[str, ...] | None, Spelling("CONDITION")] = Field(
        None,
        title="Keep only",
        description="Keep the interactions that meet a condition on any column, such as "
        "BFDR<=0.01. By default pull-downs keep BFDR<=0.05.",
    )
    label_column: Annotated[str | None, Spelling("COLUMN")] = Field(
        None,
        title="Protein names",
        description="The column of names to show. By default gene symbols, if there are any.",
    )

    @field_validator("where", mode="before")
    @classmethod
    def _one_or_several(cls, value: Any) -> Any:
        return (value,) if isinstance(value, str) else value


class Reading(EdgeChoice):
    """That, and what applies to files alone."""

    columns: Annotated[tuple[str | int, ...] | None, Spelling("A,B", commas=True)] = Field(
        None,
        title="Protein columns",
        description="The two columns that hold the proteins, by name or number.",
    )
    sheet: Annotated[str | int | None, Spelling("NAME")] = Field(
        None,
        title="Sheet",
        description="The sheet of a workbook, or the network of a Cytoscape session.",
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
