"""JSON vectors, as lists of numbers or base64, into a matrix."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np
from msgspec import Raw

from sieved import limits
from sieved.core.jit import Floats
from sieved.errors import WrongShape
from sieved.intake.inputs import Shape
from sieved.intake.json_columns import kind_of
from sieved.intake.json_places import too_deep
from sieved.intake.scalars.number_lists import parse_lists

_base64_list = msgspec.json.Decoder(list[bytes])


def read_vectors(values: Sequence[Raw], shape: Shape) -> Floats:
    if shape.dimension is None:
        shape = replace(shape, dimension=_checked_length(values[0], 0, shape))
    assert shape.dimension is not None
    lengths = np.fromiter(map(len, values), np.int64, len(values))
    # Before the matrix is allocated: a number takes at least two bytes.
    if (short := lengths < 2 * shape.dimension).any():
        _refuse(values, [int(short.argmax())], shape)
    vectors = np.empty((len(values), shape.dimension), np.float32)
    text = np.frombuffer(b"".join(values), np.uint8)
    others = np.flatnonzero(parse_lists(text, lengths, vectors)).tolist()
    if others:
        try:
            decoded = _base64_list.decode(msgspec.json.encode([values[index] for index in others]))
        except (msgspec.DecodeError, UnicodeDecodeError):
            decoded = [b""]
        if set(map(len, decoded)) != {4 * shape.dimension}:
            _refuse(values, others, shape)
        vectors[others] = np.frombuffer(b"".join(decoded), "<f4").reshape(len(others), -1)
    return vectors


def _refuse(values: Sequence[Raw], suspects: list[int], shape: Shape) -> None:
    for index in suspects:
        _checked_length(values[index], index, shape)
    raise AssertionError("one of the vectors is bad")


def _checked_length(value: Raw, item: int, shape: Shape) -> int:
    """The slow way to read a vector, which says what is wrong with it."""
    kind, cause = kind_of(value), None
    if kind == "a list":
        length = bytes(value).count(b",") + 1
        if length > limits.DIMENSION:  # too long to be worth decoding
            shape.check_length(length, item)
        try:
            elements = msgspec.json.decode(value, type=list[Raw])
        except RecursionError:
            raise too_deep(item, shape.field_for("vector")) from None
        length = len(elements)
        for axis, element in enumerate(elements):
            if kind_of(element) != "a number":
                cause = f"element {axis} is {kind_of(element)}, not a number"
                break
    elif kind == "a string":
        try:
            length, spare = divmod(len(msgspec.json.decode(value, type=bytes)), 4)
            if spare:
                cause = f"the base64 holds {4 * length + spare} bytes, and a float32 takes 4"
        except msgspec.DecodeError:
            cause = "the string is not base64 of float32 numbers"
            cause += '; if this is no vector, give the spec "input": "record"' * shape.is_inferred
    else:
        cause = f"it is {kind}, and a vector is a list of numbers or base64 of float32"
    if cause:
        raise WrongShape(cause, item=item, field=shape.field_for("vector"))
    shape.check_length(length, item)
    return length
