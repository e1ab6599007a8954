"""Commands that start a server: the service, the mock, the demo; and the doctor."""

import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import click

from cyplugin.cli import options
from cyplugin.cli.desktop import connected, summarise
from cyplugin.cli.terminal import emit, emit_result, say
from cyplugin.core.options import DEFAULT_PORT, DEFAULT_TIMEOUT

PORT = click.IntRange(0, 65535)
service_port = click.option("--port", type=PORT, default=DEFAULT_PORT, show_default=True)


@options.command
@service_port
@options.cyrest
@click.option("--host", default="127.0.0.1", help="Listen here; beyond loopback needs a token.")
@click.option("--token", envvar="CYPLUGIN_TOKEN", help="Require this token of every request.")
@click.option("--dock/--no-dock", default=True, help="Dock the panel in Cytoscape.")
@click.option(
    "--save-to",
    type=click.Path(path_type=Path, file_okay=False, exists=True),
    help="Where the docked panel saves exports. [default: Downloads]",
)
def serve(**settings: Any) -> None:
    """Start the service, and dock its panel in Cytoscape."""
    from cyplugin.service.server import serve_until_interrupted
    from cyplugin.service.state import Settings

    serve_until_interrupted(Settings(**options.given(settings)), say)


@options.command
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@click.option("--port", type=PORT, default=1234, show_default=True)
@click.option("--group-mode", type=click.Choice(["None", "Compound Node"]), default="None")
@click.option("--service-apps", is_flag=True, help="Act as if the Service App add-on were there.")
@click.option("--network", metavar="NAME", help="The network of a .cys file to make current.")
def mock(files: tuple[Path, ...], network: str | None, **settings: Any) -> None:
    """Stand in for Cytoscape. The last FILE is the current network."""
    from cyplugin.mock import MockCytoscape

    server = MockCytoscape(**settings)
    for file in files:
        chosen = network if file.suffix.lower() == ".cys" else None
        say(f"Loaded {file.name} as network {server.load(file, network=chosen)}.")
    with server, suppress(KeyboardInterrupt):
        say(f"Mock CyREST at {server.url} (Ctrl-C stops it).")
        while True:
            time.sleep(0.5)  # waiting on a lock would not hear Ctrl-C on Windows


@options.command
@click.argument("file", type=options.FILE, required=False)
@options.method
@click.option("--serve", "keep_serving", is_flag=True, help="Leave the panel open on the mock.")
@service_port
@click.option(
    "--image",
    type=options.FILE,
    help="Save the mock's drawing of the styled network as a PNG file.",
)
@options.outputs
def demo(
    file: Path | None,
    method: str,
    keep_serving: bool,
    port: int,
    image: Path | None,
    outputs: list[Path],
) -> None:
    """The whole round trip on a built-in mock of Cytoscape.

    Without a FILE it uses synthetic networks of three made-up species.
    """
    from cyplugin.demo.tour import run_demo, view_image
    from cyplugin.mock import MockCytoscape

    with ExitStack() as stack:
        server = stack.enter_context(MockCytoscape())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cyplugin-demo-")))
        data = "" if file else " and synthetic data"
        say(f"This demo uses a mock of Cytoscape{data}.", "", err=False)
        with connected(server.url, DEFAULT_TIMEOUT) as cytoscape:
            found, lines = run_demo(server, cytoscape, file, method, folder)
        emit_result(found, outputs)
        if image:
            emit(view_image(server, found), image)
        summarise(found)
        say("", *lines, err=False)
        if keep_serving:
            from cyplugin.service.server import serve_until_interrupted
            from cyplugin.service.state import Settings

            if not file:
                say(f"Files to try in the panel are in {folder}.")
            serve_until_interrupted(Settings(cyrest=server.url, port=port, dock=False), say)
        else:
            say("Next: `cyplugin demo --serve` opens the panel on this mock.", err=False)


@options.command
@options.cyrest
def doctor(cyrest: str) -> None:
    """Check the installation and Cytoscape, for a bug report."""
    from cyplugin.cli.diagnosis import examine

    healthy = True
    for passed, line in examine(cyrest):
        say(f"{'ok  ' if passed else 'FAIL'}  {line}", err=False)
        healthy &= passed
    sys.exit(0 if healthy else 1)
