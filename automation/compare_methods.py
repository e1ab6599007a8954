"""Run both methods on the current network, and list the complexes that they agree on.

python automation/compare_methods.py
"""

import cyplugin

cytoscape = cyplugin.Cytoscape()
units = cytoscape.run("rsrgm")
complexes = cytoscape.run("neocomplex", network=units.info.network)

comparison = cyplugin.compare(complexes, units)
print(comparison.describe())
for pair in comparison.shared[:10]:
    members = ", ".join(complexes.cluster(pair.first).labels)
    print(f"{pair.first} and {pair.second} (overlap score {pair.overlap_score:.2f}): {members}")
