"""Whether a file writes one and a half as 1.5 or as 1,5."""

import re

import numpy as np

from sieved.errors import MalformedBody
from sieved.intake.formats.csv.grids import Grid
from sieved.intake.formats.utf8 import Body, LineNumbers
from sieved.intake.scalars.numerals import read_numbers

_SAMPLE_CELLS, _PIECE_CELLS = 1 << 13, 1 << 18
_ADDRESS = re.compile(r"\s*\d+(\.\d+){3}\s*")  # 192.168.100.200 is no sign of points in thousands


def has_decimal_comma(body: Body, grid: Grid) -> bool:
    """Cells that are numbers in only one of the two ways vote. The first to vote decide."""
    width, count, delimiter = grid.width, len(grid.rows), grid.dialect.delimiter
    commas = b"," in body and (delimiter != "," or b'"' in body)
    if not (commas or (delimiter == ";" and b"." in body)):
        return False
    pieces = [slice(0, count, 1 + width * count // _SAMPLE_CELLS)]
    if delimiter != "," and pieces[0].step > 1:
        step = 1 + _PIECE_CELLS // width
        pieces += [slice(row, row + step) for row in range(0, count, step)]
    doubtful = None
    for rows in pieces:
        cells = grid.cells(np.arange(*rows.indices(count))).texts()
        by_point, by_comma = read_numbers(cells), read_numbers(cells, decimal_comma=True)
        for_point = np.count_nonzero(np.isnan(by_comma) > np.isnan(by_point))
        voters = cells[np.flatnonzero(np.isnan(by_point) > np.isnan(by_comma))].decoded()
        for_comma = sum(not _ADDRESS.fullmatch(cell) for cell in voters)
        if for_point != for_comma:
            return bool(for_comma > for_point)
        either = cells[np.flatnonzero(abs(by_point - by_comma) > 0)].decoded()
        # Only where semicolons part the cells is 1.234 as likely to be a whole number.
        doubtful = doubtful or next((c for c in either if "," in c or delimiter == ";"), None)
    if doubtful and delimiter != ",":
        raise _ambiguous(body, doubtful.strip())
    return False


def _ambiguous(body: Body, cell: str) -> MalformedBody:
    found = re.search(rb"(?<![\w.,])%b(?![\w.,])" % re.escape(cell.encode()), body)
    return MalformedBody(
        f"on line {LineNumbers(body).at(found.start() if found else 0)}, {cell!r} may have a "
        "decimal mark or a thousands separator, and no other number shows which; send "
        "Content-Type: text/csv; decimal=comma, or decimal=point"
    )
