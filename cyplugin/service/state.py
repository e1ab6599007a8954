"""What a running service holds."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from flask import current_app

from cyplugin.core.errors import CytoscapeError
from cyplugin.core.options import DEFAULT_CYREST, DEFAULT_PORT
from cyplugin.core.progress import SILENT, Progress
from cyplugin.cytoscape.records import find_record
from cyplugin.figures.membership import Membership
from cyplugin.service.jobs import Jobs
from cyplugin.service.uploads import Uploads
from cyplugin.workflow.desktop import Cytoscape
from cyplugin.workflow.runs import Run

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
    stamp: tuple[object, ...]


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

    def open_run(self, network: int, name: str, *, recheck: bool = True) -> OpenRun:
        """A rebuilt run. Rebuilding reads the whole network, so the latest few are kept.

        Without `recheck`, as for each of a list's thumbnails, Cytoscape is not asked at all.
        """
        key = (network, name.lower())
        opened = self._open_runs.get(key)
        if opened and not recheck:
            return opened
        with self.cytoscape.using(network) as source:
            record = find_record(source, name)
            stamp = (record.id, record.revision, source.count("nodes"), source.count("edges"))
            opened = self._open_runs.get(key)
            if not opened or opened.stamp != stamp:
                run = self.cytoscape.load(name, network=network)
                opened = OpenRun(run, Membership(run.clusters), stamp)
        with self._lock:
            self._open_runs.pop(key, None)
            self._open_runs[key] = opened
            if len(self._open_runs) > OPEN_RUNS:
                del self._open_runs[next(iter(self._open_runs))]
        return opened

    def close(self) -> None:
        """Let a job take back what it has half written, for as long as Cytoscape answers."""
        self.jobs.close()
        with suppress(CytoscapeError):
            while not self.jobs.stopped_within(0.5):
                self.cytoscape.rest.version(seconds=1.0)
        self.uploads.close()


def service() -> Service:
    return current_app.extensions["cyplugin"]
