"""A table's columns, as CSV, plain text, Arrow and data frames give them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec import Raw

from sieved.core.jit import Doubles, Floats, Integers
from sieved.errors import InvalidInput
from sieved.intake.strings import Strings

Chosen = slice | Integers


class Scalars(NamedTuple):
    """A value is a number, else its string. With neither, it is missing."""

    numbers: Doubles  # NaN where it is not a number
    strings: Strings


class Column(ABC):
    """`values` serves every purpose. The other methods are quicker ways that a column may offer."""

    @abstractmethod
    def __getitem__(self, rows: Chosen) -> "Column":
        """Cheap: it copies no text."""

    @abstractmethod
    def values(self) -> list[Raw]:
        """As JSON, with null for what is missing."""

    def texts(self) -> Strings | None:
        """If every value can be read as a string."""
        return None

    def scalars(self) -> Scalars | None:
        """If no value is a list or an object."""
        return None

    def matrix(self) -> Floats | None:
        """If all values are lists of equally many numbers."""
        return None

    @abstractmethod
    def sizes(self) -> Integers:
        """About how many bytes each value takes."""


@dataclass(frozen=True, slots=True)
class Table:
    length: int
    columns: dict[str, Column]
    faults: dict[int, InvalidInput] = field(default_factory=dict)
    """Rows that could not be read. Their cells are there, and mean nothing."""


def no_strings(count: int) -> Strings:
    return Strings.of([b""])[np.zeros(count, np.int64)]
