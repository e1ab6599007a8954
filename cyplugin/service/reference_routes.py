"""Routes about reference data. Only the second one reaches the internet."""

from dataclasses import dataclass

from cyplugin.core.progress import Progress
from cyplugin.references import get_references, list_references
from cyplugin.references.catalogue import organism_called
from cyplugin.service.jobs import Outcome, Task
from cyplugin.service.routing import route


@dataclass(frozen=True)
class Organism:
    organism: str
    species: str
    complete: bool  # every file has been downloaded


@route("GET", "/references")
def references() -> list[Organism]:
    """The organisms that have reference data."""
    return [Organism(each.organism, each.species, each.complete) for each in list_references()]


@route("POST", "/references/<organism>", 202)
def download_references(organism: str) -> Task:
    """Download an organism's reference data from their publishers, as a job."""
    name = organism_called(organism)

    def work(progress: Progress) -> Outcome:
        bundle = get_references(name, **progress.as_keywords())
        sources = dict.fromkeys(f"{file.title} ({file.licence})" for file in bundle.files)
        return Outcome([f"The reference data for {bundle.species} are here: {', '.join(sources)}."])

    return Task(f"Downloading reference data ({name})", work, lane="downloads")
