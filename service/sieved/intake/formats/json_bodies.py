"""JSON and newline-delimited JSON."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import msgspec
from msgspec import Raw

from sieved import limits
from sieved.collector import collector_paused
from sieved.errors import InvalidInput, InvalidItem, MalformedBody
from sieved.intake.batch import Batch
from sieved.intake.batching import read_parsed, read_values
from sieved.intake.columns import check_size
from sieved.intake.formats.utf8 import LineNumbers
from sieved.intake.inputs import Shape
from sieved.intake.json_places import check_nesting, elements_of, place_of_end, refuse_a_flood
from sieved.intake.objects import Objects
from sieved.intake.parsed import JsonObject
from sieved.intake.skipping import Pieces, read_pieces

FAULTS = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_object, _objects = msgspec.json.Decoder(JsonObject), msgspec.json.Decoder(list[JsonObject])
_value, _values = msgspec.json.Decoder(Raw), msgspec.json.Decoder(list[Raw])
_BATCH = re.compile(rb"\s*\[(?!\s*[-0-9NI])")  # any list but one of numbers
_LIST = re.compile(rb"\s*\[")
_LINE = re.compile(rb"\S[^\r\n]*")
_NOT_FINITE = re.compile(rb"-?(nan|inf(inity)?)", re.IGNORECASE)

Text = bytes | bytearray | memoryview


def is_bare_vector(body: bytes) -> bool:
    return body[:1] == b"[" and not _BATCH.match(body)


def _is_batch(text: Text, shape: Shape | None) -> bool:
    """Where an item is one key, a list of numbers is a batch too."""
    are_keys = shape and shape.wants_only_fields and len(shape.wanted) == 1
    return bool((_LIST if are_keys else _BATCH).match(text))


def read(body: Text, shape: Shape, by_line: bool, skip: bool, first_line: int = 1) -> Batch:
    text = _without_mark(body)
    refuse_a_flood(text)
    try:
        batch = _read_lines(text, shape, first_line) if by_line else read_json_text(text, shape)
    except InvalidInput as error:
        if not skip or error.item is None:
            raise
        if not (items := split_items(text, by_line, shape)):
            raise
        check_size(rows=len(items))
        return read_pieces(item_pieces(items), shape, skip)
    check_size(rows=len(batch))
    return replace(batch, skipped=()) if skip else batch


def split_items(body: Text, by_line: bool, shape: Shape | None = None) -> list[bytes]:
    """They need not be valid. None at all of a list that is not whole."""
    text = bytes(_without_mark(body))
    if by_line:
        return [line[0] for line in _lines(text)]
    return elements_of(text) if _is_batch(text, shape) else [text]


def item_pieces(items: list[bytes]) -> Pieces:
    def read_run(start: int, stop: int, shape: Shape) -> Batch:
        return read_values(
            [_one_item(each, at) for at, each in enumerate(items[start:stop])], shape
        )

    return Pieces(len(items), read_run)


@collector_paused()
def read_json_text(text: Text, shape: Shape) -> Batch:
    """One item or a list of items, of any length."""
    try:
        objects = _objects.decode(text) if _BATCH.match(text) else [_object.decode(text)]
    except FAULTS:
        return read_values(json_values(text, shape), shape)
    return read_parsed(Objects(objects), shape)


def json_values(body: Text, shape: Shape | None = None) -> list[Raw]:
    text = _without_mark(body)
    in_batch = _is_batch(text, shape)
    try:
        return _values.decode(text) if in_batch else [_value.decode(text)]
    except FAULTS as error:
        advice = "send one item a line as application/x-ndjson"
        raise _explained(bytes(text), error, in_batch, advice) from None


@collector_paused()
def _read_lines(text: memoryview, shape: Shape, first_line: int) -> Batch:
    try:
        objects = _object.decode_lines(text)
    except FAULTS:
        return read_values(ndjson_values(text, first_line), shape)
    check_size(rows=len(objects))
    return read_parsed(Objects(objects), shape)


def _lines(text: bytes) -> Iterator[re.Match[bytes]]:
    return islice(_LINE.finditer(text), limits.ITEMS_PER_REQUEST + 1)


def _one_item(text: bytes, item: int) -> Raw:
    try:
        return _value.decode(text)
    except FAULTS as error:
        advice = "a line holds one item, with no comma after it"
        raise _explained(text, error, False, advice).at(item) from None


def ndjson_values(body: Text, first_line: int = 1) -> list[Raw]:
    text, values = bytes(_without_mark(body)), list[Raw]()
    for line in _lines(text):
        try:
            values.append(_one_item(line[0], len(values)))
        except InvalidInput as fault:
            cause = f"on line {LineNumbers(text, first_line).at(line.start())}, {fault.cause}"
            is_first = not values and first_line == 1
            if is_first and _BATCH.match(text) and not line[0].rstrip().endswith(b"]"):
                raise MalformedBody(f"{cause}; a JSON list goes as application/json") from None
            raise type(fault)(cause, item=fault.item, field=fault.field) from None
    check_size(rows=len(values))
    return values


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
    in_bare_string = not (at_byte or place.depth or text.rstrip().endswith(b","))
    if re.search("surrogate|end of hex escape", str(error)) or in_bare_string:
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
