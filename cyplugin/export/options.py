"""The formats of a result, and what its pictures show. Importing this is quick."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field, field_validator

from cyplugin.core.parameters import Parameters

Format = Literal["txt", "tsv", "csv", "xlsx", "gmt", "json", "cx2", "html", "svg", "pdf", "png"]
FORMATS: tuple[str, ...] = get_args(Format)
MEDIA_TYPES = {
    "txt": "text/plain",
    "tsv": "text/tab-separated-values",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "gmt": "text/plain",
    "json": "application/json",
    "cx2": "application/json",
    "html": "text/html",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "png": "image/png",
}
# These draw the network, so a result that was read from a file cannot be written in them.
DRAWN = ("cx2", "html", "svg", "pdf", "png")
DIFFERENCE_FORMATS = ("tsv", "csv", "xlsx", "json", "svg", "pdf", "png")
MOST_SHOWN = 300


class MapOptions(Parameters):
    """What the map shows, in the formats that hold one."""

    clusters: (
        Annotated[int, Field(ge=1, le=MOST_SHOWN, strict=True)]
        | Annotated[list[str], Field(min_length=1, max_length=MOST_SHOWN)]
        | None
    ) = Field(
        None,
        title="Clusters to map",
        description="Map so many of the best clusters, or these; by default all that can be read.",
    )
    color_by: str | None = Field(
        None, title="Fill nodes by", description="Fill the map's proteins by this numeric column."
    )

    @field_validator("clusters", mode="before")
    @classmethod
    def _one_name_is_a_list(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value
