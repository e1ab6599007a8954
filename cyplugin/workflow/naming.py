"""The files that give clusters their names."""

from typing import Self

from pydantic import Field, model_validator

from cyplugin.core.parameters import File, Parameters
from cyplugin.core.result import Result


class Naming(Parameters):
    known: File = Field(
        None, title="Known complexes", description="Name clusters after the complexes in this file."
    )
    annotations: File = Field(
        None, title="Annotations", description="Name clusters by terms: GMT, GAF or GO slim."
    )
    ontology: File = Field(
        None, title="Ontology", description="The OBO file that goes with a GAF file."
    )
    fdr: float = Field(
        0.05, gt=0, le=1, title="Term FDR", description="The false discovery rate for terms."
    )
    id_column: str | None = Field(
        None,
        title="Identifier column",
        description="The network's identifier column to join files by; by default the best.",
    )

    @model_validator(mode="after")
    def _ontology_has_a_use(self) -> Self:
        if self.ontology and not self.annotations:
            raise ValueError("An ontology names the terms of a GAF file; give the annotations too")
        return self


def name_result(result: Result, naming: Naming) -> Result:
    if not (naming.known or naming.annotations):
        return result
    from cyplugin.workflow.assessment import annotate, enrich  # these load scipy

    if naming.known:
        result = annotate(result, naming.known, id_column=naming.id_column)
    if naming.annotations:
        result = enrich(
            result,
            naming.annotations,
            ontology=naming.ontology,
            fdr=naming.fdr,
            id_column=naming.id_column,
        )
    return result
