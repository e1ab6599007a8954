"""Print the accuracy tables: `python -m benchmarks.accuracy --help`."""

from benchmarks.command import benchmark_command

SECTIONS = [
    "suite",
    "papers",
    "ranking",
    "leave-out",
    "held-out",
    "sparse",
    "dimers",
    "evidence",
    "pull-downs",
    "q-values",
    "support",
    "conditions",
    "cross-species",
    "rsrgm",
    "enrichment",
]

if __name__ == "__main__":
    benchmark_command("accuracy", SECTIONS, "Score cyplugin beside MCL and ClusterONE.")()
