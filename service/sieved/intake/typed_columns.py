"""Columns whose values have types, as Arrow's and data frames' do."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any, ClassVar

import msgspec
import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from sieved.core.jit import Floats, Integers
from sieved.errors import InvalidInput, InvalidItem
from sieved.intake.columns import (
    EVERY,
    NULL,
    Chosen,
    Column,
    Lists,
    Scalars,
    add_fault,
    no_strings,
    with_nulls,
)
from sieved.intake.json_columns import JsonColumn
from sieved.intake.python_json import NO_JSON_FORM, to_json
from sieved.intake.strings import Strings, as_text
from sieved.intake.text_columns import TextColumn

_TRUTHS = Strings.of([b"false", b"true", b""])
_split = msgspec.json.Decoder(list[Raw]).decode


def _is_narrow(numbers: NDArray[Any]) -> bool:
    """Such numbers are written by way of their digits, so 0.1 is not 0.10000000149011612."""
    return numbers.dtype.kind == "f" and numbers.itemsize != 8


def _json_values(numbers: NDArray[Any]) -> list[Raw]:
    if _is_narrow(numbers):
        numbers = numbers.astype("S").astype(np.float64)
    return _split(to_json(numbers.tolist()))


@dataclass(frozen=True, slots=True)
class NumberColumn(Column):
    numbers: NDArray[Any]  # or booleans
    missing: NDArray[np.bool_]

    @staticmethod
    def of(numbers: NDArray[Any]) -> "NumberColumn":
        return NumberColumn(numbers, ~np.isfinite(numbers))

    def __getitem__(self, rows: Chosen) -> "NumberColumn":
        return NumberColumn(self.numbers[rows], self.missing[rows])

    @property
    def family(self) -> Hashable:
        return self.numbers.dtype.str

    def stacked(self, columns: Sequence["NumberColumn"], rows: Chosen = EVERY) -> "NumberColumn":
        numbers = np.concatenate([column.numbers[rows] for column in columns])
        return NumberColumn(numbers, np.concatenate([column.missing[rows] for column in columns]))

    def values(self) -> list[Raw]:
        return with_nulls(_json_values(self.numbers), self.missing)

    def value(self, row: int) -> Any:
        if self.missing[row]:
            return None
        return float(str(self.numbers[row])) if _is_narrow(self.numbers) else self.numbers.item(row)

    def integers(self) -> Integers | None:
        """If that is their type, and none is missing."""
        fit = self.numbers.dtype.kind in "iu" and np.can_cast(self.numbers.dtype, np.int64)
        return self.numbers.astype(np.int64) if fit and not self.missing.any() else None

    def scalars(self) -> Scalars:
        count = len(self.numbers)
        if self.numbers.dtype == bool:
            return Scalars(np.full(count, np.nan), _TRUTHS[np.where(self.missing, 2, self.numbers)])
        numbers = self.numbers.astype(np.float64)
        numbers[self.missing | np.isinf(numbers)] = np.nan
        return Scalars(numbers, no_strings(count))

    def sizes(self) -> Integers:
        return np.full(len(self.numbers), 8)


@dataclass(frozen=True, slots=True)
class TimeColumn(Column):
    times: NDArray[np.datetime64]
    in_utc: bool = False

    def __getitem__(self, rows: Chosen) -> "TimeColumn":
        return TimeColumn(self.times[rows], self.in_utc)

    def values(self) -> list[Raw]:
        return TextColumn(self.texts(), np.isnat(self.times)).values()

    def value(self, row: int) -> str | None:
        if (text := str(self.times[row])) == "NaT":
            return None
        return (text.rstrip("0").rstrip(".") if "." in text else text) + "Z" * self.in_utc

    def texts(self) -> Strings:
        texts = self.times.astype("S")
        if np.datetime_data(self.times.dtype)[0] in ("ms", "us", "ns"):  # the unit must not show
            texts = np.strings.rstrip(np.strings.rstrip(texts, b"0"), b".")
        texts = np.strings.add(texts, b"Z" if self.in_utc else b"")
        starts = np.arange(len(texts)) * texts.itemsize
        lengths = np.where(np.isnat(self.times), 0, np.strings.str_len(texts))
        return Strings(as_text(texts.tobytes()), starts, starts + lengths)

    def scalars(self) -> Scalars:
        return Scalars(np.full(len(self.times), np.nan), self.texts())

    def sizes(self) -> Integers:
        return np.full(len(self.times), 24)


@dataclass(frozen=True, slots=True)
class MatrixColumn(Column):
    is_nested: ClassVar[bool] = True

    numbers: NDArray[Any]

    def __getitem__(self, rows: Chosen) -> "MatrixColumn":
        return MatrixColumn(self.numbers[rows])

    def values(self) -> list[Raw]:
        return _json_values(self.numbers)

    def matrix(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.require(self.numbers, np.float32, ["C", "A", "W", "E"])

    def lists(self) -> Lists:
        count, length = self.numbers.shape
        return Lists(np.full(count, length), NumberColumn.of(self.numbers.reshape(-1)))

    def sizes(self) -> Integers:
        return np.full(len(self.numbers), 8 * self.numbers.shape[1])


def json_column(values: Iterable[Any], name: str, faults: dict[int, InvalidInput]) -> JsonColumn:
    encoded = []
    for row, value in enumerate(values):
        if isinstance(value, Decimal):
            value = Raw(str(value).encode()) if value.is_finite() else None
        elif isinstance(value, timedelta):
            value = value.total_seconds()
        try:
            encoded.append(Raw(to_json(value)))
        except NO_JSON_FORM as error:
            encoded.append(NULL)
            add_fault(faults, row, InvalidItem(str(error), item=row, field=name))
    return JsonColumn(encoded)
