"""Markdown tables, and their places in docs/benchmarks.md."""

from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "benchmarks.md"
IMAGES = ROOT / "docs" / "images"


def table(header: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    """A table whose later columns are right-aligned; floats get three decimals."""
    rule = ["---" if column < text_columns else "--:" for column in range(len(header))]
    cells = (
        [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *cells))


def write_section(name: str, markdown: str, page: Path = PAGE) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->`."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, _, rest = page.read_text("utf-8").partition(opening)
    _, found, after = rest.partition(closing)
    if not found:
        raise SystemExit(f"Add the lines {opening} and {closing} to {page}.")
    page.write_text(
        f"{before}{opening}\n{markdown.strip()}\n{closing}{after}", "utf-8", newline="\n"
    )
