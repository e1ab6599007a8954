"""The sorts of line between two proteins, and how each looks."""

from dataclasses import dataclass, replace

from cyplugin.figures.colours import BAIT_EDGE_COLOUR, EDGE_COLOUR, PREDICTED_COLOUR
from cyplugin.figures.picture import Lines, Points


@dataclass(frozen=True)
class LinkLook:
    meaning: str
    colour: str
    width: float
    opacity: float
    plenty: int  # more lines than this are drawn fainter, so that they never hide the rest
    dashed: bool = False

    def for_count(self, count: int) -> "LinkLook":
        return replace(self, opacity=self.opacity * min(self.plenty / max(count, 1), 1) ** 0.5)

    def lines(self, starts: Points, ends: Points) -> Lines:
        return Lines(starts, ends, self.colour, self.width, self.opacity, self.dashed)


WITHIN, BETWEEN, CAUGHT, BOUND = "within", "between", "bait", "partner"
BACKGROUND, PREDICTED = "background", "predicted"
# From the back to the front.
LINK_LOOKS = {
    BETWEEN: LinkLook("Between clusters", "#8A96A3", 1.0, 0.35, 150),
    BOUND: LinkLook("To a partner", EDGE_COLOUR, 1.2, 0.5, 400),
    WITHIN: LinkLook("Interaction", EDGE_COLOUR, 1.4, 0.6, 3000),
    BACKGROUND: LinkLook("Known from the background", EDGE_COLOUR, 1.3, 0.6, 3000, dashed=True),
    CAUGHT: LinkLook("Pulled down by a bait", BAIT_EDGE_COLOUR, 1.8, 0.75, 200),
    PREDICTED: LinkLook("Predicted from another species", PREDICTED_COLOUR, 2.0, 0.9, 400, True),
}
# In a whole network: the edges that leave the map, or never touch it. Too many are not drawn.
ELSEWHERE = LinkLook("", "#8A96A3", 1.0, 0.3, 100)
MOST_ELSEWHERE = 20_000
