"""IsoRankN: groups of orthologs from sequence scores and interaction networks."""
