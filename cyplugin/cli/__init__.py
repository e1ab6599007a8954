"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import gc
import io
import os
import signal
import sys

import click

from cyplugin.cli import assess, desktop, detect, servers
from cyplugin.cli.references import references
from cyplugin.cli.terminal import say
from cyplugin.core.errors import CypluginError
from cyplugin.core.version import __version__


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="cyplugin")
def cli() -> None:
    """Find overlapping protein complexes, in Cytoscape or in files.

    New here? Try `cyplugin demo`. With Cytoscape open, `cyplugin serve` docks a panel in it.
    """


for module in (desktop, detect, assess, servers):
    for command in vars(module).values():
        if isinstance(command, click.Command):
            cli.add_command(command)
cli.add_command(references)


def main() -> None:
    # Loading numba makes many objects that last; collecting among them wastes a tenth of a run.
    gc.set_threshold(2_000_000)
    # Nothing here needs BLAS, whose idle threads would spin on the kernels' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe cannot carry every name
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a push is taken back
    try:
        cli(prog_name="cyplugin")
    except CypluginError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error}.")
        sys.exit(1)
    except MemoryError:
        say("Error: There is not enough memory for this; use fewer edges, as with --min-weight.")
        sys.exit(1)
    finally:
        gc.freeze()
