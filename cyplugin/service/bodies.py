"""Requests as HTTP spells them: a file is the id of an upload, and never a path."""

from pathlib import Path
from typing import Self, TypeVar

from pydantic import Field, StrictInt, model_validator

from cyplugin.core.parameters import Parameters
from cyplugin.cytoscape.networks import NetworkChoice, find_network
from cyplugin.methods.catalogue import METHODS
from cyplugin.service.state import service
from cyplugin.workflow.request import Request

Body = TypeVar("Body", bound=Parameters)


class NetworkSource(Parameters):
    network: StrictInt | str | None = Field(None, description="An open network's SUID or name.")
    file: str | None = Field(None, description="Or the id of an uploaded network file.")

    @model_validator(mode="after")
    def _only_one(self) -> Self:
        if self.network is not None and self.file is not None:
            raise ValueError("Give a network or a file, not both")
        return self

    def resolve(self) -> int | Path:
        """Pinned now, so that a later change of the current network does not move the job."""
        return pin(self.network) if self.file is None else service().uploads.path(self.file)


class HttpRequest(Request):
    others: dict[str, NetworkSource] = Field({}, description="Other species' networks, by species.")

    def plain(self) -> Request:
        """With paths for the ids of uploads, and SUIDs or paths for networks."""
        others = {species: other.resolve() for species, other in self.others.items()}
        values = with_paths(self).values_of(Request)
        return Request.model_construct(**values).model_copy(update={"others": others})


class PreviewRequest(HttpRequest, NetworkSource):
    pass


class JobRequest(HttpRequest, NetworkSource):
    method: str = Field(title="Method", json_schema_extra={"enum": [*METHODS]})
    open: bool = Field(False, description="Open the file as a new network, to hold the run.")


def pin(network: NetworkChoice) -> int:
    rest = service().cytoscape.rest
    rest.version()
    return find_network(rest, network).suid


def with_paths(body: Body) -> Body:
    return body.model_copy(update=service().uploads.named_in(body))
