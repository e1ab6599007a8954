"""The algorithms: a network in, a result out, no I/O."""
