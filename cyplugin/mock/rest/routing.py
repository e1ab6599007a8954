"""Matches a request's path to the function that answers it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from cyplugin.mock.protocol import Request

# Returns a Reply, a value to send as JSON, or None for an empty 200.
Handler = Callable[[Request], Any]

_PART_PATTERNS = {
    "network": r"-?\d+",
    "suid": r"-?\d+",
    "view": r"-?\d+",
    "view_or_first": r"-?\d+|first",
    "kind": "node|edge",
    "end": "source|target",
    "format": "png|svg|pdf",
}


class Route(NamedTuple):
    method: str
    pattern: re.Pattern[str]
    area: str
    handler: Handler


class Resource:
    """Routes under one prefix whose errors name one area. The first match wins."""

    def __init__(self, area: str, prefix: str = "") -> None:
        self.area = area
        self.prefix = prefix
        self.routes: list[Route] = []

    def __call__(self, method: str, path: str = "") -> Callable[[Handler], Handler]:
        pattern = re.sub(
            r"{(\w+)}",
            lambda part: f"(?P<{part[1]}>{_PART_PATTERNS.get(part[1], '[^/]+')})",
            f"/v1{self.prefix}{path}/?".replace(".", r"\."),
        )

        def register(handler: Handler) -> Handler:
            self.routes.append(Route(method, re.compile(pattern), self.area, handler))
            return handler

        return register
