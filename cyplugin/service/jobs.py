"""Background jobs, one at a time: each already uses every core."""

import logging
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Condition, Event, Thread
from typing import Literal, Self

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
    run: RunInfo | None = None  # the run that the job stored or changed
    file: str | None = None  # the id of a file that the job made


@dataclass(frozen=True)
class Task:
    """Work that can take long."""

    title: str
    work: Callable[[Progress], Outcome]


@dataclass
class Job:
    title: str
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


@dataclass(frozen=True)
class JobView:
    id: str
    title: str
    status: Status
    progress: float
    message: str
    error: str | None
    summary: list[str]
    run: RunInfo | None
    file: str | None

    @classmethod
    def of(cls, job: Job) -> Self:
        status, outcome = job.status, job.outcome or Outcome([])
        stopping = status == "running" and job.cancel.is_set()
        return cls(
            id=job.id,
            title=job.title,
            status=status,
            progress=round(job.progress, 3),
            message="Stopping" if stopping else job.message,
            error=job.message if status == "failed" else None,
            summary=outcome.summary,
            run=outcome.run,
            file=outcome.file,
        )


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._waiting: deque[tuple[Job, Task]] = deque()
        self._lock = Condition()
        self._closed = False
        # A daemon, so that a stalled Cytoscape cannot keep the process alive.
        self._worker = Thread(target=self._serve, daemon=True, name="cyplugin-job")
        self._worker.start()

    def submit(self, task: Task, client: str = "api") -> Job:
        job = Job(task.title, client=client)
        with self._lock:
            if len(self._waiting) >= limits.MAX_QUEUED_JOBS:
                raise QueueFullError(f"{len(self._waiting)} jobs are waiting; try again later.")
            self._jobs[job.id] = job
            self._waiting.append((job, task))
            self._lock.notify()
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
                self._finish(job, "cancelled", "It was cancelled before it started.")

    def forget(self, job_id: str, client: str) -> None:
        with suppress(NotFoundError):
            self.cancel(self.get(job_id, client))
            with self._lock:
                self._jobs.pop(job_id, None)

    def close(self) -> None:
        for job in self.all():
            self.cancel(job)
        with self._lock:
            self._closed = True
            self._lock.notify()

    def stopped_within(self, seconds: float) -> bool:
        self._worker.join(seconds)
        return not self._worker.is_alive()

    def _serve(self) -> None:
        while True:
            with self._lock:
                self._lock.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                job, task = self._waiting.popleft()
                job.status, job.message = "running", "Starting"
            self._run(job, task)

    def _run(self, job: Job, task: Task) -> None:
        ending: tuple[Status, str]
        try:
            job.outcome = task.work(Progress(job.hear, job.cancel))
            job.progress, ending = 1.0, ("done", "Done")
        except CancelledError as error:
            ending = "cancelled", str(error)
        except CypluginError as error:
            ending = "failed", str(error)
        except MemoryError:
            ending = "failed", "There is not enough memory for this; use fewer interactions."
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
