"""The commands that read or write files, and py4cytoscape's sandbox."""

import base64
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from cyplugin.mock.commands.call import Call, Commands
from cyplugin.mock.model.importing import import_file
from cyplugin.mock.sandbox import with_extension

command = Commands()
_IMAGE_FORMATS = ("png", "svg", "pdf")


@command("network load file")
def load_file(call: Call) -> Any:
    path = call.files.locate(None, call.required("file"))
    network = import_file(call.session, path, None)
    if network.name == path.stem:  # Cytoscape keeps the extension
        network.collection.name = path.name
        network.tables["network"].name_new_rows("name", {network.suid: path.name})
    return {"networks": [network.suid], "views": [view.suid for view in network.views]}


@command("view export")
def export(call: Call) -> Any:
    return _export((call.text("options") or "png").split()[0].lower(), call)


def _export(image_format: str, call: Call) -> Any:
    from cyplugin.mock.drawing import draw

    view = call.view()
    if view is None or image_format not in _IMAGE_FORMATS:
        raise ValueError(f"There is no view to export as {image_format}.")
    path = with_extension(call.required("OutputFile"), image_format)
    height = round(view.window["NETWORK_HEIGHT"] * float(call.text("Zoom") or 100) / 100)
    all_details = call.flag("allGraphicsDetails", default=True)
    call.files.write(path, draw(view, image_format, height=height, all_details=all_details))
    return {"file": str(path)}


for _format in _IMAGE_FORMATS:
    command(f"view export {_format}")(partial(_export, _format))


def _file(call: Call) -> Path:
    return call.files.locate(call.text("sandboxName"), call.required("fileName"))


def _sandboxed_file(call: Call) -> Path:
    return call.files.locate(call.required("sandboxName"), call.required("fileName"))


@command("filetransfer setSandbox")
def set_sandbox(call: Call) -> Any:
    folder = call.files.locate(call.required("sandboxName"))
    folder.mkdir(exist_ok=True)
    return {"sandboxPath": str(folder)}


@command("filetransfer getFileInfo")
def file_info(call: Call) -> Any:
    path, modified = _file(call), ""
    if path.exists():
        modified = datetime.fromtimestamp(path.stat().st_mtime).isoformat(" ", "milliseconds")
    return {"filePath": str(path), "modifiedTime": modified, "isFile": path.is_file()}


@command("filetransfer removeFile")
def remove_file(call: Call) -> Any:
    return {"filePath": str(_file(call)), "existed": call.files.remove(_file(call))}


@command("filetransfer toSandbox")
def to_sandbox(call: Call) -> Any:
    path = _sandboxed_file(call)
    content = base64.b64decode(call.text("fileBase64") or "")
    call.files.write(path, content, replace_own=call.flag("overwrite"))
    return {"filePath": str(path)}


@command("filetransfer fromSandbox")
def from_sandbox(call: Call) -> Any:
    content = _sandboxed_file(call).read_bytes()
    encoded = base64.b64encode(content).decode()
    return {**file_info(call), "fileByteCount": len(content), "fileBase64": encoded}
