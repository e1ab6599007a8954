"""The files that give clusters their names."""

from dataclasses import dataclass
from pathlib import Path

from cyplugin.core.errors import InputError
from cyplugin.core.result import Result


@dataclass(frozen=True)
class Naming:
    known: str | Path | None = None  # known complexes
    annotations: str | Path | None = None  # GMT, GAF or SGD's slim mapping
    ontology: str | Path | None = None  # a GAF's OBO file
    fdr: float = 0.05
    id_column: str | None = None

    def __post_init__(self) -> None:
        if self.ontology and not self.annotations:
            raise InputError("An ontology names the terms of a GAF file; give the annotations too.")

    def apply(self, result: Result) -> Result:
        if not (self.known or self.annotations):
            return result
        from cyplugin.workflow.assessment import annotate, enrich  # these load scipy

        if self.known:
            result = annotate(result, self.known, id_column=self.id_column)
        if self.annotations:
            result = enrich(
                result,
                self.annotations,
                ontology=self.ontology,
                fdr=self.fdr,
                id_column=self.id_column,
            )
        return result
