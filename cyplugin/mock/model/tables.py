"""Tables, whose columns are either local to a network or shared by its collection."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cyplugin.mock.model.values import CONVERTERS

SHARED_TWINS = {"name": "shared name", "interaction": "shared interaction"}


def hash_order(suids: Iterable[int]) -> list[int]:
    """A repeatable shuffle, standing in for the order of a Java hash set."""
    return sorted(suids, key=lambda suid: suid * 2654435761 & 0xFFFFFFFF)


@dataclass(eq=False)
class Column:
    name: str
    type: str  # of the elements, for a list
    is_list: bool = False
    local: bool = False
    immutable: bool = False
    cells: dict[int, Any] = field(default_factory=dict)  # null cells are absent
    default: Any = None  # what a row gives for a null cell; a read of the column does not

    def convert(self, value: Any) -> Any:
        convert = CONVERTERS[self.type]
        if not self.is_list:
            return convert(value)
        return [convert(item) for item in value] if isinstance(value, list) else []


class TableFamily:
    """The node, edge or network tables of one collection, and the columns that they share."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.tables: list[Table] = []
        names = SHARED_TWINS.values() if kind == "edge" else ["shared name"]
        self.columns = {name: Column(name, "String", immutable=True) for name in names}


class Table:
    def __init__(self, suid: int, family: TableFamily) -> None:
        self.suid = suid
        self.family = family
        self.key = Column("SUID", "Long", local=True, immutable=True)
        self.columns = {"suid": self.key, **family.columns}  # by lower-case name
        self.create("name", "String", local=True, immutable=True)
        self.create("selected", "Boolean", local=True, immutable=True)
        if family.kind == "edge":
            self.create("interaction", "String", local=True, immutable=True)
        family.tables.append(self)

    @property
    def rows(self) -> dict[int, int]:
        return self.key.cells

    def find(self, name: str) -> Column | None:
        return self.columns.get(name.lower())

    def __getitem__(self, name: str) -> Column:
        column = self.find(name)
        if column is None:
            raise ValueError("null")  # all that CyREST says of its NullPointerException
        return column

    def create(
        self,
        name: str,
        cell_type: str,
        *,
        is_list: bool = False,
        local: bool = False,
        immutable: bool = False,
    ) -> Column:
        if self.find(name):
            raise ValueError(f"Column already exists: {name}")
        if cell_type not in CONVERTERS:
            raise ValueError(f"invalid column type: {cell_type}")
        column = Column(name, cell_type, is_list, local, immutable)
        self._refuse_clash(column, name)
        for columns in self._holders(column):
            columns[name.lower()] = column
        return column

    def delete(self, name: str) -> None:
        column = self.find(name)
        if column is None:
            return
        if column.immutable:
            raise ValueError(f'cannot delete immutable column "{name}".')
        for columns in self._holders(column):
            del columns[name.lower()]

    def rename(self, column: Column, name: str) -> None:
        if column.immutable:
            raise ValueError("can't rename an immutable column.")
        self._refuse_clash(column, name)
        for columns in self._holders(column):
            _replace_key(columns, column.name.lower(), name.lower())
        column.name = name

    def _holders(self, column: Column) -> list[dict[str, Column]]:
        if column.local:
            return [self.columns]
        return [self.family.columns, *(table.columns for table in self.family.tables)]

    def _refuse_clash(self, column: Column, name: str) -> None:
        for columns in self._holders(column):
            other = columns.get(name.lower(), column)
            if other is not column:
                raise ValueError(
                    f"column already exists with name: '{name}' with type: {other.type}"
                )

    def add_rows(self, suids: Collection[int]) -> None:
        self.rows.update(zip(suids, suids, strict=True))
        self["selected"].cells.update(dict.fromkeys(suids, False))

    def delete_rows(self, suids: Collection[int]) -> None:
        others = [table.rows for table in self.family.tables if table is not self]
        unused = [suid for suid in suids if not any(suid in rows for rows in others)]
        for column in self.columns.values():
            for suid in suids if column.local else unused:
                column.cells.pop(suid, None)

    def set(self, column: Column, suid: int, value: Any) -> None:
        """Store any JSON value, converted to the column's type."""
        if column is self.key:
            return
        if value is None:
            column.cells.pop(suid, None)
            return
        column.cells[suid] = cell = column.convert(value)
        if column.immutable and column.name in SHARED_TWINS:
            self[SHARED_TWINS[column.name]].cells.setdefault(suid, cell)

    def name_new_rows(self, name: str, cells: Mapping[int, str]) -> None:
        """Fill `name` or `interaction`, and its shared twin, in bulk."""
        self[name].cells.update(cells)
        self[SHARED_TWINS[name]].cells.update(cells)

    def inherit_names(self, suid: int) -> None:
        """A row with no name or interaction of its own takes the shared one."""
        for name, twin in SHARED_TWINS.items():
            if (column := self.find(twin)) and column.immutable and suid in column.cells:
                self[name].cells.setdefault(suid, column.cells[suid])

    def records(
        self, suids: Collection[int], spell: Callable[[str], str] = str
    ) -> list[dict[str, Any]]:
        """Rows without their null cells, keyed by the columns' names as `spell` writes them."""
        records: list[dict[str, Any]] = [{} for _ in suids]
        for column in self.columns.values():
            name = spell(column.name)
            for record, cell in zip(records, map(column.cells.get, suids), strict=True):
                if cell is not None or (cell := column.default) is not None:
                    record[name] = cell
        return records

    def matching(self, column: Column, value: Any) -> list[int]:
        if column is self.key:
            return [value] if value in self.rows else []
        return [suid for suid, cell in column.cells.items() if cell == value and suid in self.rows]

    def select(self, suids: Iterable[int], selected: bool = True) -> None:
        self["selected"].cells.update(dict.fromkeys(suids, selected))

    def copy_local_columns(self, source: Table, suids: Collection[int]) -> None:
        for column in source.columns.values():
            if column.local and column.name != "selected":
                copy = self.find(column.name) or self.create(
                    column.name, column.type, is_list=column.is_list, local=True
                )
                copy.cells.update((s, column.cells[s]) for s in suids if s in column.cells)


def _replace_key(columns: dict[str, Column], old: str, new: str) -> None:
    """A renamed column keeps its place."""
    renamed = {new if key == old else key: column for key, column in columns.items()}
    columns.clear()
    columns.update(renamed)
