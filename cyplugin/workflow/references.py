"""What `references` supplies to a run. It reads the cache, and never downloads."""

from dataclasses import replace
from typing import Any, TypeVar

from cyplugin.core.errors import NotFoundError
from cyplugin.core.network import Network
from cyplugin.core.result import Result
from cyplugin.core.summary import Statement
from cyplugin.references.cache import Bundle, ReferenceFile, cached
from cyplugin.references.catalogue import publications
from cyplugin.references.prepared import load, load_network
from cyplugin.workflow.naming import Naming

AnyNaming = TypeVar("AnyNaming", bound=Naming)
TOPIC = "Reference data"
# Each field that can be filled in, the file that fills it, and what that is to a reader.
FIELDS = {
    "known": ("complexes", "known complexes"),
    "annotations": ("annotations", "annotations"),
    "id_map": ("aliases", "identifiers and gene names"),
}


def supplied(naming: AnyNaming, *only: str) -> AnyNaming:
    """With the organism's files wherever the user gave none; in `only` these fields, if any."""
    if naming.references is None:
        return naming
    bundle = _bundle(naming.references)
    values: dict[str, Any] = {}
    for field, (role, _) in FIELDS.items():
        if (
            field in (only or FIELDS)
            and getattr(naming, field) is None
            and (file := bundle.file(role))
        ):
            # The prepared annotations have been through our ontology, and not the user's.
            raw = field == "annotations" and naming.ontology is not None
            values[field] = str(file.path) if raw else load(file)
    if naming.ontology is None and (ontology := bundle.file("ontology")):
        values["ontology"] = ontology.path
    return naming.model_copy(update=values)


def is_supplied(naming: Naming, field: str) -> bool:
    """Whether the organism's file serves for a field, before or after `supplied` fills it in."""
    file = cached(naming.references).file(FIELDS[field][0]) if naming.references else None
    value = getattr(naming, field)
    return file is not None and (value is None or value is load(file) or str(file.path) == value)


def reference_background(naming: Naming) -> Network | None:
    """STRING's physical network, with its source among its summary's statements."""
    if naming.references is None:
        return None
    bundle = _bundle(naming.references)
    if (file := bundle.file("aliases")) is None:
        return None
    network = load_network(file)
    text = f"Known interactions were the physical network of {_source(file)}."
    said = Statement("Background", text, _citations(bundle, [file]))
    return replace(network, summary=replace(network.summary, statements=(said,)))


def cited(result: Result, naming: Naming, *, background: bool = False) -> Result:
    """With the source, date and licence of each file that `supplied` filled in."""
    if naming.references is None:
        return result
    bundle = _bundle(naming.references)
    uses = [use for field, use in FIELDS.items() if is_supplied(naming, field)]
    uses += [("network", "known physical interactions")] * background
    files = {what: file for role, what in uses if (file := bundle.file(role))}
    listed = "; ".join(f"{what} from {_source(file)}" for what, file in files.items())
    lacking = f" The cache lacks {' and '.join(bundle.missing)}." * (not bundle.complete)
    return result.told(
        TOPIC,
        f"{bundle.species}, {listed or 'not needed beside the files given'}.{lacking}",
        methods=f"Reference data for {bundle.species} were {listed}." * bool(files),
        citations=_citations(bundle, list(files.values())),
    )


def _bundle(organism: str) -> Bundle:
    bundle = cached(organism)
    if not bundle.files:
        name = f'"{bundle.organism}"' if " " in bundle.organism else bundle.organism
        raise NotFoundError(
            f"The reference data for {bundle.species} has not been downloaded; get it with "
            f"`cyplugin references get {name}`, or with the panel's button."
        )
    return bundle


def _source(file: ReferenceFile) -> str:
    return f"{file.title} (downloaded {file.fetched}, {file.licence})"


def _citations(bundle: Bundle, files: list[ReferenceFile]) -> tuple[str, ...]:
    used = {file.title for file in files}
    return tuple(each.citation for each in publications(bundle.organism) if each.title in used)
