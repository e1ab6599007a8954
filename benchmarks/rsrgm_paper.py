"""The RSRGM paper's four yeast networks, with its parameters and its printed results."""

from pathlib import Path
from typing import Any, NamedTuple

from cyplugin.core.network import Network
from cyplugin.formats.networks import read_network
from cyplugin.methods.rsrgm.parameters import RsrgmParameters


class Case(NamedTuple):
    name: str
    max_units: int
    sparsity: float
    smoothness: float
    units: tuple[int, int]  # in print, with the proteins that they cover
    non_cohesive: tuple[int, int]
    # Not in print: the lowest objective of 50 restarts (12 on biogrid) of a separate program.
    objective_to_beat: int

    def network(self, data: Path) -> Network:
        return read_network(data / "rsrgm" / f"{self.name}.tsv")

    def parameters(self, **others: Any) -> RsrgmParameters:
        return RsrgmParameters(
            max_units=self.max_units,
            sparsity=self.sparsity,
            smoothness=self.smoothness,
            threshold=0.3,
            **others,
        )


CASES = [
    Case("gavin", 500, 1, 2, (177, 1102), (63, 351), 31_501),
    Case("krogan", 500, 2, 1, (262, 1442), (148, 764), 38_035),
    Case("collins", 500, 2, 1, (90, 826), (13, 47), 30_162),
    Case("biogrid", 1000, 1, 1, (692, 4771), (451, 3997), 373_511),
]
