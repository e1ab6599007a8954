"""Opens a file, unpacks it within the limits, and decodes it."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal
from zipfile import BadZipFile

import charset_normalizer

from cyplugin.core import limits
from cyplugin.core.errors import EmptyFileError, InputError, LimitError
from cyplugin.core.inputs import note_input

# Real tables shrink 5 to 40 times, and unpack bombs about 1,000 times.
MAX_UNPACK_RATIO = 200
ALWAYS_UNPACKED_BYTES = 16 * 2**20
WORKBOOK_PART = "xl/workbook.xml"
_UNPACKERS: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, BadZipFile)
_BINARY = {
    "an old Excel workbook (.xls), or one with a password": rb"\xd0\xcf\x11\xe0",
    "a tar archive": rb"(?s).{257}ustar[\0 ]",
    "a 7z, RAR or Zstandard archive": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "a Parquet or Feather table": rb"PAR1\x15|ARROW1\0",
    "an HDF5 file": rb"\x89HDF",
    "an R data file": rb"RD[AX]\d\n|X\n\0\0",
    "a Python pickle or NumPy array": rb"\x80[\2-\5]|\x93NUMPY",
    "a PDF": rb"%PDF-",
}


@dataclass(frozen=True)
class Source:
    """A file's unpacked content."""

    name: str  # as the user knows it
    inner: PurePosixPath  # its name once unpacked
    data: bytes
    # Zips stay packed. A sheet is tab-separated text, and so is a DataFrame.
    packing: Literal["workbook", "session", "sheet"] | None = None
    path: Path | None = None
    notes: tuple[str, ...] = ()

    @property
    def suffix(self) -> str:
        return self.inner.suffix.lower()

    @property
    def is_json(self) -> bool:
        return self.looks_like(r'(?:\[\s*+)?\{\s*+"', ".json", ".cyjs", ".cx", ".cx2")

    def looks_like(self, start: str, *suffixes: str) -> bool:
        """Whether it has one of the suffixes, or its text starts with the pattern."""
        return not self.packing and bool(
            self.suffix in suffixes or re.match(rf"\s*+{start}", self.text())
        )

    def text(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return decode(self.data, self.name)


def error_at(name: str, line: int, cause: str) -> InputError:
    return InputError(f"{name}, line {line}: {cause}.")


def check_nesting(depth: int, name: str) -> None:
    if depth > limits.MAX_NESTING:
        raise LimitError(f"{name} is nested more than {limits.MAX_NESTING} levels deep.")


def decode(data: bytes, name: str) -> str:
    # With no sample to judge, the first encoding that fits wins: a marked one, UTF-8, Windows'.
    match = charset_normalizer.from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=1e9,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is not text that can be read; save it as CSV, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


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
    inner = PurePosixPath(re.sub(r"(?i)\.(?:gz|bz2|xz)$", "", path.name))
    note_input(path)
    source = _unpack(Source(path.name, inner, data))
    if not source.data or source.data.isspace():
        raise EmptyFileError(f"{path.name} is empty.")
    for kind, start in _BINARY.items():
        if re.match(start, source.data):
            raise InputError(f"{path.name} is {kind}; unpack it, or save it as .csv or .xlsx.")
    return replace(source, path=path)


def _unpack(source: Source) -> Source:
    name, packed = source.name, io.BytesIO(source.data)
    allowed = max(ALWAYS_UNPACKED_BYTES, MAX_UNPACK_RATIO * len(source.data))
    allowed = min(allowed, limits.MAX_UNPACKED_BYTES)
    try:
        for start, unpacker in _UNPACKERS.items():
            if re.match(start, source.data):
                with unpacker(packed) as stream:
                    return Source(name, source.inner, _read_within(stream, allowed, name))
        if source.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with zipfile.ZipFile(packed) as archive:
                return _unzip(source, archive, allowed)
    except InputError:
        raise
    except _DAMAGE as error:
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
    parts = archive.namelist()
    if "content.xml" in parts or "word/document.xml" in parts:
        raise InputError(f"{name} is an OpenDocument or Word file; save it as .csv or .xlsx.")
    if WORKBOOK_PART in parts or any(part.endswith(".version") for part in parts):
        for entry in entries:  # A part may be larger than it declares.
            with archive.open(entry) as stream:
                while stream.read(ALWAYS_UNPACKED_BYTES):
                    pass
        return Source(
            name, source.inner, source.data, "workbook" if WORKBOOK_PART in parts else "session"
        )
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
