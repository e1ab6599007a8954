"""The pytest plugin. It is loaded wherever cyplugin is installed, so it imports the mock late."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from cyplugin.mock.desktop import MockCytoscape


@pytest.fixture
def mock_cytoscape() -> Iterator[MockCytoscape]:
    """An empty stand-in for Cytoscape on a free loopback port; its `url` includes /v1."""
    from cyplugin.mock.desktop import MockCytoscape

    with MockCytoscape() as mock:
        yield mock
