"""Files that clients have sent. A request names one by its id, never by a path."""

import shutil
import tempfile
import uuid
from pathlib import Path
from threading import Lock
from typing import IO

from werkzeug.utils import secure_filename

from cyplugin.core import limits
from cyplugin.core.errors import InputError, NotFoundError
from cyplugin.core.parameters import Parameters

KEPT_FILES = 200
KEPT_BYTES = 4 * limits.MAX_UPLOAD_BYTES


class Uploads:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="cyplugin-", ignore_cleanup_errors=True)
        self._paths: dict[str, Path] = {}  # least recently used first
        self._lock = Lock()

    def add(self, name: str, content: IO[bytes]) -> str:
        """The name is kept for its extension, and for messages."""
        file_id, safe = uuid.uuid4().hex, secure_filename(name)[-120:]
        path = Path(self._folder.name, file_id, safe if "." in safe else f"upload.{safe or 'txt'}")
        path.parent.mkdir()
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
        except BaseException:
            shutil.rmtree(path.parent, ignore_errors=True)
            raise
        with self._lock:
            self._paths[file_id] = path
            while len(self._paths) > KEPT_FILES or self._size() > KEPT_BYTES:
                oldest = self._paths.pop(next(iter(self._paths)))
                shutil.rmtree(oldest.parent, ignore_errors=True)
        return file_id

    def path(self, file_id: str) -> Path:
        with self._lock:
            if file_id not in self._paths:
                raise NotFoundError(f"There is no uploaded file {file_id!r:.40}; upload it again.")
            path = self._paths[file_id] = self._paths.pop(file_id)
        return path

    def named_in(self, body: Parameters) -> dict[str, Path]:
        """The path of each file that a request names, by its field."""
        ids = {name: getattr(body, name) for name in body.file_fields()}
        for name, file_id in ids.items():
            if not isinstance(file_id, str | None):
                raise InputError(f"{name} must be the id of an uploaded file.")
        return {name: self.path(file_id) for name, file_id in ids.items() if file_id is not None}

    def close(self) -> None:
        self._folder.cleanup()

    def _size(self) -> int:
        return sum(path.stat().st_size for path in self._paths.values())
