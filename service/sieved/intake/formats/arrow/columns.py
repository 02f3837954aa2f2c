"""Arrow's arrays as columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
from msgspec import Raw
from numpy.typing import NDArray
from pyarrow import types

from sieved import limits
from sieved.core.jit import Integers
from sieved.errors import InvalidInput, LimitExceeded
from sieved.intake.columns import Chosen, Column, Lists
from sieved.intake.formats.arrow.buffers import bits_of, in_buffer, nulls_of, numbers_of
from sieved.intake.formats.arrow.sizes import value_sizes
from sieved.intake.strings import Strings, as_text
from sieved.intake.text_columns import TextColumn
from sieved.intake.typed_columns import MatrixColumn, NumberColumn, TimeColumn, json_column

_JSON_GROWTH = 16  # a plain nested value's JSON has at most so many times its size in Arrow


@dataclass(frozen=True, slots=True)
class NestedColumn(Column):
    """Plain lists or structs, which become JSON only for the rows that are asked for."""

    is_nested: ClassVar[bool] = True

    array: Any
    own_sizes: Integers

    def __getitem__(self, rows: Chosen) -> "NestedColumn":
        if isinstance(rows, slice):
            return NestedColumn(self.array[rows], self.own_sizes[rows])
        buffer = pa.py_buffer(np.ascontiguousarray(rows, np.int64))
        indices = pa.Array.from_buffers(pa.int64(), len(rows), [None, buffer])
        return NestedColumn(self.array.take(indices), self.own_sizes[rows])

    def values(self) -> list[Raw]:
        return json_column(_objects(self.array, int(self.own_sizes.max(initial=1))), "", {}).raw

    def value(self, row: int) -> Any:
        return self.array[row].as_py()

    def lists(self) -> Lists | None:
        if not _is_list(self.array.type) or self.array.null_count:
            return None
        elements = pa.chunked_array([self.array.flatten()])
        return Lists(_lengths(self.array), arrow_column(elements, "", {}))

    def member(self, name: str) -> Column | None:
        kind = self.array.type
        if not types.is_struct(kind) or self.array.null_count or name not in kind.names:
            return None
        return NestedColumn(self.array.field(name), self.own_sizes)

    def sizes(self) -> Integers:
        return self.own_sizes


def arrow_column(chunks: Any, name: str, faults: dict[int, InvalidInput]) -> Column:
    """Of a chunked array that has been validated."""
    array = _plain_array(chunks)
    kind, missing = array.type, nulls_of(array)
    if not len(array):
        return NumberColumn(missing, missing)
    if _is_number(kind):
        return NumberColumn(numbers_of(array), missing)
    if types.is_boolean(kind):
        return NumberColumn(bits_of(array), missing)
    if types.is_timestamp(kind) or types.is_date(kind):
        return TimeColumn(_times(array, missing), bool(getattr(kind, "tz", None)))
    if _is_string(kind):
        width = 8 if types.is_large_string(kind) else 4
        ends = in_buffer(array, f"i{width}", len(array) + 1).astype(np.int64)
        stops = np.where(missing, ends[:-1], ends[1:])
        return TextColumn(Strings(as_text(array.buffers()[2] or b""), ends[:-1], stops), missing)
    if _is_matrix(array):
        numbers = numbers_of(elements := array.flatten())
        if elements.null_count:
            numbers = np.where(nulls_of(elements), np.nan, numbers)
        return MatrixColumn(numbers.reshape(len(array), -1))
    if missing.all():
        return NumberColumn(missing, missing)
    return _other_column(pa.concat_arrays([array]), name, faults)  # sizes need an offset of 0


def _other_column(array: Any, name: str, faults: dict[int, InvalidInput]) -> Column:
    sizes = np.broadcast_to(value_sizes(array), len(array))
    if (largest := int(sizes.max())) > 2 * limits.ITEM_BYTES:  # the sizes are rough
        cause = f"the value is larger than the limit of {limits.ITEM_BYTES} bytes"
        raise LimitExceeded(cause, item=int(sizes.argmax()), field=name)
    if _is_plain_nested(array.type) and _JSON_GROWTH * largest <= limits.ITEM_BYTES:
        return NestedColumn(array, 2 * sizes.astype(np.int64))  # JSON has a comma after each byte
    return json_column(_objects(array, largest), name, faults)


def _objects(array: Any, largest: int) -> Iterator[Any]:
    """A few at a time, because as Python objects they take many times their size."""
    step = 1 + limits.ITEM_BYTES // largest
    for start in range(0, len(array), step):
        yield from array[start : start + step].to_pylist()


def _plain_array(chunks: Any) -> Any:
    """In one piece, with no dictionary or views."""
    if types.is_dictionary(chunks.type):
        kind = _plain_type(chunks.type.value_type)
        parts = [chunk.dictionary.cast(kind).take(chunk.indices) for chunk in chunks.chunks]
        return _plain_array(pa.chunked_array(parts, kind))
    if types.is_string_view(chunks.type) or isinstance(chunks.type, pa.FixedShapeTensorType):
        chunks = chunks.cast(_plain_type(chunks.type))
    return chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()


def _plain_type(kind: Any) -> Any:
    if types.is_string(kind) or types.is_string_view(kind):
        return pa.large_string()
    return kind.storage_type if isinstance(kind, pa.FixedShapeTensorType) else kind


def _is_number(kind: Any) -> bool:
    return bool(types.is_integer(kind) or types.is_floating(kind))


def _is_string(kind: Any) -> bool:
    return bool(types.is_string(kind) or types.is_large_string(kind))


def _is_list(kind: Any) -> bool:
    return bool(types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind))


def _is_plain_nested(kind: Any) -> bool:
    """A list of numbers or strings, or a struct of those and of such lists. It always has JSON."""

    def is_flat(kind: Any) -> bool:
        leaf = kind.value_type if _is_list(kind) else kind
        return _is_number(leaf) or _is_string(leaf)

    if not types.is_struct(kind):
        return is_flat(kind)
    return len(set(kind.names)) == len(kind) and all(is_flat(field.type) for field in kind)


def _is_matrix(array: Any) -> bool:
    if not hasattr(array, "value_lengths") or array.null_count:
        return False
    kind = array.values.type
    if types.is_integer(kind) and array.flatten().null_count:  # a gap would make them floats
        return False
    return _is_number(kind) and 0 < (own := _lengths(array)).min() == own.max()


def _lengths(lists: Any) -> Integers:
    if types.is_fixed_size_list(lists.type):
        return np.full(len(lists), lists.type.list_size)
    return numbers_of(lists.value_lengths()).astype(np.int64)


def _times(array: Any, missing: NDArray[np.bool_]) -> NDArray[np.datetime64]:
    unit = getattr(array.type, "unit", "D" if types.is_date32(array.type) else "ms")
    times = numbers_of(array).astype(f"datetime64[{unit}]")
    times[missing] = np.datetime64("NaT")
    return times
