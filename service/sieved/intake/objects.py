"""JSON objects to a batch. Their values stay raw bytes, so `data` comes back as it was sent."""

from typing import cast

import msgspec
from msgspec import Raw

from sieved import limits
from sieved.errors import InvalidItem, LimitExceeded, WrongShape
from sieved.intake.batch import Batch, Id, JsonObject, Shape
from sieved.intake.json_places import check_nesting, place_of_end, too_deep
from sieved.intake.vectors import kind_of, read_vectors

_object = msgspec.json.Decoder(JsonObject)
_ids = msgspec.json.Decoder(list[Id])


def check_count(count: int) -> None:
    if count > limits.ITEMS_PER_REQUEST:
        raise LimitExceeded(
            f"the request has more than the limit of {limits.ITEMS_PER_REQUEST} items"
        )


def read_objects(objects: list[JsonObject], shape: Shape) -> Batch:
    """Takes the vectors out of the objects."""
    if not objects:
        return Batch.empty()
    return _complete(objects, _values_at(objects, shape.field, remove=True), shape)


def read_values(values: list[Raw], shape: Shape) -> Batch:
    """Items that may be objects or bare vectors."""
    openers = [memoryview(value)[0] for value in values]
    if set(openers) == {ord("[")}:
        return Batch(read_vectors(values, shape))
    objects: list[JsonObject] = []
    for index, (value, opener) in enumerate(zip(values, openers, strict=True)):
        if opener not in b"[{":
            cause = f"it is {kind_of(value)}, and an item is an object or a list of numbers"
            raise WrongShape(cause, item=index)
        objects.append(members_of(value, index) if opener == ord("{") else {})
    inside = _values_at(objects, shape.field, remove=True)
    triples = zip(values, inside, openers, strict=True)
    vectors = [bare if opener == ord("[") else found for bare, found, opener in triples]
    return _complete(objects, vectors, shape) if values else Batch.empty()


def _complete(objects: list[JsonObject], vectors: list[Raw | None], shape: Shape) -> Batch:
    if not all(vectors):
        index = next(index for index, vector in enumerate(vectors) if vector is None)
        fields = ", ".join(repr(name[:40]) for name in list(objects[index])[:8]) or "none"
        cause = f"it is missing (the item's fields: {fields}); `input.field` says where it is"
        raise WrongShape(cause, item=index, field=shape.field)
    matrix = read_vectors(cast(list[Raw], vectors), shape)
    _check_data(objects)
    return Batch(matrix, objects, _read_ids(objects, shape.id_field))


def members_of(value: Raw, item: int) -> JsonObject:
    try:
        return _object.decode(value)
    except (UnicodeDecodeError, msgspec.DecodeError):
        raise InvalidItem("a field's name is not valid UTF-8", item=item) from None
    except RecursionError:
        raise too_deep(item) from None


def _values_at(objects: list[JsonObject], path: str, remove: bool) -> list[Raw | None]:
    if "." in path:
        return [value_at(item, path, remove, index) for index, item in enumerate(objects)]
    if remove:
        return [item.pop(path, None) for item in objects]
    return [item.get(path) for item in objects]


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


def _check_data(objects: list[JsonObject]) -> None:
    text = msgspec.json.encode(objects)
    check_nesting(place_of_end(text, in_batch=True))
    try:
        text.decode()
    except UnicodeDecodeError as error:
        item, field, _ = place_of_end(text[: error.start], in_batch=True)
        raise InvalidItem("the text is not valid UTF-8", item=item, field=field) from None
    if len(text) > limits.ITEM_BYTES:
        for index, size in enumerate(map(len, map(msgspec.json.encode, objects))):
            if size > limits.ITEM_BYTES:
                field = max(objects[index].items(), key=lambda member: len(member[1]))[0][:100]
                cause = (
                    f"less its vector the item has {size} bytes; the limit is {limits.ITEM_BYTES}"
                )
                raise LimitExceeded(cause, item=index, field=field)


def _read_ids(objects: list[JsonObject], id_field: str) -> list[Id]:
    values = _values_at(objects, id_field, remove=False)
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
