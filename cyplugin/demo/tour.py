"""The round trip on a mock of Cytoscape."""

from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from cyplugin.core.text import counted
from cyplugin.demo.synthetic import write_examples
from cyplugin.mock import MockCytoscape
from cyplugin.workflow.desktop import Cytoscape
from cyplugin.workflow.runs import Run


def run_demo(
    server: MockCytoscape, cytoscape: Cytoscape, file: Path | None, method: str, folder: Path
) -> tuple[Run, list[str]]:
    """The main run, and lines on what else was shown. Synthetic files go into `folder`."""
    if file:
        server.load(file, view=True)
        run = cytoscape.run(method, layout=True)
        return run, [_read_back(cytoscape, run)]

    write_examples(folder)
    others = {name: server.load(folder / f"synthetic_{name}.tsv") for name in ("beta", "gamma")}
    server.load(folder / "synthetic_alpha.tsv")
    known = folder / "synthetic_complexes.gmt"
    across = cytoscape.run(
        name="three species",
        species="alpha",
        others=others,
        orthologs=folder / "synthetic_orthologs.tsv",
        known=known,
    )
    run = cytoscape.run(method, layout=True, known=known)
    revealed = [
        f"  {cluster.name} {cluster.title}: from {cluster.origin.species} {cluster.origin.cluster},"
        f" with {counted(len(cluster.origin.predicted_edges), 'predicted edge')}"
        for cluster in across.clusters
        if cluster.origin
    ]
    heading = "With two more species (the run 'three species'), orthology also reveals:"
    return run, [_read_back(cytoscape, run), "", heading, *revealed, ""]


def view_image(server: MockCytoscape, run: Run) -> bytes:
    address = f"{server.url}/networks/{run.info.network}/views/first.png?h=1400"
    with build_opener(ProxyHandler({})).open(address, timeout=600) as reply:
        return reply.read()


def _read_back(cytoscape: Cytoscape, run: Run) -> str:
    stored = cytoscape.load(run.name, network=run.info.network)
    return f"Read {counted(len(stored.clusters), 'cluster')} back from the network's columns."
