"""What a protein's symbol says about it, and the entries of the key that explain that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cyplugin.core.summary import Node
from cyplugin.figures.charts import coat, ring_chart
from cyplugin.figures.colours import BAIT_COLOUR, PALETTE, QUIET_INK, UNASSIGNED, WHITE, mixed
from cyplugin.figures.fill import Fill
from cyplugin.figures.keys import Entry, not_measured
from cyplugin.figures.membership import Membership
from cyplugin.figures.symbols import DOUBTFUL, Role, Symbol

ROLE_MEANINGS: dict[Role, str] = {
    "complex": "Protein",
    "orthology": "In an orthology complex",
    "non-cohesive": "In a non-cohesive unit",
    "bait": "Bait",
}


@dataclass(frozen=True)
class Looks:
    ringed: Membership  # the clusters that rings tell of
    shown: Membership
    colours: Mapping[str, str]
    fill: Fill | None

    def symbol(self, node: Node) -> Symbol:
        clusters, role = self.shown.of.get(node, []), self.shown.role(node)
        doubtful = self._is_doubtful(node)
        if self.fill:
            return Symbol(
                self.fill.colour(self.fill.values.get(node)), role, QUIET_INK, (), doubtful
            )
        if not clusters:
            return Symbol(BAIT_COLOUR if role == "bait" else UNASSIGNED, role)
        colour = self._colour(node)
        ring = [self.colours[each.name] for each in self.ringed.sharing(node)]
        return Symbol(colour, role, WHITE, ring, doubtful)

    def charts(self, whole: Membership) -> dict[Node, str]:
        """The `chart` cells that differ here, since some of a protein's clusters are not shown."""
        charts = {}
        for node, clusters in self.shown.of.items():
            if len(clusters) == len(whole.of[node]):
                continue
            charts[node] = "" if clusters[0] is whole.of[node][0] else coat(self._colour(node))
            if ring := self.shown.sharing(node):
                charts[node] = ring_chart(tuple(self.colours[each.name] for each in ring))
        return charts

    def entries(self, nodes: Sequence[Node]) -> list[Entry]:
        symbols = [self.symbol(node) for node in nodes]
        plain, border = (WHITE, QUIET_INK) if self.fill else (PALETTE[0], WHITE)
        roles = {symbol.role for symbol in symbols}
        entries: list[Entry] = []
        if self.fill and any(node not in self.fill.values for node in nodes):
            entries.append(not_measured())
        entries += [
            (
                Symbol(BAIT_COLOUR if role == "bait" and not self.fill else plain, role, border),
                meaning,
            )
            for role, meaning in ROLE_MEANINGS.items()
            if role in roles
        ]
        if any(symbol.ring for symbol in symbols):
            entries.append((Symbol(plain, ring=PALETTE[:2]), "Shared by clusters"))
        if any(symbol.doubtful for symbol in symbols):
            pale = Symbol(mixed(plain, WHITE, 0.7), doubtful=True)
            entries.append((pale, f"Doubtful (support below {DOUBTFUL:g})"))
        if any(symbol.fill == UNASSIGNED for symbol in symbols):
            entries.append((Symbol(UNASSIGNED), "Partner of a unit"))
        return entries

    def _is_doubtful(self, node: Node) -> bool:
        return self.shown.support.get(node, 1.0) < DOUBTFUL

    def _colour(self, member: Node) -> str:
        colour = self.colours[self.shown.of[member][0].name]
        return mixed(colour, WHITE, 0.7) if self._is_doubtful(member) else colour
