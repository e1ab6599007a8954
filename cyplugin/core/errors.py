"""Errors whose message is one sentence that a user can act on."""


class CypluginError(Exception):
    """The base of every error that cyplugin raises on purpose."""


class InputError(CypluginError, ValueError):
    """A file, network or parameter cannot be used as given."""


class NotFoundError(InputError):
    """A named network, run or cluster does not exist."""


class EmptyFileError(InputError):
    """A file holds nothing, which for a file of clusters is an answer rather than a fault."""


class LimitError(InputError):
    """The input is past one of the limits in `cyplugin.core.limits`."""


class CytoscapeError(CypluginError):
    """Cytoscape refused a request, or holds something that stops the work."""


class CytoscapeUnavailableError(CytoscapeError):
    """Cytoscape is stopped, starting or silent."""


class CancelledError(CypluginError):
    """The caller asked for the work to stop."""
