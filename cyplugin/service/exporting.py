"""Handing a finished export to the client."""

from io import BytesIO
from itertools import count

from flask import Response
from pydantic import Field
from werkzeug.utils import secure_filename

from cyplugin.core.parameters import Parameters
from cyplugin.export.destinations import write_whole
from cyplugin.export.options import MEDIA_TYPES
from cyplugin.service.jobs import Outcome
from cyplugin.service.state import Service

SENT_TYPES = tuple(dict.fromkeys(MEDIA_TYPES.values()))


class Delivery(Parameters):
    save: bool = Field(
        True, description="Save it in the download folder; or else keep it as a `file` to fetch."
    )


def file_stem(*words: str) -> str:
    return secure_filename(" ".join(word[:60] for word in words)) or "clusters"


def attachment(content: bytes, stem: str, extension: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{stem}.{extension}"'}
    return Response(content, mimetype=MEDIA_TYPES[extension], headers=headers)


def deliver(state: Service, content: bytes, stem: str, extension: str, how: Delivery) -> Outcome:
    """Cytoscape's built-in browser cannot be relied on to download, so the service can save."""
    if not how.save:
        name = f"{stem}.{extension}"
        return Outcome([f"Exported {name}"], file=state.uploads.add(name, BytesIO(content)))
    paths = (state.settings.save_to / f"{stem}{f'-{n}' * (n > 1)}.{extension}" for n in count(1))
    path = next(path for path in paths if not path.exists())
    write_whole(path, content)
    return Outcome([f"Saved {path.absolute()}"])
