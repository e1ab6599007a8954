"""Find the current network's complexes with the help of two other species.

Open examples/synthetic_alpha.tsv in Cytoscape first (File, Import, Network from File), then:
python automation/cross_species.py
"""

from pathlib import Path

import cyplugin

EXAMPLES = Path(__file__).parent.parent / "examples"

cytoscape = cyplugin.Cytoscape()
run = cytoscape.run(
    name="three species",
    species="alpha",
    others={name: EXAMPLES / f"synthetic_{name}.tsv" for name in ("beta", "gamma")},
    orthologs=EXAMPLES / "synthetic_orthologs.tsv",
    layout=True,
)
revealed = [cluster for cluster in run.clusters if cluster.origin]
for cluster in revealed:
    print(f"{cluster.name}, from {cluster.origin.species}:", ", ".join(cluster.labels))
cytoscape.add(run.name, network=run.info.network, side_by_side=[c.name for c in revealed[:1]])
