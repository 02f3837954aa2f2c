"""JSON and newline-delimited JSON."""

import codecs
import re
from itertools import islice

import msgspec
from msgspec import Raw

from sieved import limits
from sieved.errors import InvalidInput, InvalidItem, MalformedBody
from sieved.intake.batch import Batch, JsonObject, Shape
from sieved.intake.json_places import check_nesting, place_of_end
from sieved.intake.objects import check_count, read_objects, read_values

FAULTS = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_object, _objects = msgspec.json.Decoder(JsonObject), msgspec.json.Decoder(list[JsonObject])
_value, _values = msgspec.json.Decoder(Raw), msgspec.json.Decoder(list[Raw])
_BATCH = re.compile(rb"\s*\[(?!\s*[-0-9NI])")  # any list but one of numbers
_LINE = re.compile(rb"\S[^\r\n]*")
_NOT_FINITE = re.compile(rb"-?(nan|inf(inity)?)", re.IGNORECASE)
_COUNT_FIRST_BYTES = 16 << 20

Text = bytes | bytearray | memoryview


def is_bare_vector(body: bytes) -> bool:
    return body[:1] == b"[" and not _BATCH.match(body)


def read_json(body: Text, shape: Shape) -> Batch:
    text = _without_mark(body)
    _refuse_a_flood(text, in_batch=bool(_BATCH.match(text)))
    batch = read_json_text(text, shape)
    check_count(len(batch))
    return batch


def read_json_text(text: Text, shape: Shape) -> Batch:
    """One item or a list of items, of any length."""
    try:
        objects = _objects.decode(text) if _BATCH.match(text) else [_object.decode(text)]
    except FAULTS:
        return read_values(json_values(text), shape)
    return read_objects(objects, shape)


def json_values(body: Text) -> list[Raw]:
    text = _without_mark(body)
    in_batch = bool(_BATCH.match(text))
    try:
        return _values.decode(text) if in_batch else [_value.decode(text)]
    except FAULTS as error:
        advice = "send one item a line as application/x-ndjson"
        raise _explained(bytes(text), error, in_batch, advice) from None


def read_ndjson(body: Text, shape: Shape) -> Batch:
    text = _without_mark(body)
    _refuse_a_flood(text, in_batch=False)
    try:
        objects = _object.decode_lines(text)
    except FAULTS:
        return read_values(ndjson_values(text), shape)
    check_count(len(objects))
    return read_objects(objects, shape)


def ndjson_values(body: Text) -> list[Raw]:
    text, values = bytes(_without_mark(body)), list[Raw]()
    for line in islice(_LINE.finditer(text), limits.ITEMS_PER_REQUEST + 1):
        try:
            values.append(_value.decode(line[0]))
        except FAULTS as error:
            fault = _explained(
                line[0], error, False, "a line holds one item, with no comma after it"
            )
            cause = f"on line {len(text[: line.start() + 1].splitlines())}, {fault.cause}"
            if not values and _BATCH.match(text):
                cause += "; a JSON list goes as application/json"
            raise type(fault)(cause, item=len(values), field=fault.field) from None
    check_count(len(values))
    return values


def _refuse_a_flood(text: memoryview, in_batch: bool) -> None:
    """Decoding very many tiny items would take far more memory than their text."""
    if len(text) > _COUNT_FIRST_BYTES:
        check_count(place_of_end(bytes(text), in_batch).item)


def _without_mark(body: Text) -> memoryview:
    if bytes(body[:2]) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise MalformedBody("the body is UTF-16; save it as UTF-8")
    return memoryview(body)[3 if body[:3] == codecs.BOM_UTF8 else 0 :]


def _explained(text: bytes, error: Exception, in_batch: bool, if_more_follows: str) -> InvalidInput:
    if not text.strip():
        return MalformedBody("the body is empty; an empty batch is []")
    at_byte = re.search(r"\(byte (\d+)\)", str(error))
    offset = int(at_byte[1]) if at_byte else len(text)
    place = place_of_end(text[:offset], in_batch)
    # msgspec has several words for this, and near the end of the text takes it for a cut.
    if re.search("surrogate|end of hex escape", str(error)) or not (at_byte or place.depth):
        place = place_of_end(text[: max(0, text.rfind(b"\\u", 0, offset))], in_batch)
        cause = "a string is cut off, or holds half a surrogate pair"
        return MalformedBody(cause, item=place.item, field=place.field)
    try:
        check_nesting(place)
    except InvalidInput as too_deep:
        return too_deep
    item, field = place.item, place.field
    if "trailing characters" in str(error):
        return MalformedBody(f"more follows the JSON value, at byte {offset}; {if_more_follows}")
    if not at_byte:
        return MalformedBody(f"the JSON is cut off at byte {offset}", item=item, field=field)
    word_start = max(text.rfind(mark, 0, offset) for mark in b"[,: \t\r\n") + 1
    if word := _NOT_FINITE.match(text, word_start):
        cause = f"it holds {word[0].decode()}, and numbers must be finite"
        return InvalidItem(cause, item=item, field=field)
    return MalformedBody(str(error), item=item, field=field)
