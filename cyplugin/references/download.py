"""Downloads an organism's reference data. Nothing else in cyplugin reaches the internet."""

import logging
import os
import shutil
from datetime import date
from http import HTTPStatus
from pathlib import Path
from threading import Event

import pooch
import requests
from filelock import FileLock, Timeout

from cyplugin.core.errors import CypluginError, InputError
from cyplugin.core.progress import Listener, Progress
from cyplugin.core.version import __version__
from cyplugin.references import cache
from cyplugin.references.cache import Bundle, ReferenceFile
from cyplugin.references.catalogue import Publication, organism_called, publications
from cyplugin.references.prepared import prepare

MIRROR_VARIABLE = "CYPLUGIN_MIRROR"
ATTEMPTS = 3
TIMEOUT_SECONDS = 20
CHUNK_BYTES = 2**16
# The part of the progress bar that each publisher's files take.
SPANS = {"complexes": (0, 0.05), "go": (0.05, 0.5), "string": (0.5, 1)}


class _FailedError(Exception):
    """Why one publisher's files could not be had."""


def get_references(
    organism: str | int,
    *,
    refresh: bool = False,
    progress: Listener | None = None,
    cancel: Event | None = None,
) -> Bundle:
    """Download what the cache lacks of an organism's reference data; with `refresh`, all of it.

    A publisher's earlier files stay until all of its new ones have arrived and been read.
    """
    name, steps = organism_called(organism), Progress(progress, cancel)
    wanted = [
        p for p in publications(name) if refresh or not cache.recorded(cache.folder_of(name, p))
    ]
    failures = []
    for publication in wanted:
        folder = cache.folder_of(name, publication)
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock"), timeout=0):
                _install(publication, folder, steps.part(*SPANS[publication.key]))
        except Timeout:
            raise CypluginError(f"The {name} references are being downloaded already.") from None
        except OSError as error:
            raise CypluginError(
                f"Cannot write to {folder.parent}: {error.strerror}; make room, or name another "
                f"folder in {cache.FOLDER_VARIABLE}."
            ) from None
        except _FailedError as failure:
            failures.append(f"Could not get {publication.title}: {failure}.")
    if failures:
        raise CypluginError(" ".join([*failures, "Whatever is in the cache has been kept."]))
    return cache.cached(name)


def _install(publication: Publication, folder: Path, progress: Progress) -> None:
    fresh, old = folder.with_suffix(".new"), folder.with_suffix(".old")
    for leftover in (fresh, old):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        files, step = [], 1 / (len(publication.files) + 1)
        for number, (role, urls) in enumerate(publication.files.items()):
            url, path = _fetch(urls, fresh, progress.part(number * step, (number + 1) * step))
            source = publication.title, url, date.today().isoformat(), publication.licence
            files.append(
                ReferenceFile(role, *source, path.stat().st_size, pooch.file_hash(path), path)
            )
        progress.report(1 - step, f"Checking the files of {publication.title}")
        try:
            content = prepare({each.role: each.path for each in files}, progress)
        except InputError as error:
            raise _FailedError(
                f"what arrived is not its data ({str(error).splitlines()[0].rstrip('.'):.200})"
            ) from None
        progress.check()
        (fresh / cache.PREPARED).write_bytes(content)
        cache.write_record(fresh, files)
        if folder.exists():
            folder.rename(old)
        fresh.rename(folder)
    finally:
        for leftover in (fresh, old):
            shutil.rmtree(leftover, ignore_errors=True)


def _fetch(urls: tuple[str, ...], folder: Path, progress: Progress) -> tuple[str, Path]:
    """From the first address that has the file. Only what may pass by itself is tried again."""
    pooch.get_logger().setLevel(logging.WARNING)
    for url in map(_mirrored, urls):
        name = url.rpartition("/")[2]
        for _ in range(ATTEMPTS):
            progress.report(0, f"Downloading {name}")
            downloader = pooch.HTTPDownloader(
                _Meter(name, progress),
                CHUNK_BYTES,
                timeout=TIMEOUT_SECONDS,
                headers={"User-Agent": f"cyplugin/{__version__}"},
                auth=lambda request: request,  # or requests would send a login from ~/.netrc
            )
            try:
                return url, Path(pooch.retrieve(url, None, name, folder, downloader=downloader))
            except requests.HTTPError as error:
                assert error.response is not None
                cause = f"{url} answered {error.response.status_code} {error.response.reason}"
                if error.response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
                    break
            except (
                requests.exceptions.ChunkedEncodingError,
                requests.exceptions.ContentDecodingError,
            ):
                cause = f"the download of {name} broke off {ATTEMPTS} times"
            except requests.RequestException as error:
                raise _FailedError(_unreachable(url, error)) from None
    raise _FailedError(cause)


def _mirrored(url: str) -> str:
    mirror = os.environ.get(MIRROR_VARIABLE)
    return f"{mirror.rstrip('/')}/{url.removeprefix('https://')}" if mirror else url


def _unreachable(url: str, error: requests.RequestException) -> str:
    """In our own words, since those of requests may show a proxy's password."""
    host = url.split("/")[2] if "//" in url else url
    if isinstance(error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL):
        return f"the proxy did not connect to {host}; check HTTPS_PROXY"
    if isinstance(error, requests.exceptions.SSLError):
        return f"the certificate of {host} is not trusted; name your proxy's in REQUESTS_CA_BUNDLE"
    return f"{host} does not answer; check that you are online, or name your proxy in HTTPS_PROXY"


class _Meter:
    """The part of tqdm's interface that pooch uses. Each report is a chance to cancel."""

    def __init__(self, name: str, progress: Progress) -> None:
        self.name, self.progress = name, progress
        self.total = self.done = 0

    def update(self, size: int) -> None:
        self.done += size
        share = min(self.done / self.total, 1) if self.total else 0
        self.progress.report(share, f"Downloading {self.name}: {self.done / 1e6:.0f} MB")

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        self.progress.check()
