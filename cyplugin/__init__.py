"""Find overlapping protein complexes, in Cytoscape or in files.

Names are imported on first use, so that importing the package is quick and has no side effects.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cyplugin.core.version import __version__ as __version__

if TYPE_CHECKING:
    from cyplugin.core.differences import Difference as Difference
    from cyplugin.core.errors import CancelledError as CancelledError
    from cyplugin.core.errors import CypluginError as CypluginError
    from cyplugin.core.errors import CytoscapeError as CytoscapeError
    from cyplugin.core.errors import CytoscapeUnavailableError as CytoscapeUnavailableError
    from cyplugin.core.errors import EmptyFileError as EmptyFileError
    from cyplugin.core.errors import InputError as InputError
    from cyplugin.core.errors import LimitError as LimitError
    from cyplugin.core.errors import NotFoundError as NotFoundError
    from cyplugin.core.identifiers import NoMatchError as NoMatchError
    from cyplugin.core.network import Network as Network
    from cyplugin.core.reading import GeneListError as GeneListError
    from cyplugin.core.result import Cluster as Cluster
    from cyplugin.core.result import Result as Result
    from cyplugin.export.differences import write_difference as write_difference
    from cyplugin.export.results import write_result as write_result
    from cyplugin.formats.networks import as_network as as_network
    from cyplugin.formats.networks import read_network as read_network
    from cyplugin.formats.orthologs import read_orthologs as read_orthologs
    from cyplugin.formats.sets import read_sets as read_sets
    from cyplugin.formats.similarity import read_similarity as read_similarity
    from cyplugin.references import get_references as get_references
    from cyplugin.references import list_references as list_references
    from cyplugin.workflow.annotating import annotate as annotate
    from cyplugin.workflow.annotating import clear_names as clear_names
    from cyplugin.workflow.annotating import enrich as enrich
    from cyplugin.workflow.assessment import compare as compare
    from cyplugin.workflow.assessment import evaluate as evaluate
    from cyplugin.workflow.assessment import resample as resample
    from cyplugin.workflow.assessment import sweep as sweep
    from cyplugin.workflow.desktop import Cytoscape as Cytoscape
    from cyplugin.workflow.detection import align as align
    from cyplugin.workflow.detection import cross_species as cross_species
    from cyplugin.workflow.detection import detect as detect
    from cyplugin.workflow.detection import grow as grow
    from cyplugin.workflow.detection import necc as necc
    from cyplugin.workflow.detection import neocomplex as neocomplex
    from cyplugin.workflow.detection import rsrgm as rsrgm
    from cyplugin.workflow.differences import diff as diff
    from cyplugin.workflow.importing import read_result as read_result
    from cyplugin.workflow.measuring import measure as measure
    from cyplugin.workflow.runs import Run as Run

_EXPORTS = {
    "core.differences": ("Difference",),
    "core.errors": (
        "CancelledError",
        "CypluginError",
        "CytoscapeError",
        "CytoscapeUnavailableError",
        "EmptyFileError",
        "InputError",
        "LimitError",
        "NotFoundError",
    ),
    "core.identifiers": ("NoMatchError",),
    "core.reading": ("GeneListError",),
    "references": ("get_references", "list_references"),
    "core.network": ("Network",),
    "core.result": ("Cluster", "Result"),
    "export.differences": ("write_difference",),
    "export.results": ("write_result",),
    "formats.networks": ("as_network", "read_network"),
    "formats.orthologs": ("read_orthologs",),
    "formats.sets": ("read_sets",),
    "formats.similarity": ("read_similarity",),
    "workflow.annotating": ("annotate", "clear_names", "enrich"),
    "workflow.assessment": ("compare", "evaluate", "resample", "sweep"),
    "workflow.desktop": ("Cytoscape",),
    "workflow.detection": (
        "align",
        "cross_species",
        "detect",
        "grow",
        "necc",
        "neocomplex",
        "rsrgm",
    ),
    "workflow.differences": ("diff",),
    "workflow.measuring": ("measure",),
    "workflow.importing": ("read_result",),
    "workflow.runs": ("Run",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cyplugin' has no attribute {name!r}")
    return getattr(import_module(f"cyplugin.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
