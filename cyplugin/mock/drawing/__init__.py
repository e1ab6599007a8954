"""Pictures of views. Importing this loads matplotlib."""

from cyplugin.mock.drawing.canvas import draw

__all__ = ["draw"]
