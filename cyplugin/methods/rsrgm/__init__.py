"""RSRGM: overlapping functional units, cohesive or not, from a regularised random graph model."""

from cyplugin.methods.method import Method, Settings
from cyplugin.methods.rsrgm.parameters import RsrgmParameters

PENALTIES = (0.25, 0.5, 1.0, 2.0, 4.0)


def _departure(settings: Settings) -> str:
    ours = "cyplugin's search in place of the paper's random restarts"
    return ours if settings.get("solver") == "search" else ""


METHOD = Method(
    name="rsrgm",
    title="RSRGM",
    description="Complexes, and also sparse functional units such as the partners of one hub.",
    parameters=RsrgmParameters,
    function="cyplugin.methods.rsrgm.detect:find_units",
    citation="Zhang X-F, Dai D-Q, Ou-Yang L, Wu M-Y (2012). Exploring overlapping functional "
    "units with various structure in protein interaction networks. PLoS ONE.",
    short_citation="Zhang et al., 2012",
    departure=_departure,
    uses_weights=lambda _: True,
    finds_stars=True,
    sweep_grid=lambda _: {"sparsity": PENALTIES, "smoothness": PENALTIES},
)
