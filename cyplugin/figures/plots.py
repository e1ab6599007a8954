"""The plot of a sweep."""

from io import BytesIO
from itertools import groupby

from matplotlib.figure import Figure

from cyplugin.analysis.sweeps import Sweep
from cyplugin.methods.catalogue import METHODS


def sweep_plot(sweep: Sweep, image_format: str) -> bytes:
    """The score and the cluster count along the first parameter, a line for each of the rest."""
    across, *others = sweep.varied

    def line_of(row: dict[str, object]) -> str:
        return ", ".join(f"{name} = {row[name]}" for name in others)

    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = figure.subplots(1, 2)
    for panel, measure in zip(panels, (sweep.measure, "clusters"), strict=True):
        for label, line in groupby(sorted(sweep.rows, key=line_of), line_of):
            rows = list(line)
            ticks = [str(row[across]) for row in rows]
            panel.plot(ticks, [row[measure] for row in rows], marker="o", label=label)
        best = (str(sweep.best[across]), sweep.best[measure])
        panel.plot(*best, marker="o", markersize=14, fillstyle="none", color="black")
        panel.set(xlabel=across, ylabel=measure)
        panel.spines[["top", "right"]].set_visible(False)
    if others:
        panels[1].legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    figure.suptitle(f"{METHODS[sweep.method].title} sweep (best {sweep.measure} circled)")
    image = BytesIO()
    figure.savefig(image, format=image_format, dpi=130)
    return image.getvalue()
