"""A stand-in for Cytoscape's CyREST server."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cyplugin.mock.desktop import MockCytoscape

__all__ = ["MockCytoscape"]


def __getattr__(name: str) -> Any:
    # pytest imports this package in every run, for the fixture, so it must cost nothing.
    if name != "MockCytoscape":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cyplugin.mock.desktop import MockCytoscape

    return MockCytoscape
