"""Sizes past which input is refused. All of human STRING fits under each."""

GIB = 2**30

MAX_UPLOAD_BYTES = 1 * GIB
MAX_JSON_REQUEST_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 4 * GIB
MAX_NESTING = 100
MAX_QUEUED_JOBS = 100
# RSRGM's units × proteins, by solver. Restarts hold every cell; the search holds only those in use.
MAX_FACTOR_CELLS = {"restarts": 500_000_000, "search": 20_000_000_000}
MAX_UNITS = 500_000
MAX_ORTHOLOG_PAIRS = 30_000_000  # each may become a predicted edge, which takes 100 bytes
