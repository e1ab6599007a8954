"""The status and code of each kind of error."""

from cyplugin.core.errors import (
    CypluginError,
    CytoscapeError,
    CytoscapeUnavailableError,
    LimitError,
    NotFoundError,
)


class QueueFullError(LimitError):
    pass


class ChangedError(CytoscapeError):
    """A run is no longer as the client read it."""


STATUSES: dict[type[CypluginError], tuple[int, str]] = {  # the most specific first
    NotFoundError: (404, "not_found"),
    QueueFullError: (429, "queue_full"),
    LimitError: (413, "too_large"),
    ChangedError: (409, "changed"),
    CytoscapeUnavailableError: (503, "cytoscape_unavailable"),
    CytoscapeError: (409, "cytoscape_refused"),
    CypluginError: (400, "bad_request"),
}


def status_of(error: CypluginError) -> tuple[int, str]:
    return next(entry for kind, entry in STATUSES.items() if isinstance(error, kind))


def describe_fault(error: Exception) -> str:
    """For an error that nobody raised on purpose."""
    if isinstance(error, MemoryError):
        return "There is not enough memory for this; use fewer interactions."
    return f"cyplugin met a fault of its own ({error!r:.200}); please report it."
