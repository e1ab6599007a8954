"""What several test modules need."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def shared(path):
    """A file of the reference material beside the project; skips the test where it is absent."""
    file = ROOT.parent / "shared" / path
    if not file.exists():
        pytest.skip(f"needs ../shared/{path}, which is not part of the repository")
    return file
