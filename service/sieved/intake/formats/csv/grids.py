"""Regular rows, which a CSV library splits into cells only when they are asked for."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import arro3.core as arro3
import nanoarrow
import numpy as np
from arro3.io import read_csv
from msgspec import Raw
from numpy.typing import NDArray

from sieved import limits
from sieved.core.jit import Bytes, Integers, compiled
from sieved.intake.columns import EVERY, Chosen, Column, Scalars
from sieved.intake.formats.csv.rows import Dialect, split_rows
from sieved.intake.strings import Strings, as_text
from sieved.intake.text_columns import CellColumn

_FEW_ROWS = 128  # up to this, to set up arrow-rs takes longer than the standard library's way
_SET_UP_ROWS = 32  # starting to split some rows costs as much as so many among all of them
_JUDGED_ROWS = 128
_BATCH_CELLS, _LEAST_BATCH_ROWS = 1 << 16, 2048
_LF = ord("\n")

Rows = range | Integers


class _Cells(NamedTuple):
    text: Bytes
    starts: NDArray[np.int32]  # column, row
    stops: NDArray[np.int32]


@dataclass(eq=False, slots=True)
class Grid:
    rows: Strings  # each is UTF-8 and has `width` cells, so that to split them cannot fail
    width: int
    dialect: Dialect
    decimal_comma: bool = False
    padded: bool = False
    numeric: NDArray[np.bool_] | None = None  # for each column
    _whole: _Cells | None = None
    _asked: int = 0  # rows
    _latest: tuple[int, list[Raw]] | None = None

    def cells(self, rows: Rows, places: slice | list[int] = EVERY) -> CellColumn:
        """Those columns, end to end."""
        self._asked += _SET_UP_ROWS + len(rows)
        if not self._whole and max(len(rows), self._asked / 1.5) >= len(self.rows):
            self._whole = self._split(self.rows)  # so that rows are not split again and again
        whole, chosen = self._whole, _chosen(rows)
        text, *spans = whole or self._split(self.rows[chosen])
        chosen = chosen if whole else EVERY
        starts, stops = (each[:, chosen][places].ravel() for each in spans)
        numeric = None if self.numeric is None else self.numeric[places].repeat(len(rows))
        return CellColumn(text, starts, stops, self.decimal_comma, self.padded, numeric)

    def row(self, row: int) -> list[Raw]:
        """The latest is kept, as each column asks for it in turn."""
        if not (latest := self._latest) or latest[0] != row:
            latest = self._latest = row, self.cells(range(row, row + 1)).values()
        return latest[1]

    def numeric_columns(self, count: int) -> NDArray[np.bool_]:
        """By some of the first so many rows. A stray word or two does not make a column text."""
        rows = range(0, count, count // _JUDGED_ROWS + 1)
        numbers, strings = self.cells(rows).scalars()
        is_word = (np.isnan(numbers) & (strings.lengths > 0)).reshape(self.width, len(rows))
        is_number = ~np.isnan(numbers).reshape(is_word.shape)
        return np.asarray(is_word.sum(axis=1) <= is_number.sum(axis=1) / 10)

    def _split(self, rows: Strings) -> _Cells:
        if len(rows) > _FEW_ROWS:
            return _split_many(rows, self.width, self.dialect)
        cells = [cell for row in split_rows(rows, self.dialect) for cell in row or [""]]
        ends, shape = np.array([0, *accumulate(map(len, cells))], np.int32), (-1, self.width)
        text = as_text("".join(cells).encode("latin-1"))
        return _Cells(text, ends[:-1].reshape(shape).T, ends[1:].reshape(shape).T)


@dataclass(slots=True)
class GridColumn(Column):
    grid: Grid
    place: int
    rows: Rows

    def __getitem__(self, rows: Chosen) -> "GridColumn":
        own: Rows = self.rows
        if isinstance(rows, slice):
            own = own[rows]
        else:
            own = own.start + own.step * rows if isinstance(own, range) else own[rows]
        return GridColumn(self.grid, self.place, own)

    @property
    def family(self) -> Hashable:
        return self.grid

    def stacked(self, columns: Sequence["GridColumn"], rows: Chosen = EVERY) -> CellColumn:
        return self.grid.cells(self[rows].rows, [column.place for column in columns])

    def total_sizes(self, columns: Sequence["GridColumn"]) -> Integers:
        """A row's length will do, quotes and all, unless it would put the row over the limit."""
        if len(columns) < self.grid.width:
            return Column.total_sizes(self, columns)
        sizes = self.grid.rows[_chosen(self.rows)].lengths - (len(columns) - 1)
        for row in np.flatnonzero(sizes > limits.ITEM_BYTES).tolist():
            sizes[row] = self.stacked(columns, slice(row, row + 1)).sizes().sum()
        return sizes

    def values(self) -> list[Raw]:
        return self.stacked([self]).values()

    def value(self, row: int) -> Raw:
        return self.grid.row(int(self.rows[row]))[self.place]

    def texts(self) -> Strings:
        return self.stacked([self]).texts()

    def labels(self) -> Strings:
        return self.stacked([self]).labels()

    def scalars(self) -> Scalars:
        return self.stacked([self]).scalars()

    def sizes(self) -> Integers:
        return self.stacked([self]).sizes()


def _chosen(rows: Rows) -> Chosen:
    return slice(rows.start, rows.stop, rows.step) if isinstance(rows, range) else rows


@lru_cache(16)
def _schema(width: int) -> arro3.Schema:
    return arro3.Schema([arro3.Field(str(at), arro3.DataType.string()) for at in range(width)])


def _split_many(rows: Strings, width: int, dialect: Dialect) -> _Cells:
    text = np.empty(int(rows.lengths.sum()) + 2 * len(rows), np.uint8)
    _gather(*rows.arrays, ord(dialect.delimiter), text)
    reader = read_csv(
        text.data,
        _schema(1 + width),
        has_header=False,
        batch_size=min(max(_BATCH_CELLS // width, _LEAST_BATCH_ROWS), len(rows)),
        delimiter=dialect.delimiter,
        quote='"' if dialect.quoted else "\r",  # which no unquoted row holds
    )
    batches = [nanoarrow.c_array(batch).view() for batch in reader]
    offsets, end = np.empty((width, len(rows) + 1), np.int32), 0
    for place in range(width):
        row = 0
        for view in batches:
            column = view.child(1 + place)
            ends = np.frombuffer(column.buffer(1), np.int32)
            np.add(ends, end, out=offsets[place, row : row + len(ends)])
            size = int(ends[-1])
            text[end : end + size] = np.frombuffer(column.buffer(2), np.uint8, size)
            row, end = row + len(ends) - 1, end + size
    return _Cells(as_text(text.data), offsets[:, :-1], offsets[:, 1:])


@compiled
def _gather(text: Bytes, starts: Integers, stops: Integers, delimiter: int, out: Bytes) -> None:
    """An empty cell leads each row, or arrow-rs would skip an empty row or a byte-order mark."""
    end = 0
    for row in range(len(starts)):
        source, target, size = np.uint64(starts[row]), np.uint64(end + 1), stops[row] - starts[row]
        for at in range(np.uint64(size)):
            out[target + at] = text[source + at]
        out[end], out[end + size + 1], end = delimiter, _LF, end + size + 2
