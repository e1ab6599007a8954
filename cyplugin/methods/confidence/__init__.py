"""Which clusters to believe: q-values against chance, and support under resampling."""
