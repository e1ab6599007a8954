"""From a network file to named clusters, for the CLI and the service."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.formats.networks import read_network
from cyplugin.methods.catalogue import check_parameters
from cyplugin.workflow import detection
from cyplugin.workflow.naming import Naming


def detect_file(
    path: Path,
    method: str,
    parameters: Mapping[str, Any],
    reading: Mapping[str, Any],
    naming: Naming,
    progress: Progress,
    *,
    species: str | None = None,
    others: Mapping[str, Network | Path | str] | None = None,
    orthologs: Path | None = None,
) -> Result:
    """`reading` holds the options of `read_network`; other species' files are read by default."""
    check_parameters(method, parameters)
    detection.check_cross_species(method, species, others, orthologs)
    network, steps = read_network(path, **reading), progress.part(0.1, 1.0)
    if not (species and others and orthologs):
        return naming.apply(detection.detect(network, method, parameters, steps))
    networks = {species: network} | {
        name: other if isinstance(other, Network) else read_network(other)
        for name, other in others.items()
    }
    found = detection.cross_species(
        networks, orthologs, id_column=naming.id_column, **steps.as_keywords(), **parameters
    )
    return naming.apply(found[species])
