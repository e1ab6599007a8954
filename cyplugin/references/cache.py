"""What has been downloaded: a folder for each organism and publisher, and its record."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path

import orjson
import pooch

from cyplugin.references.catalogue import (
    OFFERED,
    Publication,
    organism_called,
    publications,
    species_of,
)

FOLDER_VARIABLE = "CYPLUGIN_REFERENCES"
RECORD = "record.json"
PREPARED = "prepared-1.json"  # what a run loads; the number changes with its layout


@dataclass(frozen=True)
class ReferenceFile:
    role: str
    title: str  # of its publisher
    url: str
    fetched: str  # an ISO date
    licence: str
    size: int
    sha256: str
    path: Path


@dataclass(frozen=True)
class Bundle:
    """An organism's reference data, as far as it is in the cache."""

    organism: str
    species: str
    files: tuple[ReferenceFile, ...]
    missing: tuple[str, ...]  # the publishers whose files are not there

    @property
    def complete(self) -> bool:
        return not self.missing

    def file(self, role: str) -> ReferenceFile | None:
        return next((each for each in self.files if each.role == role), None)


def cache_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or pooch.os_cache("cyplugin") / "references")


def folder_of(organism: str, publication: Publication) -> Path:
    return cache_folder() / organism.replace(" ", "-") / publication.key


def write_record(folder: Path, files: list[ReferenceFile]) -> None:
    """With names in place of paths, so that a cache can be copied to another computer."""
    entries = [asdict(each) | {"path": each.path.name} for each in files]
    (folder / RECORD).write_bytes(orjson.dumps(entries, option=orjson.OPT_INDENT_2))


def recorded(folder: Path) -> list[ReferenceFile]:
    """Nothing, unless every file is there whole."""
    try:
        entries = orjson.loads((folder / RECORD).read_bytes())
        files = [ReferenceFile(**entry | {"path": folder / entry["path"]}) for entry in entries]
        whole = all(each.path.stat().st_size == each.size for each in files)
    except (OSError, ValueError, TypeError, KeyError):
        return []
    return files if whole and (folder / PREPARED).is_file() else []


def cached(organism: str | int) -> Bundle:
    name = organism_called(organism)
    found = {each.title: recorded(folder_of(name, each)) for each in publications(name)}
    files = tuple(file for some in found.values() for file in some)
    return Bundle(name, species_of(name), files, tuple(t for t, some in found.items() if not some))


def list_references() -> list[Bundle]:
    """Every organism on offer, with what the cache has of it. Nothing is downloaded."""
    return [cached(organism) for organism in OFFERED]
