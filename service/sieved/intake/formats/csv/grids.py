"""A file's cells in one buffer: split by arrow-rs, or row by row if the file is odd or small."""

from array import array
from typing import NamedTuple

import arro3.core as arro3
import nanoarrow
import numpy as np
from arro3.io import read_csv
from numpy.typing import NDArray

from sieved import limits
from sieved.core.jit import Bytes
from sieved.errors import InvalidInput, InvalidItem, MalformedBody
from sieved.intake.columns import add_fault, check_size
from sieved.intake.formats.csv.rows import BLANKS, Dialect, read_rows
from sieved.intake.formats.utf8 import Body, LineNumbers, first_bad_byte, not_utf8
from sieved.intake.strings import Strings, as_text
from sieved.intake.text_columns import CellColumn, is_among

_BATCH_CELLS, _LEAST_BATCH_ROWS = 1 << 16, 2048
_NO_QUOTE = "\0"


class Grid(NamedTuple):
    text: Bytes
    starts: NDArray[np.int32]  # column, row
    stops: NDArray[np.int32]
    faults: dict[int, InvalidInput]

    def column(self, place: int) -> CellColumn:
        return CellColumn(self.text, self.starts[place], self.stops[place])


class Plan(NamedTuple):
    dialect: Dialect
    start: int
    width: int
    needed: int  # a row may lack the cells after these, which have no names
    repeat: list[str] | None  # the header, if a row like it is no data


def split_quickly(body: Body, plan: Plan, width: int) -> Grid | None:
    """None unless every row is UTF-8 and has `width` cells, as the first does."""
    dialect = plan.dialect
    if dialect.space_before_quotes or not plan.needed <= width <= limits.FIELDS + 1:
        return None
    if not dialect.quoted and _NO_QUOTE.encode() in body:
        return None
    fields = [arro3.Field(str(place), arro3.DataType.string()) for place in range(width)]
    rows = min(max(_BATCH_CELLS // width, _LEAST_BATCH_ROWS), len(body) // width + 1)
    batches, count = [], 0
    try:
        for batch in read_csv(
            as_text(body)[plan.start :].data,
            arro3.Schema(fields),
            has_header=False,
            batch_size=rows,
            delimiter=dialect.delimiter,
            quote='"' if dialect.quoted else _NO_QUOTE,
        ):
            batches.append(nanoarrow.c_array(batch).view())
            if (count := count + batch.num_rows) > limits.ITEMS_PER_REQUEST:
                return None
    except Exception:  # it raises no narrower type
        return None
    text, offsets = np.empty(len(body), np.uint8), np.zeros((width, count + 1), np.int32)
    end = 0
    for place in range(width):
        row = 0
        for view in batches:
            column = view.child(place)
            ends = np.frombuffer(column.buffer(1), np.int32)
            np.add(ends, end, out=offsets[place, row : row + len(ends)])
            size = int(ends[-1])
            text[end : end + size] = np.frombuffer(column.buffer(2), np.uint8, size)
            row, end = row + len(ends) - 1, end + size
    if (offsets[plan.width :, 0] != offsets[plan.width :, -1]).any():
        return None  # there are cells beyond the header's
    grid = Grid(as_text(text.data), offsets[: plan.width, :-1], offsets[: plan.width, 1:], {})
    return _without(_without(grid, [""] * width), plan.repeat)


def _without(grid: Grid, cells: list[str] | None) -> Grid:
    """Drops the rows that have just these cells."""
    if not cells:
        return grid
    words = [Strings.of([cell.encode("latin-1")]) for cell in cells[: len(grid.starts)]]
    rows = np.flatnonzero(is_among(grid.column(0).texts(), words[0]))
    for place, word in enumerate(words):
        if not len(rows := rows[is_among(grid.column(place)[rows].texts(), word)]):
            return grid
    return Grid(grid.text, np.delete(grid.starts, rows, 1), np.delete(grid.stops, rows, 1), {})


def split_by_row(body: Body, plan: Plan) -> Grid:
    text, lengths, count, width = bytearray(), array("i", [0]), 0, plan.width
    faults, lines, repeat = dict[int, InvalidInput](), LineNumbers(body), plan.repeat
    for cells, start, _, extent in read_rows(body, plan.start, plan.dialect):
        repeats = repeat and cells[0].strip(BLANKS) == repeat[0]
        if repeats and [cell.strip(BLANKS) for cell in cells[:extent]] == repeat:
            continue
        joined = "".join(cells[:width]).encode("latin-1")
        if len(cells) < plan.needed or extent > width:
            add_fault(faults, count, _ragged(lines.at(start), len(cells), plan, count))
        elif not joined.isascii() and first_bad_byte(" ".join(cells).encode("latin-1")) is not None:
            add_fault(faults, count, not_utf8(lines.at(start), count))
        if count in faults:
            cells, joined = [], b""
        text += joined
        lengths.extend(map(len, cells[:width]))
        if len(cells) < width:
            lengths.frombytes(bytes(lengths.itemsize * (width - len(cells))))
            if len(lengths) > 2 * len(body) + limits.MIB:  # memory would outgrow the body
                cause = f"too many rows lack cells or cannot be read, as on line {lines.at(start)}"
                raise MalformedBody(f"{cause}; give each row {width} cells")
        count += 1
    check_size(rows=count)
    ends = np.frombuffer(lengths, np.int32)
    ends.cumsum(out=ends)
    starts, stops = ends[:-1].reshape(count, width).T, ends[1:].reshape(count, width).T
    return Grid(as_text(text), starts, stops, faults)


def _ragged(line: int, found: int, plan: Plan, row: int) -> InvalidItem:
    fix = "give each column a cell, even if empty"
    if found > plan.width:
        fix = f"put quotes around a cell that holds {plan.dialect.delimiter!r}"
    cells = "1 cell" if found == 1 else f"{found} cells"
    return InvalidItem(f"line {line} has {cells}, not {plan.needed}; {fix}", item=row)
