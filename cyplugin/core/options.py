"""What to pull and what to push, declared once for the library, the CLI and the service."""

from typing import Annotated

from pydantic import AfterValidator, Field

from cyplugin.core.errors import InputError
from cyplugin.core.parameters import Parameters

DEFAULT_CYREST = "http://127.0.0.1:1234/v1"
CYREST_VARIABLE = "CYPLUGIN_CYREST"
DEFAULT_TIMEOUT = 120.0
DEFAULT_PORT = 8642
MAX_EXTRAS = 100  # Cytoscape slows down badly with many groups or networks
MOST_SHOWN = 300  # clusters in one picture
STAGING = "cyplugin-unfinished"  # the namespace of columns that are still being written


def check_run_name(name: str) -> str:
    """A run's name goes into column names, addresses and commands, which quote badly."""
    plain = name[:1].isalnum() and all(letter.isalnum() or letter in " _.+=-" for letter in name)
    if not plain or len(name) > 60 or name.endswith(" ") or name.casefold() == STAGING:
        raise InputError(
            f"A run cannot be called {name!r:.80}; use up to 60 letters, digits, spaces "
            "and _ . + = -, starting with a letter or digit."
        )
    return name


RunName = Annotated[str, AfterValidator(check_run_name)]
# So many of the best clusters, or these by name.
ClusterChoice = (
    Annotated[int, Field(ge=0, le=MAX_EXTRAS, strict=True)]
    | Annotated[list[str], Field(max_length=MAX_EXTRAS)]
)
ShownClusters = (
    Annotated[int, Field(ge=1, le=MOST_SHOWN, strict=True)]
    | Annotated[list[str], Field(min_length=1, max_length=MOST_SHOWN)]
    | None
)


class Extras(Parameters):
    """What a run adds to Cytoscape besides its columns."""

    style: bool = Field(True, description="Create and apply a style of the run's own.")
    color_by: str | None = Field(
        None, description="Fill nodes by this numeric column, and show clusters in the border."
    )
    layout: bool = Field(
        False,
        title="Map",
        description="Lay the network out as a map of named clusters; remove undoes it.",
    )
    clusters: ShownClusters = Field(
        None,
        title="Clusters to show",
        description="The clusters of the map and the overview; by default all that can be read.",
    )
    groups: ClusterChoice = Field(0, description="Make Cytoscape groups of these clusters.")
    subnetworks: ClusterChoice = Field(
        0, description="Open these clusters together, as one subnetwork."
    )
    separate: bool = Field(False, description="Open a subnetwork for each of those clusters.")
    overview: bool = Field(False, description="Open a network with one node for each cluster.")
    predicted_edges: bool = Field(
        False, description="Add the edges that orthology predicts to the network, marked."
    )
    background_edges: bool = Field(
        False, description="Add the clusters' edges from the background to the network, marked."
    )
    side_by_side: ClusterChoice = Field(
        0, description="Open these clusters beside their counterparts in other species."
    )
