"""What was asked of a run, in a form that can be stored with it and asked again."""

from pathlib import Path
from typing import Any

from cyplugin.core.errors import InputError
from cyplugin.core.reading import EdgeChoice, Reading
from cyplugin.core.result import IMPORTED
from cyplugin.cytoscape.records import Record
from cyplugin.workflow.request import Request

# These files only add to clusters that are found without them.
AFTERTHOUGHTS = ("known", "annotations", "ontology", "term_background", "id_map", "measurements")
CONDITIONS = "conditions"  # among the settings of a pushed difference
NEEDING_THOSE = ("map_label", "set_columns", "measure")


def name_of(request: Request) -> str:
    return request.name or ("grown" if request.grow else request.method)


def settings_of(request: Request) -> dict[str, Any]:
    """All that is not a default. A file goes by its name, since a session may be shared."""
    settings = request.changed() | {"parameters": request.settings.changed()}
    for name in ("name", "replace", "push", "method"):
        settings.pop(name, None)
    for name in settings.keys() & Request.file_fields():
        file = settings[name]
        settings[name] = Path(file).name if isinstance(file, str | Path) else "given in a script"
    if request.others:
        settings["others"] = list(request.others)
    return settings


def files_needed(record: Record) -> list[str]:
    """What a repeat would need, and is not stored."""
    settings = record.settings or {}
    needed = [name for name in Request.file_fields() if name in settings]
    needed = [name for name in needed if name not in AFTERTHOUGHTS]
    if isinstance(settings.get("background_network"), int):  # a SUID does not last
        needed.append("background")
    if CONDITIONS in settings:
        needed.append(CONDITIONS)
    if record.document["method"] == IMPORTED:
        needed.append("clusters")
    return ["orthologs"] if record.document["species"] else needed


def request_again(record: Record, parameters: dict[str, Any]) -> tuple[Request, list[str]]:
    """The request, and notes on what it leaves out."""
    if needed := files_needed(record):
        raise InputError(
            f"The run {record.name!r} came from files ({', '.join(needed)}), which are not stored "
            "with it; start it again with them."
        )
    settings = dict(record.settings or {"parameters": _as_asked(record.document)})
    files = [settings[name] for name in AFTERTHOUGHTS if name in settings]
    file_only = Reading.model_fields.keys() - EdgeChoice.model_fields.keys() - {"organism"}
    dropped = [*file_only, *AFTERTHOUGHTS, *NEEDING_THOSE * bool(files)]
    keywords = {name: value for name, value in settings.items() if name not in dropped}
    keywords |= {"method": record.document["method"], "grow": bool(record.seeds)}
    keywords["parameters"] = {**settings["parameters"], **parameters}
    notes = [
        f"Left out {', '.join(files)}, as files are not stored with a run; add them again."
    ] * bool(files)
    if record.document["parameters"].get("max_units") and "max_units" not in keywords["parameters"]:
        notes.append("Took the earlier max_units for the automatic one, and worked it out afresh.")
    return Request.check(keywords), notes


def _as_asked(document: dict[str, Any]) -> dict[str, Any]:
    """Release 1.0.0 stored what RSRGM chose for itself as if the user had chosen it."""
    parameters = dict(document["parameters"])
    if (document["version"], document["method"]) != ("1.0.0", "rsrgm"):
        return parameters
    proteins, units = document["input"]["proteins"], parameters["max_units"]
    # It counted the proteins that have a partner. Only for a round number must that be all of them.
    fewest = proteins if units % 50 == 0 else proteins * 9 // 10
    if any(units == min(linked, 100 + linked // 3) for linked in range(fewest, proteins + 1)):
        del parameters["max_units"]
    if parameters["iterations"] == {"search": 80, "restarts": 150}[parameters["solver"]]:
        del parameters["iterations"]
    return parameters
