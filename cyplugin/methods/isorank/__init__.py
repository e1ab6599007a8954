"""IsoRankN: groups of orthologs from sequence scores and interaction networks."""

from cyplugin.methods.isorank.alignment import Alignment, align_networks

__all__ = ["Alignment", "align_networks"]
