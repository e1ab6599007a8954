"""Writes a file whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Sequence
from pathlib import Path

from cyplugin.core.errors import InputError


def check_destination(path: Path, inputs: Sequence[Path] = ()) -> None:
    """Fail before the work, rather than after it."""
    if path.is_dir():
        raise InputError(f"Cannot write {path}, which is a folder; name a file.")
    if path.exists() and any(each.is_file() and path.samefile(each) for each in inputs):
        raise InputError(f"Will not overwrite {path}, which is also an input; choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied.")


def write_whole(path: str | Path, content: bytes) -> None:
    check_destination(Path(path))
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
