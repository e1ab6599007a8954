"""The CyREST client, and what a run reads from and keeps in Cytoscape."""
