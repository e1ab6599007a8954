"""The files that give clusters their names."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, model_validator

from cyplugin.core.parameters import ADVANCED, File, Parameters, Spelling
from cyplugin.core.result import Result

if TYPE_CHECKING:
    from cyplugin.core.network import Network


class Naming(Parameters):
    references: Annotated[str | None, Spelling("ORGANISM")] = Field(
        None,
        title="Reference data",
        description="An organism whose downloaded data gives names, identifiers and, for "
        "pull-downs and lists, known interactions.",
    )
    known: File = Field(
        None, title="Known complexes", description="Name clusters after the complexes in this file."
    )
    annotations: File = Field(
        None, title="Annotations", description="Name clusters by terms: GAF, GMT or a table."
    )
    ontology: File = Field(
        None, title="Ontology", description="The OBO file that goes with a GAF file."
    )
    fdr: float = Field(
        0.05, gt=0, le=1, title="Term FDR", description="The false discovery rate for terms."
    )
    term_background: File = Field(
        None,
        title="Background for terms",
        description="A list of the proteins that could have been found; by default the network's.",
        json_schema_extra=ADVANCED,
    )
    id_map: File = Field(
        None,
        title="Identifier map",
        description="A table of synonyms that joins other files and gives readable names.",
    )
    map_label: Annotated[str | None, Spelling("COLUMN")] = Field(
        None,
        title="Names from the map",
        description="The identifier map's column to show; by default its gene symbols.",
        json_schema_extra=ADVANCED,
    )
    set_columns: Annotated[tuple[str | int, ...] | None, Spelling("PROTEINS,SETS", commas=True)] = (
        Field(
            None,
            max_length=2,
            title="Columns of sets",
            description="In a table of sets, the column of proteins and that of their sets.",
            json_schema_extra=ADVANCED,
        )
    )
    id_column: str | None = Field(
        None,
        title="Identifier column",
        description="The network's identifier column to join files by; by default the best.",
    )

    @model_validator(mode="after")
    def _ontology_has_a_use(self) -> Self:
        if self.ontology and not (
            self.annotations or self.references or getattr(self, "evidence", None)
        ):
            raise ValueError("An ontology names the terms of a GAF file; give the annotations too")
        return self


def identify(network: Network, naming: Naming) -> Network:
    """With the identifiers and readable names of the map, if there is one."""
    if naming.references:
        from cyplugin.workflow.references import supplied

        naming = supplied(naming, "id_map")
    if naming.id_map is None:
        return network
    from cyplugin.workflow.sets import open_id_map

    return open_id_map(naming.id_map).apply(network, naming.map_label)


def name_result(result: Result, naming: Naming) -> Result:
    given = naming.known, naming.annotations, naming.id_map, naming.references
    if all(value is None for value in given):
        return result
    from cyplugin.workflow.annotating import name_clusters  # this loads scipy

    return name_clusters(result, naming)
