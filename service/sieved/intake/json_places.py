"""Where in a JSON text a byte lies, so that an error can name the item and the field."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sieved import limits
from sieved.core.jit import Bytes, Integers, compiled, inlined
from sieved.errors import LimitExceeded
from sieved.intake.columns import check_size
from sieved.intake.scalars.number_lists import byte_at
from sieved.intake.strings import as_text

_QUOTE, _BACKSLASH, _COMMA, _COLON, _LIST, _LIST_END, _OBJECT, _OBJECT_END = b'"\\,:[]{}'
_OPENER, _COMMAS, _KEY_START, _KEY_END = range(4)
_COUNT_FIRST_BYTES = 16 << 20
_COUNTED_LEVELS = limits.NESTING + 3  # the top, a request's object and its list of items


class Place(NamedTuple):
    item: int
    field: str | None
    depth: int  # within the item


def check_nesting(place: Place) -> None:
    if place.depth > limits.NESTING:
        raise too_deep(place.item, place.field)


def too_deep(item: int, field: str | None = None) -> LimitExceeded:
    cause = f"it is nested deeper than the limit of {limits.NESTING} levels"
    return LimitExceeded(cause, item=item, field=field)


def place_of_end(text: bytes, in_batch: bool) -> Place:
    """Where the text ends, or where it first nests past the limit. It need not be valid."""
    levels = np.zeros((limits.NESTING + in_batch + 1, 4), np.int64)
    depth, completed = _walk(np.frombuffer(text, np.uint8), levels)
    keys = [
        text[level[_KEY_START] : level[_KEY_END]].decode(errors="replace")[:100]
        for level in levels[:depth].tolist()
        if level[_OPENER] == _OBJECT and level[_KEY_END]
    ]
    field = ".".join(keys[:1] if depth == len(levels) else keys) or None
    return Place(
        int(levels[0, _COMMAS]) if in_batch else completed, field, max(0, depth - in_batch)
    )


def checked_sizes(objects: bytes, count: int) -> Integers:
    """The bytes of each in a valid list of so many objects, once none nests past the limit."""
    sizes = np.zeros(count, np.int64)
    if _measure(as_text(objects), sizes) > limits.NESTING + 1:
        check_nesting(place_of_end(objects, in_batch=True))
    return sizes


def refuse_a_flood(text: bytes | bytearray | memoryview) -> None:
    """Decoding very many tiny values would take far more memory than their text."""
    if len(text) > _COUNT_FIRST_BYTES:
        values, members = _most_commas(as_text(text))
        check_size(rows=values + 1)
        if members >= limits.MEMBERS:
            raise LimitExceeded(f"an object has more than the limit of {limits.MEMBERS} fields")


def elements_of(text: bytes) -> list[bytes]:
    """Those of a list, which need not be valid themselves. None at all unless the list is whole."""
    marks = outer_marks(np.frombuffer(text, np.uint8)).tolist()
    if text[marks[-1] :].rstrip() != b"]":
        return []
    return [text[start + 1 : stop] for start, stop in pairwise(marks)]


@inlined
def _end_of_string(text: Bytes, cursor: int) -> int:
    while cursor < len(text):
        byte = byte_at(text, cursor)
        if byte == _QUOTE:
            break
        if byte == _BACKSLASH:  # a branch, so that the next read need not wait for this one
            cursor = min(cursor + 1, len(text))
        cursor += 1
    return cursor


@compiled
def outer_marks(text: Bytes) -> Integers:
    """Where the outermost list opens, has its commas and closes."""
    marks, count = np.empty(min(len(text), limits.ITEMS_PER_REQUEST + 2), np.int64), 0
    depth = cursor = 0
    while cursor < len(text) and count < len(marks) and (depth or not count):
        byte, before = text[cursor], depth
        depth += (byte in (_LIST, _OBJECT)) - (byte in (_LIST_END, _OBJECT_END))
        if min(before, depth) == 0 != max(before, depth) or (byte == _COMMA and depth == 1):
            marks[count], count = cursor, count + 1
        cursor = (_end_of_string(text, cursor + 1) if byte == _QUOTE else cursor) + 1
    return marks[:count]


@compiled
def _measure(text: Bytes, sizes: Integers) -> int:
    """Gives the greatest depth."""
    depth = deepest = cursor = start = item = 0
    while cursor < len(text) and item < len(sizes):
        byte = byte_at(text, cursor)
        cursor += 1
        if byte == _QUOTE:
            cursor = _end_of_string(text, cursor) + 1
        elif byte in (_LIST, _OBJECT):
            start = cursor - 1 if depth == 1 else start
            depth, deepest = depth + 1, max(deepest, depth + 1)
        elif byte in (_LIST_END, _OBJECT_END):
            depth -= 1
            if depth == 1:
                sizes[item], item = cursor - start, item + 1
    return deepest


@compiled
def _most_commas(text: Bytes) -> tuple[int, int]:
    """In any list, and in any object. Outermost containers count as one list, as lines do."""
    commas, is_object = np.zeros(_COUNTED_LEVELS, np.int64), np.zeros(_COUNTED_LEVELS, np.bool_)
    commas[0] = -1
    depth = cursor = in_list = in_object = 0
    while cursor < len(text):
        byte = byte_at(text, cursor)
        cursor += 1
        if byte == _COMMA:
            if depth < _COUNTED_LEVELS:
                commas[depth] += 1
                if is_object[depth]:
                    in_object = max(in_object, commas[depth])
                else:
                    in_list = max(in_list, commas[depth])
        elif byte == _QUOTE:
            cursor = _end_of_string(text, cursor) + 1
        elif byte in (_LIST, _OBJECT):
            commas[0] += depth == 0
            depth += 1
            if depth < _COUNTED_LEVELS:
                commas[depth], is_object[depth] = 0, byte == _OBJECT
        elif byte in (_LIST_END, _OBJECT_END):
            depth = max(depth - 1, 0)
    return max(in_list, commas[0]), in_object


@compiled
def _walk(text: Bytes, levels: Integers) -> tuple[int, int]:
    """Fills in a row of `levels` for each container that is still open.

    Returns how many those are, and how many outermost ones have closed.
    """
    depth = completed = cursor = string_start = string_end = 0
    while cursor < len(text) and depth < len(levels):
        byte = text[cursor]
        cursor += 1
        if byte == _QUOTE:
            string_start, string_end = cursor, _end_of_string(text, cursor)
            cursor = string_end + 1
        elif byte in (_LIST, _OBJECT):
            levels[depth, _OPENER], levels[depth, _COMMAS], levels[depth, _KEY_END] = byte, 0, 0
            depth += 1
        elif depth == 0:
            continue
        elif byte in (_LIST_END, _OBJECT_END):
            depth -= 1
            completed += depth == 0
        elif byte == _COMMA:
            levels[depth - 1, _COMMAS] += 1
            levels[depth - 1, _KEY_END] = 0
        elif byte == _COLON:
            levels[depth - 1, _KEY_START], levels[depth - 1, _KEY_END] = string_start, string_end
    return depth, completed
