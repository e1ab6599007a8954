"""The mock's access to files. It never replaces or removes one that it did not write."""

import shutil
import tempfile
import weakref
from functools import cached_property
from pathlib import Path

# What Cytoscape answers when its user declines to overwrite a file.
_DECLINED = "Task Cancelled. All inputs were validated."


def with_extension(name: str, extension: str) -> Path:
    return Path(name if name.lower().endswith(f".{extension}") else f"{name}.{extension}").resolve()


class Files:
    def __init__(self) -> None:
        self._written: set[Path] = set()

    @cached_property
    def _root(self) -> Path:
        root = Path(tempfile.mkdtemp(prefix="cyplugin-mock-")).resolve()
        weakref.finalize(self, shutil.rmtree, root, ignore_errors=True)
        return root

    def locate(self, sandbox: str | None, name: str = "") -> Path:
        if sandbox is None:
            return Path(name).resolve()
        path = (self._root / sandbox / name).resolve()
        if self._root not in path.parents:
            raise ValueError(f"'{Path(sandbox, name)}' is outside the sandbox.")
        return path

    def write(self, path: Path, content: bytes, *, replace_own: bool = False) -> None:
        path = path.resolve()
        try:
            with path.open("wb" if replace_own and path in self._written else "xb") as file:
                file.write(content)
        except FileExistsError:
            raise ValueError(_DECLINED) from None
        except OSError as error:
            raise ValueError(f"{path} ({error.strerror})") from None
        self._written.add(path)

    def remove(self, path: Path) -> bool:
        """Returns whether the file existed."""
        if not path.exists():
            return False
        if path not in self._written:
            raise ValueError(f"The mock does not remove {path}, which it did not write.")
        path.unlink()
        self._written.remove(path)
        return True
