"""CSV and TSV, as programs write them and as people save them."""

from codecs import BOM_UTF8

import numpy as np

from sieved.errors import InvalidInput, MalformedBody
from sieved.intake.columns import Column, Table, check_names, check_size
from sieved.intake.formats.csv.decimals import has_decimal_comma
from sieved.intake.formats.csv.grids import GridColumn
from sieved.intake.formats.csv.layout import find_layout, is_numbered
from sieved.intake.formats.csv.mending import Plan, mended
from sieved.intake.formats.csv.rows import BLANKS, Row, read_rows
from sieved.intake.formats.csv.scan import scan_rows
from sieved.intake.formats.utf8 import Body, LineNumbers, not_utf8, start_of_text
from sieved.intake.scalars.numerals import read_numbers
from sieved.intake.strings import Strings
from sieved.intake.text_columns import trimmed


def read_delimited(
    body: Body, delimiter: str | None = None, decimal: str | None = None, header: bool = True
) -> Table:
    """Finds the delimiter and the decimal mark ("," or "."), unless they are given."""
    if delimiter and (len(delimiter) > 1 or not delimiter.isascii() or delimiter in '"\r\n\0'):
        raise InvalidInput(f"the delimiter must be one character such as ; and is {delimiter!r}")
    body = _tidied(body)
    layout = find_layout(body, start_of_text(body), delimiter, header)
    if not layout.rows:
        return Table(0, {})
    scan = scan_rows(body, layout.rows[0].start, layout.delimiter)
    rows = read_rows(body, layout.rows[0].start, scan.dialect)
    if (top := next(rows, None)) is None:
        return Table(0, {})
    names = _names(body, top) if header else [""] * len(top.cells)
    check_size(columns=len(names))
    if (first := next(rows, None) if header else top) is None:
        return Table(0, {})
    repeat = None
    if header and top.extent > 1 and not is_numbered(top):  # else a row like it may be data
        repeat = [cell.strip(BLANKS) for cell in top.cells[: top.extent]]
    width = min(len(names), max(top.extent, len(first.cells)))
    plan = Plan(int(scan.starts.searchsorted(first.start)), width, top.extent, repeat)
    grid, faults = mended(body, scan, plan)
    grid.decimal_comma = decimal == "," if decimal else has_decimal_comma(body, grid)
    grid.padded = _is_padded(top) or _is_padded(first)
    grid.find_numeric_columns()
    columns = dict[str, Column]()
    for place, name in enumerate(names[:width]):
        column = GridColumn(grid, place, range(len(grid.rows)))
        if name or (not header and place < top.extent) or _has_text(column):
            columns[name or _free_name(place, names, header)] = column
    return Table(len(grid.rows), columns, faults)


def _has_text(column: GridColumn) -> bool:
    return any(trimmed(cells.texts()).lengths.any() for cells in (column[:1], column))


def _tidied(body: Body) -> Body:
    if b"\r" in body and b'"' in body:  # a cell may hold a line's end
        body = body.replace(b"\r\n", b"\n")
    if body.find(BOM_UTF8[:1], 1) > 0:  # files joined end to end keep their marks
        body = body.replace(b"\n" + BOM_UTF8, b"\n")
    return body


def _names(body: Body, row: Row) -> list[str]:
    check_size(columns=len(row.cells))
    line, encoded = LineNumbers(body).at(row.start), [cell.encode("latin-1") for cell in row.cells]
    try:
        names = [name.decode().strip() for name in encoded]
    except UnicodeDecodeError:
        raise MalformedBody(not_utf8(line).cause) from None
    cells = Strings.of([name for name in encoded if name.strip()])
    numbers = np.fmin(read_numbers(cells), read_numbers(cells, decimal_comma=True))
    if np.isfinite(numbers).all() and not is_numbered(row):
        raise MalformedBody(
            f"line {line} holds numbers, and not the names of columns; add a header, or send "
            "Content-Type: text/csv; header=absent"
        )
    check_names([name for name in names if name], f"the header on line {line}")
    return names


def _is_padded(row: Row) -> bool:
    return row.extent > 1 and all(cell.startswith(" ") for cell in row.cells[1 : row.extent])


def _free_name(place: int, names: list[str], header: bool) -> str:
    taken = {name.casefold() for name in names}
    name = "index" if header and place == 0 and "index" not in taken else f"column_{place + 1}"
    while name in taken:
        name += "_"
    return name
