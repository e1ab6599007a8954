"""What every source of networks hands over: edges and raw columns, with no choice made yet."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.cells import Cells, as_text, to_numbers
from cyplugin.core.errors import InputError
from cyplugin.core.summary import Node


class LazyColumns(Mapping[str, Cells]):
    """Columns by title, each fetched once, when it is first used."""

    def __init__(self, titles: Iterable[str], fetch: Callable[[str], Cells]) -> None:
        self._cells: dict[str, Cells | None] = dict.fromkeys(titles)
        self._fetch = fetch

    def __getitem__(self, title: str) -> Cells:
        cells = self._cells[title]
        if cells is None:
            cells = self._cells[title] = self._fetch(title)
        return cells

    def __contains__(self, title: object) -> bool:
        return title in self._cells

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)


@dataclass(eq=False)
class Interactions:
    """Edges in the order of their source, loops and repeats included."""

    nodes: Sequence[Node]
    sources: IntArray  # positions in `nodes`
    targets: IntArray
    edge_columns: Mapping[str, Cells] = field(default_factory=dict)
    node_columns: Mapping[str, Cells] = field(default_factory=dict)
    names: Sequence[str] | None = None  # what survives reopening; by default `str(node)`
    name: str = "network"
    notes: Sequence[str] = ()  # the choices that the reader made, as sentences
    ends: tuple[str, ...] = ()  # in a table, the edge columns that hold the sources and targets
    weight_columns: Sequence[str] | None = None  # what to take unasked, if the format has a rule
    directed: bool = True  # false if `sources` and `targets` may have changed places
    decimal_comma: bool = False
    file: str = ""  # a file's proteins go by their labels, as nothing else refers to its nodes
    lines: Sequence[int] | IntArray | None = None  # of the file, for each edge

    @cached_property
    def node_names(self) -> Sequence[str]:
        return self.names if self.names is not None else list(map(str, self.nodes))

    def note(self, sentence: str) -> None:
        self.notes = [*self.notes, sentence]

    def offer_weights(self, columns: Sequence[str]) -> None:
        offered = " or ".join(map(repr, columns[:3]))
        self.note(f"Used no weights; choose {offered} with --weight if it is a confidence.")

    def numbers(self, column: str) -> FloatArray:
        """An edge column, with NaN for blanks."""
        return to_numbers(
            self.edge_columns[column],
            lambda row, fault: self.refusal(row, column, fault),
            self.decimal_comma,
        )

    def refusal(self, row: int, column: str, fault: str) -> InputError:
        pair = " - ".join(self.node_names[ends[row]] for ends in (self.sources, self.targets))
        line = f", line {self.lines[row]}" if self.lines is not None else ""
        cell = as_text(self.edge_columns[column][row])
        return InputError(
            f"{self.file or self.name}{line}: the {column!r} of the edge {pair:.120}, "
            f"{cell!r:.60}, {fault}."
        )
