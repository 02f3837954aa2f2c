"""A table's columns, as CSV, plain text, Arrow and data frames give them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from sieved import limits
from sieved.core.jit import Doubles, Floats, Integers
from sieved.errors import InvalidInput, LimitExceeded, MalformedBody
from sieved.intake.strings import Strings

Chosen = slice | Integers
EVERY = slice(None)
NULL = Raw(b"null")
_MOST_FAULTS = 50_000


class Scalars(NamedTuple):
    """A value is a number, else its string. With neither, it is missing."""

    numbers: Doubles  # NaN where it is not a number
    strings: Strings


class Lists(NamedTuple):
    lengths: Integers
    elements: "Column"  # of all the lists, end to end


class Column(ABC):
    """`values` serves every purpose. The other methods are quicker ways that a column may offer."""

    is_nested: ClassVar[bool] = False  # whether its type is that of lists or objects

    @abstractmethod
    def __getitem__(self, rows: Chosen) -> "Column":
        """Cheap: it copies no text."""

    @abstractmethod
    def values(self) -> list[Raw]:
        """As JSON, with null for what is missing."""

    def value(self, row: int) -> Any:
        """Something that msgspec writes as that row's JSON."""
        return self[row : row + 1].values()[0]

    def texts(self) -> Strings | None:
        """If every value can be read as a string."""
        return None

    def labels(self) -> Strings | None:
        """The same, with nothing where a value is missing."""
        return self.texts()

    def scalars(self) -> Scalars | None:
        """If no value is a list or an object."""
        return None

    def matrix(self) -> Floats | None:
        """If all values are lists of equally many numbers."""
        return None

    def lists(self) -> Lists | None:
        """If all values are lists."""
        return None

    def member(self, name: str) -> "Column | None":
        """If all values are objects that have it."""
        return None

    @abstractmethod
    def sizes(self) -> Integers:
        """About how many bytes each value takes."""

    @property
    def family(self) -> Hashable:
        """A table's columns of one family can be read in one call."""
        return object()

    def stacked(self, columns: Sequence[Self], rows: Chosen = EVERY) -> "Column":
        """Those rows of columns of its family, of which it is the first, end to end."""
        return self[rows]

    def total_sizes(self, columns: Sequence[Self]) -> Integers:
        """For each row, of such columns together."""
        sizes = self.sizes().copy()
        for column in columns[1:]:
            sizes += column.sizes()
        return sizes


def families(columns: Iterable[tuple[str, Column]]) -> Iterator[tuple[list[str], list[Column]]]:
    """The names and the columns of each run of one family."""
    for _, run in groupby(columns, lambda pair: pair[1].family):
        members = dict(run)
        yield list(members), list(members.values())


@dataclass(frozen=True, slots=True)
class Table:
    length: int
    columns: dict[str, Column]
    faults: dict[int, InvalidInput] = field(default_factory=dict)
    """Rows that could not be read. Their cells are there, and mean nothing."""


def unnamed(place: int) -> str:
    """What a column with no name is called."""
    return f"column_{place + 1}"


def with_nulls(values: list[Raw], missing: NDArray[np.bool_]) -> list[Raw]:
    for row in missing.nonzero()[0].tolist():
        values[row] = NULL
    return values


def no_strings(count: int) -> Strings:
    return Strings.of([b""])[np.zeros(count, np.int64)]


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > limits.ITEMS_PER_REQUEST:
        raise LimitExceeded(
            f"the request has more than the limit of {limits.ITEMS_PER_REQUEST} items; "
            "send it in parts"
        )
    if columns > limits.FIELDS:
        raise LimitExceeded(f"the table has {columns} columns, and the limit is {limits.FIELDS}")


def check_names(names: Sequence[str], where: str = "the table") -> None:
    check_size(columns=len(names))
    seen = set[str]()
    for name in names:
        if name.casefold() in seen:
            raise MalformedBody(f"{where} has two columns named {name[:80]!r}; rename one")
        seen.add(name.casefold())


def add_fault(faults: dict[int, InvalidInput], row: int, fault: InvalidInput) -> None:
    """A fault takes far more memory than a short row, so their number is bounded."""
    faults[row] = fault
    if len(faults) > _MOST_FAULTS:
        row = min(faults)
        raise MalformedBody(f"too many rows cannot be read; first, {faults[row].cause}", item=row)
