"""JSON and newline-delimited JSON."""

import codecs
import re

import msgspec
from msgspec import Raw

from sieved.errors import InvalidInput, InvalidItem, MalformedBody
from sieved.intake.batch import Batch, JsonObject, Shape
from sieved.intake.json_places import place_of_end
from sieved.intake.objects import check_count, check_nesting, read_objects, read_values

_object, _objects = msgspec.json.Decoder(JsonObject), msgspec.json.Decoder(list[JsonObject])
_value, _values = msgspec.json.Decoder(Raw), msgspec.json.Decoder(list[Raw])
_BATCH = re.compile(rb"\s*\[(?!\s*[-0-9NI])")  # any list but one of numbers
_NOT_FINITE = re.compile(rb"-?(nan|inf(inity)?)", re.IGNORECASE)
_COUNT_FIRST_BYTES = 16 << 20
_FAULTS = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

Text = bytes | bytearray | memoryview


def read_json(body: Text, shape: Shape) -> Batch:
    text = _without_mark(body)
    _refuse_a_flood(text, in_batch=bool(_BATCH.match(text)))
    batch = read_json_text(text, shape)
    check_count(len(batch))
    return batch


def _refuse_a_flood(text: memoryview, in_batch: bool) -> None:
    """Decoding very many tiny items would take far more memory than their text."""
    if len(text) > _COUNT_FIRST_BYTES:
        check_count(place_of_end(bytes(text), in_batch).item)


def read_json_text(text: Text, shape: Shape) -> Batch:
    """One item or a list of items, of any length."""
    in_batch = bool(_BATCH.match(text))
    try:
        objects = _objects.decode(text) if in_batch else [_object.decode(text)]
    except _FAULTS:
        try:
            values = _values.decode(text) if in_batch else [_value.decode(text)]
        except _FAULTS as error:
            raise _explained(bytes(text), error, in_batch) from None
        return read_values(values, shape)
    return read_objects(objects, shape)


def read_ndjson(body: Text, shape: Shape) -> Batch:
    text = _without_mark(body)
    _refuse_a_flood(text, in_batch=False)
    try:
        objects = _object.decode_lines(text)
    except _FAULTS:
        lines = [line for line in bytes(text).splitlines() if line.strip()]
        check_count(len(lines))
        return read_values([_line_value(line, item) for item, line in enumerate(lines)], shape)
    check_count(len(objects))
    return read_objects(objects, shape)


def _line_value(line: bytes, item: int) -> Raw:
    try:
        return _value.decode(line)
    except _FAULTS as error:
        fault = _explained(line, error, in_batch=False)
        raise type(fault)(fault.cause, item=item, field=fault.field) from None


def _without_mark(body: Text) -> memoryview:
    if bytes(body[:2]) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise MalformedBody("the body is UTF-16; save it as UTF-8")
    return memoryview(body)[3 if body[:3] == codecs.BOM_UTF8 else 0 :]


def _explained(text: bytes, error: Exception, in_batch: bool) -> InvalidInput:
    if not text.strip():
        return MalformedBody("the body is empty; an empty batch is []")
    at_byte = re.search(r"\(byte (\d+)\)", str(error))
    offset = int(at_byte[1]) if at_byte else len(text)
    place = place_of_end(text[:offset], in_batch)
    try:
        check_nesting(place)
    except InvalidInput as too_deep:
        return too_deep
    item, field, _ = place
    if "trailing characters" in str(error):
        cause = f"more follows the first JSON value, at byte {offset}"
        return MalformedBody(f"{cause}; send one item a line as application/x-ndjson")
    if not at_byte:
        return MalformedBody(f"the JSON is cut off at byte {offset}", item=item, field=field)
    word_start = max(text.rfind(mark, 0, offset) for mark in b"[,: \t\r\n") + 1
    if word := _NOT_FINITE.match(text, word_start):
        cause = f"it holds {word[0].decode()}, and numbers must be finite"
        return InvalidItem(cause, item=item, field=field)
    return MalformedBody(str(error), item=item, field=field)
