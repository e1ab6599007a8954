"""The steps of NEOComplex that carry complexes from one species to another."""
