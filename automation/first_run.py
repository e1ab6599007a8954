"""Create a network with py4cytoscape, find its complexes, and select the best one.

python automation/first_run.py
"""

from pathlib import Path

import pandas as pd
import py4cytoscape as p4c

import cyplugin

EXAMPLE = Path(__file__).parent.parent / "examples" / "synthetic_alpha.tsv"

cytoscape = cyplugin.Cytoscape()
# This fails at once if Cytoscape is stopped, where py4cytoscape would turn to a remote bridge.
cytoscape.networks()

edges = pd.read_table(EXAMPLE, comment="#").set_axis(["source", "target", "confidence"], axis=1)
suid = p4c.create_network_from_data_frames(
    edges=edges, title="synthetic alpha", collection="cyplugin examples", base_url=cytoscape.url
)

run = cytoscape.run("neocomplex", network=suid, layout=True)
print(*run.describe(), sep="\n")

best = run.clusters[0]
cytoscape.select(best.members, network=suid)
print(f"Selected {best.name}:", ", ".join(best.labels))
