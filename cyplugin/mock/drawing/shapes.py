"""Node outlines and line patterns."""

import numpy as np
from matplotlib.path import Path

# Corners in a box of side 1 around the origin, with y growing downwards.
_CORNERS = {
    "RECTANGLE": [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    "TRIANGLE": [(0, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    "DIAMOND": [(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)],
    "PARALLELOGRAM": [(-0.5, -0.5), (0.17, -0.5), (0.5, 0.5), (-0.17, 0.5)],
    "HEXAGON": [(-0.25, -0.5), (0.25, -0.5), (0.5, 0), (0.25, 0.5), (-0.25, 0.5), (-0.5, 0)],
    "OCTAGON": [(0.541 * np.cos(a), 0.541 * np.sin(a)) for a in np.arange(1, 16, 2) * np.pi / 8],
    "VEE": [(-0.5, -0.5), (0, -0.17), (0.5, -0.5), (0, 0.5)],
}

# Dashes and gaps, in line widths. Cytoscape's fancier lines are drawn solid.
DASHES = {
    "LONG_DASH": (4, 2),
    "MARQUEE_DASH": (4, 2),
    "EQUAL_DASH": (2, 2),
    "MARQUEE_EQUAL": (2, 2),
    "DASH_DOT": (4, 2, 1, 2),
    "MARQUEE_DASH_DOT": (4, 2, 1, 2),
    "DOT": (1, 2),
}


def outline(shape: str, centre: tuple[float, float], width: float, height: float) -> Path:
    size = np.array([width, height])
    if shape == "ELLIPSE":
        return placed(Path.unit_circle(), centre, size / 2)
    corners = _rounded(size) if shape == "ROUND_RECTANGLE" else np.array(_CORNERS[shape]) * size
    return Path(np.vstack([corners, corners[:1]]) + centre, closed=True)


def placed(path: Path, centre: tuple[float, float], scale: np.ndarray | float) -> Path:
    return Path(np.asarray(path.vertices) * scale + centre, path.codes)


def _rounded(size: np.ndarray) -> np.ndarray:
    radius = min(size.min() / 4, 12.0)
    angles = np.linspace(0, np.pi / 2, 7) + np.pi / 2 * np.arange(4)[:, None]
    arcs = radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    signs = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    return (arcs + (signs * (size / 2 - radius))[:, None]).reshape(-1, 2)
