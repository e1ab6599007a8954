"""What every command does around its own work."""

import os
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cyplugin.cli.declared import Option
from cyplugin.core.inputs import remembering_inputs

WRITTEN = ("outputs", "output", "plot", "image", "isorank_scores")


class Command(click.Command):
    """Checks where output will go before the work starts, and never lets it replace an input."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = defaultdict(list, {"Options": []})
        for option in self.get_params(ctx):
            if row := option.get_help_record(ctx):
                sections[option.section if isinstance(option, Option) else "Options"].append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=24)

    def invoke(self, ctx: click.Context) -> Any:
        from cyplugin.export.destinations import check_destination

        def paths(written: bool) -> list[Path]:
            found: list[object] = []
            for name, value in ctx.params.items():
                if value and (name in WRITTEN) == written:
                    values = value.values() if isinstance(value, dict) else value
                    found += [values] if isinstance(value, str | Path | int | float) else values
            return [Path(each) for each in found if isinstance(each, str | Path)]

        for output in paths(written=True):
            check_destination(output, inputs=paths(written=False))
        try:
            with remembering_inputs():
                return super().invoke(ctx)
        except KeyboardInterrupt as interrupt:
            # All is cleaned up by now, and a normal exit would wait for threads that still compute.
            click.echo(" ".join(["Stopped.", *getattr(interrupt, "__notes__", ())]), err=True)
            os._exit(130)


def command(function: Callable[..., None]) -> Command:
    return click.command(cls=Command)(function)
