"""All that can be asked of a run, declared once for the library, the CLI and the service."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, model_validator

from cyplugin.core.options import Extras, RunName
from cyplugin.core.parameters import File, Parameters, Spelling
from cyplugin.core.reading import Reading
from cyplugin.methods.catalogue import DEFAULT_METHOD, METHODS, method_called
from cyplugin.methods.confidence.parameters import Confidence
from cyplugin.methods.method import Method
from cyplugin.workflow.evidence import Evidence
from cyplugin.workflow.measuring import Measuring
from cyplugin.workflow.naming import Naming


class Species(Parameters):
    species: str | None = Field(
        None, title="Species", description="This network's species, for a cross-species run."
    )
    others: Annotated[dict[str, Any], Spelling("SPECIES=NETWORK", flag="--other")] = Field(
        {}, title="Other species", description="The other species' networks."
    )
    orthologs: File = Field(
        None, title="Orthologs", description="The ortholog file that links the species."
    )


class Background(Parameters):
    background: File = Field(
        None,
        title="Background network",
        description="Known interactions, such as BioGRID's, to bring in between proteins that were "
        "pulled down together, or among a list of hits.",
    )


class Placement(Parameters):
    """What applies only to a network in Cytoscape."""

    name: RunName | None = Field(
        None,
        title="Run name",
        description="The run's name; by default the method's. Reusing one replaces it.",
    )
    replace: bool = Field(
        True, title="Replace", description="Replace a run of this name; otherwise take a free name."
    )
    background_network: Annotated[str | StrictInt | None, Spelling("NAME|SUID")] = Field(
        None, title="Open background", description="An open network to use as the background."
    )
    selection: bool = Field(False, title="Selection", description="Use only the selected nodes.")
    grow: bool = Field(False, title="Grow", description="Grow complexes from the selected nodes.")


# The parts that need no Cytoscape.
ANALYSIS: dict[type[Parameters], str] = {
    Reading: "Reading the network",
    Background: "Pull-downs and hit lists",
    Evidence: "Function as evidence",
    Naming: "Names",
    Measuring: "Your measurements",
    Species: "Across species",
}


class Request(Placement, Species, Measuring, Naming, Evidence, Background, Reading):
    method: str = Field(DEFAULT_METHOD, title="Method", json_schema_extra={"enum": [*METHODS]})
    parameters: dict[str, Any] = Field({}, description="The method's parameters.")
    push: Extras = Field(default_factory=lambda: Extras.check({}))

    @classmethod
    def of_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """From keywords or options, where extras and parameters stand beside the rest."""
        own = cls.model_fields.keys() - {"parameters", "push"}
        extras = {key: value for key, value in keywords.items() if key in Extras.model_fields}
        fields = {key: value for key, value in keywords.items() if key in own}
        parameters = {key: value for key, value in keywords.items() if key not in fields | extras}
        return cls.check({**fields, "parameters": parameters, "push": Extras.check(extras)})

    @property
    def chosen_method(self) -> Method:
        return method_called(self.method)

    @property
    def settings(self) -> Confidence:
        return self.chosen_method.parameters.check(self.parameters)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        method = self.chosen_method
        method.parameters.check(self.parameters)
        across = (self.species, self.others, self.orthologs is not None)
        if any(across) and not all(across):
            raise ValueError(
                "A cross-species run needs this network's species, at least one other species' "
                "network, and an ortholog file"
            )
        if self.species and not method.across_species:
            able = " or ".join(name for name, each in METHODS.items() if each.across_species)
            raise ValueError(f"Only the {able} method works across species")
        if self.background is not None and self.background_network is not None:
            raise ValueError("Give one background, as a file or as an open network")
        if self.species in self.others:
            raise ValueError(f"The species {self.species!r} is given twice")
        if self.grow and (self.species or self.selection or not method.around_seeds):
            able = " or ".join(name for name, each in METHODS.items() if each.around_seeds)
            raise ValueError(f"Growing uses {able} on one whole network, from its selection")
        return self
