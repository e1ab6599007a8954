"""Faults that wait for a matching request."""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

ACTIONS = ("fail", "partial", "drop", "drop-reply", "stall", "starting", "busy", "call")


@dataclass
class Fault:
    action: str
    method: str | None
    path: re.Pattern[str] | None
    skips: int
    times: float
    seconds: float
    callback: Callable[[], object] | None

    def strikes(self, method: str, path: str) -> bool:
        if self.method not in (None, method) or (self.path and not self.path.search(path)):
            return False
        if self.skips:
            self.skips -= 1
            return False
        self.times -= 1
        return True


class Faults:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[Fault] = []

    def add(self, fault: Fault) -> None:
        with self._lock:
            self._waiting.append(fault)

    def clear(self) -> None:
        with self._lock:
            self._waiting.clear()

    def due(self, method: str, path: str) -> list[Fault]:
        """Each fault counts the request for itself, whether or not another strikes it."""
        with self._lock:
            self._waiting = [fault for fault in self._waiting if fault.times > 0]
            return [fault for fault in self._waiting if fault.strikes(method, path)]


def first_half(body: Any) -> Any:
    """The body with its batch cut to the first half, rounded up."""
    if isinstance(body, list):
        return body[: (len(body) + 1) // 2]
    if not isinstance(body, dict):
        return body
    halved = dict(body)
    if "data" in body:
        halved["data"] = first_half(body["data"])
    for key in ("nodeList", "edgeList", "groupList"):
        if isinstance(body.get(key), str):
            halved[key] = ",".join(first_half(body[key].split(",")))
    return halved
