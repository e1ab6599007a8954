"""Every colour that is drawn."""

from collections.abc import Sequence
from functools import lru_cache

INK = "#14191F"
QUIET_INK = "#55606C"
WHITE = "#FFFFFF"
EDGE_COLOUR = "#66727F"
FAINT_EDGE_COLOUR = "#C5CCD4"  # pale in itself, as Cytoscape's rough drawing ignores opacity
PARTNER_EDGE_COLOUR = "#8E6BB8"
PREDICTED_COLOUR = "#D1495B"
ORTHOLOGY_COLOUR = "#7B61B8"
BAIT_COLOUR = "#FFD75E"
BAIT_EDGE_COLOUR = "#B8860B"
UNASSIGNED = "#DADDE1"
# Light enough for black labels. The first ones stay apart for colour-blind readers.
PALETTE = (
    "#77AADD", "#EE8866", "#44BB99", "#EEDD88", "#FFAABB", "#99DDFF", "#BBCC33", "#C49BE0",
    "#F2B04C", "#8FD694", "#D98CB3", "#6FC7CF", "#C9A27E", "#9FA8F0", "#E8786F", "#B5B861",
)  # fmt: skip
# Low, zero and high values. Black labels can be read on all three.
COLD, NEUTRAL, WARM = "#529DD6", "#FFFFFF", "#F0705A"
NOT_MEASURED = "#B4B4B4"
GAINED, LOST, REWIRED, UNCHANGED = "#44BB99", "#F2994A", "#C49BE0", "#B4C3D3"
# For clusters, where red and blue stand for values.
BESIDE_FILL = ("#2E8B57", "#C9A400", "#4D4D4D", "#86B817", "#7A6A2F", "#14532D")


def channels(colour: str) -> Sequence[int]:
    return bytes.fromhex(colour[1:])


@lru_cache(1024)
def mixed(first: str, second: str, share: float) -> str:
    """`first`, moved so far towards `second`."""
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex().upper()
