"""Find overlapping protein complexes."""
