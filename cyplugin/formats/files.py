"""Opens a file, unpacks it within the limits, and decodes it."""

import gzip
import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from cyplugin.core import limits
from cyplugin.core.errors import EmptyFileError, InputError, LimitError

# Real tables shrink 5 to 40 times, and unpack bombs about 1,000 times.
MAX_UNPACK_RATIO = 200
ALWAYS_UNPACKED_BYTES = 16 * 2**20
WORKBOOK_PART = "xl/workbook.xml"


@dataclass(frozen=True)
class Source:
    """A file's unpacked content."""

    name: str  # as the user knows it
    inner: PurePosixPath  # its name once unpacked
    data: bytes
    is_workbook: bool = False

    @property
    def suffix(self) -> str:
        return self.inner.suffix.lower()

    @property
    def is_json(self) -> bool:
        return self.looks_like(rb'(?:\[\s*+)?\{\s*+"', ".json", ".cyjs", ".cx", ".cx2")

    def looks_like(self, start: bytes, *suffixes: str) -> bool:
        """Whether it has one of the suffixes, or its content starts with the pattern."""
        starts = re.match(rb"(?:\xef\xbb\xbf)?\s*+" + start, self.data)
        return not self.is_workbook and (self.suffix in suffixes or bool(starts))

    def text(self) -> str:
        return decode(self.data, self.name)


def error_at(name: str, line: int, cause: str) -> InputError:
    return InputError(f"{name}, line {line}: {cause}.")


def check_nesting(depth: int, name: str) -> None:
    if depth > limits.MAX_NESTING:
        raise LimitError(f"{name} is nested more than {limits.MAX_NESTING} levels deep.")


def decode(data: bytes, name: str) -> str:
    advice = "this is not UTF-8 text; save the file as UTF-8"
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise error_at(name, error.object.count(b"\n", 0, error.start) + 1, advice) from None
    if "\0" in text:
        raise error_at(name, text.count("\n", 0, text.index("\0")) + 1, advice)
    return text


def open_source(path: str | Path) -> Source:
    path = Path(path)
    try:
        if path.stat().st_size > limits.MAX_UNPACKED_BYTES:
            raise LimitError(f"{path.name} is larger than {limits.MAX_UNPACKED_BYTES:,} bytes.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except LimitError:
        raise
    except ValueError as error:
        raise InputError(f"Cannot read {str(path)!r}: {error}.") from None
    inner = PurePosixPath(path.stem if path.suffix.lower() == ".gz" else path.name)
    source = _unpack(Source(path.name, inner, data))
    if not source.data or source.data.isspace():
        raise EmptyFileError(f"{path.name} is empty.")
    return source


def _unpack(source: Source) -> Source:
    name, packed = source.name, io.BytesIO(source.data)
    allowed = max(ALWAYS_UNPACKED_BYTES, MAX_UNPACK_RATIO * len(source.data))
    allowed = min(allowed, limits.MAX_UNPACKED_BYTES)
    try:
        if source.data.startswith(b"\x1f\x8b"):
            with io.BufferedReader(gzip.GzipFile(fileobj=packed)) as stream:
                return Source(name, source.inner, _read_within(stream, allowed, name))
        if source.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with zipfile.ZipFile(packed) as archive:
                return _unzip(source, archive, allowed)
    except InputError:
        raise
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        cause = str(error) or "it ends early"
        raise InputError(f"{name} is damaged or locked and cannot be unpacked: {cause}.") from None
    return source


def _unzip(source: Source, archive: zipfile.ZipFile, allowed: int) -> Source:
    name, entries = source.name, archive.infolist()
    # zipfile cannot bound the memory that the other methods take.
    if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
        raise InputError(f"{name} is packed with an unusual method; unpack it first.")
    if sum(entry.file_size for entry in entries) > allowed:
        raise _too_large(name, allowed)
    if WORKBOOK_PART in archive.namelist():
        for entry in entries:  # A part may be larger than it declares.
            with archive.open(entry) as stream:
                while stream.read(ALWAYS_UNPACKED_BYTES):
                    pass
        return Source(name, source.inner, source.data, is_workbook=True)
    files = [
        entry
        for entry in entries
        if not entry.filename.endswith("/")
        and not PurePosixPath(entry.filename).name.lower().startswith((".", "readme", "license"))
    ]
    if len(files) != 1:
        raise InputError(f"{name} holds {len(files)} files, not one; unpack the one that you want.")
    with archive.open(files[0]) as stream:
        return Source(name, PurePosixPath(files[0].filename), _read_within(stream, allowed, name))


def _read_within(stream: IO[bytes], allowed: int, name: str) -> bytes:
    """Large content is measured before it is kept, so that a refusal takes little memory."""
    data = stream.read(ALWAYS_UNPACKED_BYTES)
    size = len(data)
    while size <= allowed and (chunk := stream.read(2**20)):
        size += len(chunk)
    if size > allowed:
        raise _too_large(name, allowed)
    if size == len(data):
        return data
    stream.seek(0)
    return stream.read(size)


def _too_large(name: str, allowed: int) -> LimitError:
    return LimitError(f"{name} unpacks to more than {allowed:,} bytes, the limit for its size.")
