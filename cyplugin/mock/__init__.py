"""A stand-in for Cytoscape's CyREST server."""
