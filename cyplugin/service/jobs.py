"""Background jobs, one at a time: each already uses every core."""

import logging
import time
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Literal

from cyplugin.core import limits
from cyplugin.core.errors import CancelledError, CypluginError, LimitError, NotFoundError
from cyplugin.core.progress import Progress
from cyplugin.workflow.runs import RunInfo

KEPT_JOBS = 200
KEPT_BYTES = 256 * 2**20
Status = Literal["queued", "running", "done", "failed", "cancelled"]
log = logging.getLogger(__name__)


class QueueFullError(LimitError):
    pass


@dataclass(frozen=True)
class Outcome:
    summary: list[str]
    output: bytes = b""  # JSON
    run: RunInfo | None = None
    file: str | None = None  # the id of a file that the job made


Work = Callable[[Progress], Outcome]


@dataclass
class Job:
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    client: str = "api"  # each front sees only its own jobs
    status: Status = "queued"
    progress: float = 0.0
    message: str = "Waiting for earlier jobs"
    submitted: float = field(default_factory=time.time)
    outcome: Outcome | None = None
    cancel: Event = field(default_factory=Event)

    def hear(self, fraction: float, message: str) -> None:
        self.progress, self.message = max(self.progress, min(fraction, 0.99)), message


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._waiting: deque[tuple[Job, Work]] = deque()
        self._lock = Lock()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="cyplugin-job")

    def submit(self, work: Work, client: str = "api") -> Job:
        job = Job(client=client)
        with self._lock:
            if len(self._waiting) >= limits.MAX_QUEUED_JOBS:
                raise QueueFullError(f"{len(self._waiting)} jobs are waiting; try again later.")
            self._jobs[job.id] = job
            self._waiting.append((job, work))
        self._worker.submit(self._run_next)
        return job

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def get(self, job_id: str, client: str = "api") -> Job:
        if (job := self._jobs.get(job_id)) and job.client == client:
            return job
        raise NotFoundError(f"There is no job {job_id!r:.40}; only the latest ones are kept.")

    def cancel(self, job: Job) -> None:
        with self._lock:
            job.cancel.set()
            if job.status == "queued":
                self._waiting = deque(entry for entry in self._waiting if entry[0] is not job)
                self._finish(job, "cancelled", "The run was cancelled.")

    def forget(self, job_id: str, client: str) -> None:
        with suppress(NotFoundError):
            self.cancel(self.get(job_id, client))
            with self._lock:
                self._jobs.pop(job_id, None)

    def close(self) -> None:
        for job in self.all():
            self.cancel(job)
        self._worker.shutdown(wait=False)

    def _run_next(self) -> None:
        with self._lock:
            if not self._waiting:  # cancelled while it waited
                return
            job, work = self._waiting.popleft()
            job.status, job.message = "running", "Starting"
        ending: tuple[Status, str]
        try:
            job.outcome = work(Progress(job.hear, job.cancel))
            job.progress, ending = 1.0, ("done", "Done")
        except CancelledError as error:
            ending = "cancelled", str(error)
        except CypluginError as error:
            ending = "failed", str(error)
        except Exception as error:
            log.exception("A job failed unexpectedly")
            ending = (
                "failed",
                f"cyplugin met a fault of its own ({error!r:.200}); please report it.",
            )
        with self._lock:
            self._finish(job, *ending)

    def _finish(self, job: Job, status: Status, message: str) -> None:
        job.message, job.status = message, status
        ended = [old for old in self._jobs.values() if old.status not in ("queued", "running")]
        size = 0
        for age, old in enumerate(reversed(ended)):
            size += len(old.outcome.output) if old.outcome else 0
            if old is not job and (age >= KEPT_JOBS or size > KEPT_BYTES):
                del self._jobs[old.id]
