"""The `session` commands."""

from pathlib import Path

from cyplugin.formats.sessions import SavedSession
from cyplugin.mock.commands.call import Call, Commands
from cyplugin.mock.cys import read_session, write_session
from cyplugin.mock.model.session import Session
from cyplugin.mock.sandbox import Files, with_extension

command = Commands()


def save_session(session: Session, files: Files, name: str) -> None:
    path = with_extension(name, "cys")
    files.write(path, write_session(session), replace_own=True)
    session.file_name = str(path)


def open_session(session: Session, path: Path) -> None:
    """A file that cannot be read leaves the session as it was."""
    if not path.is_file():
        raise ValueError(f"File '{path.name}' not found:")
    opened, _ = read_session(SavedSession(path.read_bytes(), path.name), session)
    session.clear()
    session.absorb(opened)
    session.file_name = str(path)


@command("session save as")
def save_as(call: Call) -> None:
    save_session(call.session, call.files, call.required("file"))


@command("session save")
def save(call: Call) -> None:
    if not call.session.file_name:
        raise ValueError("Output File is null")
    save_session(call.session, call.files, call.session.file_name)


@command("session open")
def open_file(call: Call) -> None:
    open_session(call.session, call.files.locate(None, call.required("file")))


@command("session new")
def new(call: Call) -> None:
    call.session.clear()
