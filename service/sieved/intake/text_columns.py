"""Columns of strings: those that are text, and a CSV file's, whose cells may be anything."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from sieved.core.jit import Bytes, Integers, compiled
from sieved.intake.columns import NULL, Chosen, Column, Scalars, with_nulls
from sieved.intake.scalars.number_lists import byte_at, is_digit
from sieved.intake.scalars.numerals import read_numbers, read_numerals
from sieved.intake.strings import Strings

_SPACE, _TAB = b" \t"
_MARKS = b"NA N/A n/a #N/A #NA <NA> null NULL Null \\N NaN nan NAN -nan inf -inf Inf -Inf"
_SPREADSHEET_ERRORS = b"#DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL!"
_MISSING = Strings.of([b"", *_MARKS.split(), *_SPREADSHEET_ERRORS.split()])
_MISSING_WORDS = frozenset(_MISSING.decoded())
_TRUTHS = {"true": Raw(b"true"), "false": Raw(b"false")}
_encode = msgspec.json.Encoder().encode


@dataclass(frozen=True, slots=True)
class TextColumn(Column):
    strings: Strings
    missing: NDArray[np.bool_] | None = None
    """Where it is true, the string is empty."""

    def __getitem__(self, rows: Chosen) -> "TextColumn":
        return TextColumn(self.strings[rows], None if self.missing is None else self.missing[rows])

    def values(self) -> list[Raw]:
        values = [Raw(_encode(text)) for text in self.strings.decoded()]
        return values if self.missing is None else with_nulls(values, self.missing)

    def value(self, row: int) -> str | None:
        return None if self.missing is not None and self.missing[row] else self.strings.at(row)

    def texts(self) -> Strings:
        return self.strings

    def scalars(self) -> Scalars:
        return scalars_of(self.strings)

    def sizes(self) -> Integers:
        return self.strings.lengths


@dataclass(frozen=True, slots=True)
class CellColumn(Column):
    text: Bytes
    starts: NDArray[Any]  # narrow until rows are chosen, as a cell may be a single byte
    stops: NDArray[Any]
    decimal_comma: bool = False
    padded: bool = False
    """The file sets its cells off with spaces, which are then no part of them."""
    numeric: NDArray[np.bool_] | None = None
    """Whether each cell's column is of numbers. Elsewhere `1E5` is a code and `NA` a country."""

    def __getitem__(self, rows: Chosen) -> "CellColumn":
        numeric = None if self.numeric is None else self.numeric[rows]
        return replace(self, starts=self.starts[rows], stops=self.stops[rows], numeric=numeric)

    def values(self) -> list[Raw]:
        cells = self.texts()
        numerals = read_numerals(cells, self.decimal_comma)[1].decoded()
        numeric = [True] * len(cells) if self.numeric is None else self.numeric.tolist()
        return [
            Raw(numeral.encode()) if numeral and is_numeric else _word(cell, is_numeric)
            for numeral, is_numeric, cell in zip(numerals, numeric, cells.decoded(), strict=True)
        ]

    def texts(self) -> Strings:
        cells = Strings(self.text, self.starts.astype(np.int64), self.stops.astype(np.int64))
        return trimmed(cells) if self.padded else cells

    def labels(self) -> Strings:
        cells = self.texts()
        if self.numeric is None or not self.numeric.any() or _are_digits(*cells.arrays):
            return cells
        words = self.scalars().strings
        numerals = read_numerals(words, self.decimal_comma)[1]  # so that 2,003 is 2003
        return Strings.joined([words, numerals])[
            np.arange(len(words)) + len(words) * (numerals.lengths > 0)
        ]

    def scalars(self) -> Scalars:
        return scalars_of(self.texts(), self.decimal_comma)

    def sizes(self) -> Integers:
        return np.asarray(self.stops - self.starts, np.int64)


def _word(cell: str, is_numeric: bool) -> Raw:
    if not cell.strip(" \t") or (is_numeric and cell.strip(" \t") in _MISSING_WORDS):
        return NULL
    return _TRUTHS.get(cell.strip().lower()) or Raw(_encode(cell))


def scalars_of(strings: Strings, decimal_comma: bool = False) -> Scalars:
    """In every format a string that spells a number is one, and one such as NA is missing."""
    numbers, stops = read_numbers(strings, decimal_comma), strings.stops.copy()
    if len(words := np.flatnonzero(np.isnan(numbers))):
        missing = words[_is_among(strings[words], _MISSING)]
        stops[missing] = strings.starts[missing]
    return Scalars(numbers, Strings(strings.text, strings.starts, stops))


def trimmed(strings: Strings) -> Strings:
    starts, stops = strings.starts.copy(), strings.stops.copy()
    _trim(strings.text, starts, stops)
    return Strings(strings.text, starts, stops)


def _is_among(strings: Strings, words: Strings) -> NDArray[np.bool_]:
    """Spaces around a string do not count."""
    found = np.zeros(len(strings), np.bool_)
    _find(*trimmed(strings).arrays, *words.arrays, found)
    return found


@compiled
def _are_digits(text: Bytes, starts: Integers, stops: Integers) -> bool:
    for row in range(len(starts)):
        for at in range(starts[row], stops[row]):
            if not is_digit(byte_at(text, at)):
                return False
    return True


@compiled
def _trim(text: Bytes, starts: Integers, stops: Integers) -> None:
    for row in range(len(starts)):
        while starts[row] < stops[row] and text[starts[row]] in (_SPACE, _TAB):
            starts[row] += 1
        while starts[row] < stops[row] and text[stops[row] - 1] in (_SPACE, _TAB):
            stops[row] -= 1


@compiled
def _find(
    text: Bytes,
    starts: Integers,
    stops: Integers,
    words: Bytes,
    word_starts: Integers,
    word_stops: Integers,
    found: NDArray[np.bool_],
) -> None:
    for word in range(len(word_starts)):
        first, length = word_starts[word], word_stops[word] - word_starts[word]
        for row in range(len(starts)):
            if stops[row] - starts[row] == length:
                same = 0
                while same < length and text[starts[row] + same] == words[first + same]:
                    same += 1
                found[row] |= same == length
