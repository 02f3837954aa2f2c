"""Items that are JSON objects."""

from collections.abc import Iterator
from itertools import compress, count, repeat
from operator import contains
from typing import cast

import msgspec
import numpy as np
from msgspec import Raw

from sieved import limits
from sieved.core.items import Id
from sieved.core.jit import Integers
from sieved.errors import InvalidItem, WrongShape
from sieved.intake.columns import Chosen, Column
from sieved.intake.json_columns import JsonColumn, kind_of, picked
from sieved.intake.json_places import checked_sizes, place_of_end
from sieved.intake.parsed import JsonObject, Parsed, members_of, missing, too_large

_ids = msgspec.json.Decoder(list[Id])


class Objects(Parsed):
    def __init__(self, objects: list[JsonObject]) -> None:
        self._objects, self._bytes = objects, 0
        self._sizes = np.zeros(0, np.int64)  # of each, once they are checked
        self._ids: list[Id] | None = None

    def __len__(self) -> int:
        return len(self._objects)

    def first_with(self, name: str) -> int | None:
        return next(compress(count(), map(contains, self._objects, repeat(name))), None)

    def first_without(self, paths: list[str]) -> int | None:
        heads = {path.partition(".")[0] for path in paths}
        folded = {head.casefold() for head in heads}
        for index, item in enumerate(self._objects):
            if heads.isdisjoint(item) and folded.isdisjoint(
                name.casefold().partition(".")[0] for name in item
            ):
                return index
        return None

    def _values_at(self, path: str, remove: bool) -> list[Raw | None]:
        if "." in path:
            return [value_at(item, path, remove, at) for at, item in enumerate(self._objects)]
        return list(
            map(dict.pop if remove else dict.get, self._objects, repeat(path), repeat(None))
        )

    def column(self, path: str, option: str, remove: bool = False) -> Column:
        if not all(values := self._values_at(path, remove)):
            index = next(index for index, value in enumerate(values) if value is None)
            raise missing(path, option, list(self._objects[index]), index)
        return JsonColumn(cast(list[Raw], values))

    def column_or(self, path: str, default: Raw) -> Column | None:
        values = self._values_at(path, remove=False)
        return JsonColumn([value or default for value in values]) if any(values) else None

    def check(self, id_field: str) -> None:
        text = msgspec.json.encode(self._objects)
        self._bytes, self._sizes = len(text), checked_sizes(text, len(self))
        try:
            text.decode()
        except UnicodeDecodeError as error:
            item, field, _ = place_of_end(text[: error.start], in_batch=True)
            raise InvalidItem("the text is not valid UTF-8", item=item, field=field) from None
        for index in self.large(limits.ITEM_BYTES).tolist():
            members = self._objects[index]
            largest = max(members, key=lambda name: len(members[name]))
            raise too_large(int(self._sizes[index]), index, largest)
        if any(values := self._values_at(id_field, remove=False)):
            self._ids = read_ids(values, id_field)

    def large(self, size: int) -> Integers:
        return (self._sizes > size).nonzero()[0]

    def ids(self, id_field: str, rows: Integers) -> list[Id] | None:
        return self._ids and picked(self._ids, rows)

    def data(self, rows: Chosen) -> list[JsonObject]:
        return picked(self._objects, rows)

    def item(self, id_field: str, row: int) -> tuple[Id, JsonObject]:
        return self._ids[row] if self._ids else None, self._objects[row]

    def fields(self, rows: Chosen) -> Iterator[list[JsonObject]]:
        yield picked(self._objects, rows)

    @property
    def width(self) -> int:
        return self._bytes // len(self) // 6


def value_at(members: JsonObject, path: str, remove: bool, item: int) -> Raw | None:
    if path in members:  # flattened events have dots in their names
        return members.pop(path) if remove else members[path]
    name, _, rest = path.partition(".")
    if not rest or name not in members or kind_of(members[name]) != "an object":
        return None
    inner = members_of(members[name], item)
    value = value_at(inner, rest, remove, item)
    if remove:
        members[name] = Raw(msgspec.json.encode(inner))
    return value


def read_ids(values: list[Raw | None], id_field: str) -> list[Id]:
    try:
        return _ids.decode(msgspec.json.encode(values))
    except msgspec.DecodeError:
        for index, value in enumerate(values):
            try:
                _ids.decode(msgspec.json.encode([value]))
            except msgspec.DecodeError:
                shown = bytes(cast(Raw, value))[:40].decode(errors="replace")
                cause = f"an id is a string or an integer, not {shown}; `input.id_field` names it"
                raise WrongShape(cause, item=index, field=id_field) from None
        raise
