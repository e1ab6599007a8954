"""What a running service holds."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from flask import current_app

from cyplugin.core.errors import CytoscapeError
from cyplugin.core.options import DEFAULT_CYREST, DEFAULT_PORT
from cyplugin.core.progress import SILENT, Progress
from cyplugin.figures.membership import Membership, baits_of
from cyplugin.figures.partners import network_of
from cyplugin.service.jobs import Jobs
from cyplugin.service.problems import ChangedError
from cyplugin.service.uploads import Uploads
from cyplugin.workflow.desktop import Cytoscape
from cyplugin.workflow.runs import Run, RunInfo

OPEN_RUNS = 4


def _downloads() -> Path:
    folder = Path.home() / "Downloads"
    return folder if folder.is_dir() else Path.home()


@dataclass(frozen=True)
class Settings:
    cyrest: str = DEFAULT_CYREST
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    token: str | None = None
    dock: bool = True
    save_to: Path = field(default_factory=_downloads)


@dataclass(frozen=True)
class OpenRun:
    run: Run
    membership: Membership


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.cytoscape = self.reporting_to(SILENT)
        self.jobs = Jobs()
        self.uploads = Uploads()
        self._open_runs: dict[tuple[int, str], OpenRun] = {}
        self._lock = Lock()

    def reporting_to(self, progress: Progress) -> Cytoscape:
        return Cytoscape(self.settings.cyrest, **progress.as_keywords())

    def run_as_seen(self, network: int, name: str, stamp: str | None) -> OpenRun:
        """The run as it was at `stamp`. If that is at hand, Cytoscape is not asked."""
        return self._kept(network, name, stamp) or self.open_run(network, name, stamp)

    def open_run(self, network: int, name: str, expected: str | None = None) -> OpenRun:
        """A run as it is now. `expected` is the stamp at which the client read it."""
        with self.cytoscape.using(network):
            stamp = self.cytoscape.stamp(network, name)
            if expected not in (None, stamp):
                raise _changed(name)
            if not (opened := self._kept(network, name, stamp)):
                run = self.cytoscape.load(name, network=network)
                opened = OpenRun(run, Membership(run.clusters, baits_of(network_of(run))))
        with self._lock:
            self._open_runs.pop((network, name.lower()), None)
            self._open_runs[network, name.lower()] = opened
            if len(self._open_runs) > OPEN_RUNS:
                del self._open_runs[next(iter(self._open_runs))]
        return opened

    def _kept(self, network: int, name: str, stamp: str | None) -> OpenRun | None:
        opened = self._open_runs.get((network, name.lower()))
        return opened if opened and opened.run.stamp == stamp else None

    def close(self) -> None:
        """Let a job take back what it has half written, for as long as Cytoscape answers."""
        self.jobs.close()
        with suppress(CytoscapeError):
            while not self.jobs.stopped_within(0.5):
                self.cytoscape.rest.version(seconds=1.0)
        self.uploads.close()


def check_not_replaced(cytoscape: Cytoscape, seen: RunInfo | None) -> None:
    """For a job that waited its turn: its clusters' names must still mean what they did."""
    if seen and (seen.name, seen.date) not in [
        (r.name, r.date) for r in cytoscape.runs(seen.network)
    ]:
        raise _changed(seen.name)


def _changed(run: str) -> ChangedError:
    return ChangedError(
        f"The run {run!r} or its network has just changed, so nothing was done; "
        "look at it as it is now, and try again."
    )


def service() -> Service:
    return current_app.extensions["cyplugin"]
