"""Tells which column of a table holds what, from its cells and from the network that it is for."""
