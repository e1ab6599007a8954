"""NEOComplex: overlapping complexes, grown along edges whose ends share many partners."""

from collections.abc import Sequence

from cyplugin.methods.method import Method, Settings
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters


def _is_adaptive(settings: Settings) -> bool:
    return settings.get("growth") == "adaptive"


def _departure(settings: Settings) -> str:
    ours = "cyplugin's adaptive growth rule in place of the paper's fixed density"
    return ours if _is_adaptive(settings) else ""


def _sweep_grid(settings: Settings) -> dict[str, Sequence[float]]:
    overlaps = (0.2, 0.35, 0.5, 0.65)
    if _is_adaptive(settings):
        return {"stringency": (0.1, 0.175, 0.25, 0.35, 0.5), "max_overlap": overlaps}
    return {"min_density": (0.1, 0.15, 0.2, 0.3, 0.4), "max_overlap": overlaps}


METHOD = Method(
    name="neocomplex",
    title="NEOComplex",
    description="Overlapping complexes from dense neighbourhoods. Fast, and the most accurate.",
    parameters=NeoComplexParameters,
    function="cyplugin.methods.neocomplex.detect:find_complexes",
    citation="Ma C-Y, Chen Y-PP, Berger B, Liao C-S (2017). Identification of protein complexes "
    "by integrating multiple alignment of protein interaction networks. Bioinformatics.",
    short_citation="Ma et al., 2017",
    departure=_departure,
    uses_weights=_is_adaptive,
    sweep_grid=_sweep_grid,
    around_seeds="cyplugin.methods.neocomplex.detect:grow_complex",
    across_species="cyplugin.methods.cross_species:find_across_species",
)
