"""Cluster every open network, and write a table for each into the working folder.

python automation/batch.py
"""

import cyplugin

cytoscape = cyplugin.Cytoscape()
for suid, name in cytoscape.networks().items():
    try:
        run = cytoscape.run("neocomplex", network=suid)
    except cyplugin.CypluginError as error:
        print(f"{name}: skipped. {error}")
    else:
        cyplugin.write_result(run, f"clusters-{suid}.tsv")
        print(f"{name}: {len(run.clusters)} complexes, in clusters-{suid}.tsv")
