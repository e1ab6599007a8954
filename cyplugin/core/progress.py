"""Progress reports and cancellation, carried together so that every report is a chance to stop."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from cyplugin.core.errors import CancelledError

Listener = Callable[[float, str], None]
COMPILING = "Compiling the kernels for this computer (first run only)"


@dataclass(frozen=True)
class Progress:
    """Passes `(fraction done, what is happening)` to a listener, and stops once `cancel` is set."""

    listener: Listener | None = None
    cancel: Event | None = None
    start: float = 0.0
    end: float = 1.0

    def report(self, fraction: float, message: str) -> None:
        """Say how far this part has come; raises `CancelledError` if the work should stop."""
        self.check()
        if self.listener:
            self.listener(self._overall(fraction), message)

    def check(self) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise CancelledError("The run was cancelled.")

    def part(self, start: float, end: float) -> Progress:
        """The progress of a step that takes up `start` to `end` of this one."""
        return replace(self, start=self._overall(start), end=self._overall(end))

    def as_keywords(self) -> dict[str, Any]:
        """The `progress` and `cancel` arguments with which a public function reports here."""
        return {"progress": self.report, "cancel": self.cancel}

    def _overall(self, fraction: float) -> float:
        return self.start + float(fraction) * (self.end - self.start)


SILENT = Progress()
