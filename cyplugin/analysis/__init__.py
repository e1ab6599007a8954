"""What clusters mean: scores, known complexes, enrichment, comparisons and sweeps."""
