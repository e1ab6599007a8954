"""What Cytoscape draws over a node when a cell describes it: a ring, or a coat of one colour."""

from functools import lru_cache

import orjson

from cyplugin.figures.colours import WHITE


@lru_cache(4096)
def ring_chart(colours: tuple[str, ...]) -> str:
    chart = {
        "cy_values": [1] * len(colours),
        "cy_colors": colours,
        "cy_holeSize": 0.7,
        "cy_startAngle": 90,
        "cy_borderWidth": 1,
        "cy_borderColor": WHITE,
    }
    return "org.cytoscape.RingChart:" + orjson.dumps(chart).decode()


def coat(colour: str) -> str:
    """For a node whose colour the style cannot tell, as it maps only one column to the fill."""
    gradient = {"cy_gradientFractions": [0.0, 1.0], "cy_gradientColors": [colour, colour]}
    return "org.cytoscape.LinearGradient:" + orjson.dumps(gradient).decode()
