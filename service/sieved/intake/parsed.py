"""A body's items, split into fields but not yet held to a spec."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw

from sieved import limits
from sieved.core.items import Id
from sieved.core.jit import Integers
from sieved.errors import InvalidItem, LimitExceeded, WrongShape
from sieved.intake.columns import Chosen, Column
from sieved.intake.json_places import too_deep
from sieved.intake.strings import Strings

JsonObject = dict[str, Raw]

_object = msgspec.json.Decoder(JsonObject)


class Parsed(ABC):
    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def first_with(self, name: str) -> int | None:
        """The first item that has this field."""

    @abstractmethod
    def first_without(self, paths: list[str]) -> int | None:
        """The first item that has none of the fields that these paths begin at."""

    @abstractmethod
    def column(self, path: str, option: str, remove: bool = False) -> Column:
        """Raises WrongShape, naming the spec's option, if an item has no such field."""

    @abstractmethod
    def column_or(self, path: str, default: Raw) -> Column | None:
        """For a field that items may lack. None if they all do."""

    def keep_as_text(self, path: str, texts: Strings) -> None:  # noqa: B027
        """In `data` that field is to stay a string, even where it spells a number."""

    @abstractmethod
    def check(self, id_field: str) -> None:
        """Raises InvalidInput for an item whose data or id could not be kept."""

    @abstractmethod
    def ids(self, id_field: str, rows: Integers) -> list[Id] | None:
        """None if no item has one."""

    @abstractmethod
    def data(self, rows: Chosen) -> list[JsonObject]: ...

    @abstractmethod
    def item(self, id_field: str, row: int) -> tuple[Id, dict[str, Any]]:
        """One item's id and data, for msgspec to write. Far quicker than `ids` and `data`."""

    @abstractmethod
    def fields(self, rows: Chosen) -> Iterator[tuple[str, Column] | list[JsonObject]]:
        """All that those items hold, in whichever form is at hand."""

    @abstractmethod
    def large(self, size: int) -> Integers:
        """The items that may take more than so many bytes in nested values."""

    @property
    @abstractmethod
    def width(self) -> int:
        """Roughly how many values and words an item has."""


def missing(path: str, option: str, names: list[str], item: int | None) -> WrongShape:
    fields = ", ".join(repr(name[:40]) for name in names[:8]) or "none"
    cause = f"it is missing (the item's fields: {fields}); `{option}` says where it is"
    return WrongShape(cause, item=item, field=path)


def too_large(size: int, item: int, field: str) -> LimitExceeded:
    cause = f"less its vector the item has {size} bytes; the limit is {limits.ITEM_BYTES}"
    return LimitExceeded(cause, item=item, field=field[:100])


def members_of(value: Raw, item: int) -> JsonObject:
    try:
        return _object.decode(value)
    except (UnicodeDecodeError, msgspec.DecodeError):
        raise InvalidItem("a field's name is not valid UTF-8", item=item) from None
    except RecursionError:
        raise too_deep(item) from None
