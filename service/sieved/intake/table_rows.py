"""Items that are the rows of a table. A column's name is matched in any letter case."""

from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw

from sieved import limits
from sieved.core.items import Id
from sieved.core.jit import Integers
from sieved.intake.columns import Chosen, Column, Table, families, unnamed
from sieved.intake.objects import Objects
from sieved.intake.parsed import JsonObject, Parsed, missing, too_large
from sieved.intake.strings import Strings
from sieved.intake.text_columns import TextColumn

_id, _ids = msgspec.json.Decoder(Id), msgspec.json.Decoder(list[Id])
_encode = msgspec.json.Encoder().encode


class TableRows(Parsed):
    def __init__(self, table: Table, start: int = 0, stop: int | None = None) -> None:
        """Raises the first fault among those rows."""
        stop = table.length if stop is None else stop
        for row in filter(table.faults.__contains__, range(start, stop) if table.faults else ()):
            raise table.faults[row].at(row - start)
        self._length, self._bytes = stop - start, 0
        self._columns = {name: column[start:stop] for name, column in table.columns.items()}
        self._names = {name.casefold(): name for name in self._columns}
        self._texts: tuple[str, Strings] | None = None

    def __len__(self) -> int:
        return self._length

    def _name_of(self, path: str) -> str | None:
        return path if path in self._columns else self._names.get(path.casefold())

    def _holder_of(self, path: str) -> str | None:
        """The column that a path leads into."""
        return self._name_of(path.partition(".")[0])

    def _as_objects(self, name: str) -> list[JsonObject]:
        return [{name: value} for value in self._columns[name].values()]

    def first_with(self, name: str) -> int | None:
        return 0 if self._name_of(name) else None

    def first_without(self, paths: list[str]) -> int | None:
        for path in paths:  # every row has every column, so one that is absent is a mistake
            within = (name.startswith(f"{path.casefold()}.") for name in self._names)
            if not (self._name_of(path) or self._holder_of(path) or any(within)):
                raise missing(path, "input.fields", list(self._columns), None)
        return None

    def column(self, path: str, option: str, remove: bool = False) -> Column:
        if name := self._name_of(path):
            return self._columns.pop(name) if remove else self._columns[name]
        if not (name := self._holder_of(path)):
            raise missing(path, option, list(self._columns), None)
        objects = self._as_objects(name)
        column = Objects(objects).column(name + path[path.index(".") :], option, remove)
        self._columns[name] = Objects(objects).column(name, option)
        return column

    def column_or(self, path: str, default: Raw) -> Column | None:
        if name := self._name_of(path):
            return self._columns[name]
        if not (name := self._holder_of(path)):
            return None
        return Objects(self._as_objects(name)).column_or(name + path[path.index(".") :], default)

    def is_unnamed(self, unless: str) -> bool:
        return unnamed(0) in self._columns and not self._name_of(unless)

    @property
    def column_count(self) -> int:
        return len(self._columns)

    def keep_as_text(self, path: str, texts: Strings) -> None:
        if name := self._name_of(path):
            self._texts = name, texts

    def check(self, id_field: str) -> None:
        self._names = {name.casefold(): name for name in self._columns}
        sizes = np.zeros(len(self), np.int64)
        for _, columns in families(self._columns.items()):
            sizes += columns[0].total_sizes(columns)
        self._bytes = int(sizes.sum())
        if sizes[row := int(sizes.argmax())] > limits.ITEM_BYTES:
            largest = max(
                self._columns, key=lambda name: self._columns[name][row : row + 1].sizes()
            )
            raise too_large(int(sizes[row]), row, largest)
        name = self._name_of(id_field) or self._holder_of(id_field)
        if name and self._columns[name][:0].scalars() is None:
            Objects(self._as_objects(name)).check(id_field)

    def large(self, size: int) -> Integers:
        runs = (columns for _, columns in families(self._columns.items()))
        nested = [each for run in runs if run[0][:0].scalars() is None for each in run]
        return np.flatnonzero(sum(each.sizes() for each in nested) + len(self._columns) > size)

    def ids(self, id_field: str, rows: Integers) -> list[Id] | None:
        if name := self._name_of(id_field):
            values = self._columns[name][rows].values()
            try:
                return _ids.decode(_encode(values))
            except msgspec.DecodeError:
                return list(map(_as_id, values))
        if not (name := self._holder_of(id_field)):
            return None
        objects = Objects([{name: value} for value in self._columns[name][rows].values()])
        objects.check(id_field)
        return objects.ids(id_field, np.arange(len(rows)))

    def data(self, rows: Chosen) -> list[JsonObject]:
        columns: dict[str, list[Raw]] = {}
        for names, run in families(self._columns.items()):
            values = run[0].stacked(run, rows).values()
            count = len(values) // len(names)
            columns |= {
                name: values[at * count : (at + 1) * count] for at, name in enumerate(names)
            }
        if self._texts:
            name, texts = self._texts
            columns[name] = TextColumn(texts[rows]).values()
        if not columns:
            return [{}] * len(range(len(self))[rows] if isinstance(rows, slice) else rows)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def item(self, id_field: str, row: int) -> tuple[Id, dict[str, Any]]:
        data = {name: column.value(row) for name, column in self._columns.items()}
        id_ = None
        if name := self._name_of(id_field):
            id_ = _as_id(data[name])
        elif "." in id_field and (ids := self.ids(id_field, np.array([row]))):
            id_ = ids[0]
        if self._texts:
            name, texts = self._texts
            data[name] = texts.at(row)
        return id_, data

    def fields(self, rows: Chosen) -> Iterator[tuple[str, Column]]:
        return ((name, column[rows]) for name, column in self._columns.items())

    @property
    def width(self) -> int:
        return len(self._columns) + self._bytes // len(self) // 8


def _as_id(value: Any) -> Id:
    """A table cannot say that 1.5 is meant as a string, and a column with gaps makes 7 into 7.0."""
    text = _encode(value)
    try:
        return _id.decode(text.removesuffix(b".0"))
    except msgspec.DecodeError:
        return text.decode()
