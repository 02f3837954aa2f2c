"""A body's items one by one, each with the value of one of its fields."""

import msgspec

from sieved.errors import WrongShape
from sieved.intake.batch import Id, JsonObject
from sieved.intake.bodies import JSON, NDJSON, check_media_type
from sieved.intake.json_bodies import FAULTS, json_values, ndjson_values
from sieved.intake.objects import members_of, value_at
from sieved.intake.vectors import kind_of

_object, _label = msgspec.json.Decoder(JsonObject), msgspec.json.Decoder(Id)


def items_by_label(body: bytes, media_type: str, field: str) -> list[tuple[bytes, bytes, str]]:
    """(label, body, media type) for each item. A label is a string or an integer, as UTF-8."""
    if media_type == JSON:
        try:
            return [(_label_of(_object.decode(body), field, 0), body, JSON)]
        except FAULTS:
            values = json_values(body)
    elif check_media_type(media_type) == NDJSON:
        values = ndjson_values(body)
    else:
        raise WrongShape(f"a body of type {media_type} has no fields to route by", field=field)
    objects = [
        members_of(value, item) if kind_of(value) == "an object" else {}
        for item, value in enumerate(values)
    ]
    labels = [_label_of(members, field, item) for item, members in enumerate(objects)]
    return [(label, bytes(value), JSON) for label, value in zip(labels, values, strict=True)]


def _label_of(members: JsonObject, field: str, item: int) -> bytes:
    try:
        label = _label.decode(value_at(members, field, False, item) or b"null")
    except FAULTS:
        label = None
    if label is None:
        raise WrongShape("it must hold a string or an integer to route by", item=item, field=field)
    return str(label).encode()
