"""Print the tables of time and memory: `python -m benchmarks.speed --help`."""

from benchmarks.command import benchmark_command

SECTIONS = ["peers", "fronts", "rsrgm", "scaling", "align"]

if __name__ == "__main__":
    benchmark_command("speed", SECTIONS, "Time cyplugin beside MCL and ClusterONE.")()
