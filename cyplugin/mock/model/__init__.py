"""What Cytoscape holds in memory. Nothing here knows of HTTP."""
