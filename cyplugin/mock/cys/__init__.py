"""Session files, as Cytoscape 3 writes and reads them."""

from cyplugin.mock.cys.opening import read_session
from cyplugin.mock.cys.saving import write_session

__all__ = ["read_session", "write_session"]
