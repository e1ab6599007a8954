"""RSRGM: overlapping functional units, cohesive or not, from a regularised random graph model."""

from cyplugin.methods.rsrgm.detect import find_units

__all__ = ["find_units"]
