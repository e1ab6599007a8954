"""Draws outlines, names and keys on a view, and takes away those that the user has left alone."""

from collections.abc import Sequence

from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.text import counted
from cyplugin.cytoscape.records import Artefact, Record, digest
from cyplugin.cytoscape.views import View
from cyplugin.figures.annotations import Annotation

# The stacking order shifts as others come and go.
UNSTABLE = ("uuid", "z")


def draw(
    view: View, marks: Sequence[Annotation], name: str, progress: Progress = SILENT
) -> list[str]:
    """Returns each one's signature. Their names start with `name`."""
    signatures = []
    for number, mark in enumerate(marks):
        progress.report(number / len(marks), "Drawing outlines and names")
        title = f"{name} {mark.about}".strip()
        arguments = {**mark.arguments, "view": view.reference, "newName": title}
        made = view.rest.command("annotation", f"add {mark.kind}", expect="uuid", **arguments)
        signatures.append(_identified(made))
    return signatures


def annotate(
    record: Record, view: View, subject: str, marks: Sequence[Annotation], progress: Progress
) -> list[str]:
    """Make these the run's annotations on `subject`, in its own network."""
    content, earlier = digest(marks), record.made("annotations", subject)
    if [each.content for each in earlier] == [content]:
        present = set(map(_identified, view.annotations()))
        if present >= set(earlier[0].signature.split()):
            return []
    notes = erase(record, earlier)
    record.forget(earlier)
    if marks:
        # A saved annotation is lost if its name holds "=".
        name = f"{record.name.replace('=', ' ')} {subject} {record.id[:4]}-{record.revision}:"
        artefact = Artefact("annotations", name, subject, content=content)
        record.announce(artefact)
        artefact.signature = " ".join(draw(view, marks, name, progress))
        record.save()
    return notes


def erase(record: Record, artefacts: list[Artefact]) -> list[str]:
    kept = 0
    for view in record.source.views() if artefacts else ():
        present = view.annotations()
        for artefact in artefacts:
            made = dict(entry.split(":") for entry in artefact.signature.split())
            for each in present:
                # Editing its text renames it. Until all are made, only the name is known.
                uuid, named = each["uuid"][:8], each.get("name", "").startswith(artefact.name)
                if not (named or uuid in made):
                    continue
                if made and signature_of(each) not in made.values():
                    kept += 1
                else:
                    view.rest.command("annotation", "delete", uuidOrName=each["uuid"])
    return [f"Kept {counted(kept, 'annotation')} that you edited."] * bool(kept)


def _identified(annotation: dict[str, str]) -> str:
    return f"{annotation['uuid'][:8]}:{signature_of(annotation)}"


def signature_of(annotation: dict[str, str]) -> str:
    return digest({key: text for key, text in annotation.items() if key not in UNSTABLE})[:8]
