"""Background jobs, one at a time, since each uses every core. Downloads have a lane apart."""

import logging
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Condition, Event, Thread
from typing import Literal, Self, get_args

from cyplugin.core import limits
from cyplugin.core.differences import Difference
from cyplugin.core.errors import CancelledError, CypluginError, NotFoundError
from cyplugin.core.progress import Progress
from cyplugin.service.problems import QueueFullError, describe_fault, status_of
from cyplugin.workflow.runs import RunInfo

KEPT_JOBS = 200
KEPT_BYTES = 256 * 2**20
Status = Literal["queued", "running", "done", "failed", "cancelled"]
Lane = Literal["work", "downloads"]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    summary: list[str]
    output: bytes = b""  # JSON
    run: RunInfo | None = None  # the run that the job stored or changed
    file: str | None = None  # the id of a file that the job made
    difference: Difference | None = None

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        edges = len(self.difference.edge_sides) if self.difference else 0
        return len(self.output) + 50 * edges


@dataclass(frozen=True)
class Task:
    """Work that can take long."""

    title: str
    work: Callable[[Progress], Outcome]
    lane: Lane = "work"


@dataclass(eq=False)
class Job:
    title: str
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    client: str = "api"  # each front sees only its own jobs
    status: Status = "queued"
    progress: float = 0.0
    message: str = "Waiting for earlier jobs"
    submitted: float = field(default_factory=time.time)
    outcome: Outcome | None = None
    code: str | None = None  # of the failure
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
    code: str | None  # of the error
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
            code=job.code,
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
        # Daemons, so that a stalled Cytoscape cannot keep the process alive.
        self._workers = {
            lane: Thread(target=self._serve, args=[lane], daemon=True, name=f"cyplugin-{lane}")
            for lane in get_args(Lane)
        }
        for worker in self._workers.values():
            worker.start()

    def submit(self, task: Task, client: str = "api") -> Job:
        job = Job(task.title, client=client)
        with self._lock:
            if len(self._waiting) >= limits.MAX_QUEUED_JOBS:
                raise QueueFullError(f"{len(self._waiting)} jobs are waiting; try again later.")
            self._jobs[job.id] = job
            self._waiting.append((job, task))
            self._lock.notify_all()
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
            self._lock.notify_all()

    def stopped_within(self, seconds: float) -> bool:
        self._workers["work"].join(seconds)
        return not self._workers["work"].is_alive()

    def _serve(self, lane: Lane) -> None:
        def waiting() -> list[tuple[Job, Task]]:
            return [entry for entry in self._waiting if entry[1].lane == lane]

        while True:
            with self._lock:
                self._lock.wait_for(lambda: waiting() or self._closed)
                if self._closed:
                    return
                job, task = waiting()[0]
                self._waiting.remove((job, task))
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
            ending, job.code = ("failed", str(error)), status_of(error)[1]
        except Exception as error:
            log.exception("A job failed unexpectedly")
            ending = "failed", describe_fault(error)
        with self._lock:
            self._finish(job, *ending)

    def _finish(self, job: Job, status: Status, message: str) -> None:
        job.message, job.status = message, status
        ended = [old for old in self._jobs.values() if old.status not in ("queued", "running")]
        size = 0
        for age, old in enumerate(reversed(ended)):
            size += old.outcome.size if old.outcome else 0
            if old is not job and (age >= KEPT_JOBS or size > KEPT_BYTES):
                del self._jobs[old.id]
