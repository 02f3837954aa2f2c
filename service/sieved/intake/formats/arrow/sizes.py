"""How large an Arrow array's values are, once those that share their bytes are written out."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sieved.core.jit import Doubles
from sieved.errors import MalformedBody
from sieved.intake.formats.arrow.buffers import nulls_of, numbers_of

_LEAST = 8.0  # for a null, a list or an object, which may take no bytes in Arrow


def total_size(array: Any) -> float:
    sizes = value_sizes(array)
    return float(sizes.sum() if sizes.ndim else sizes * len(array))


def value_sizes(array: Any) -> Doubles:
    """One number if all are alike. Only NumPy follows the offsets, so they need not be valid."""
    kind, types = array.type, pa.types
    if not len(array) or types.is_null(kind):
        return np.array(_LEAST)
    if isinstance(kind, pa.BaseExtensionType):
        return value_sizes(array.storage)
    if types.is_dictionary(kind):
        sizes = value_sizes(array.dictionary)
        return sizes.take(numbers_of(array.indices), mode="clip") if sizes.ndim else sizes
    if types.is_run_end_encoded(kind):
        runs = np.diff(numbers_of(array.run_ends).clip(0, len(array)), prepend=0)
        sizes = value_sizes(array.values)
        return np.repeat(sizes[: len(runs)], runs) if sizes.ndim else sizes
    if types.is_struct(kind):
        fields = (value_sizes(array.field(i)) + len(f.name) for i, f in enumerate(kind))
        return np.asarray(sum(fields, _LEAST))
    if types.is_fixed_size_list(kind):
        sizes, width = value_sizes(array.values), kind.list_size
        if sizes.ndim:
            sizes = sizes[: len(array) * width].reshape(len(array), width).sum(axis=1)
        return np.asarray(np.maximum(sizes if sizes.ndim else sizes * width, _LEAST))
    if types.is_union(kind):
        raise MalformedBody("a column is a union, which is not supported; give it one type")
    if types.is_nested(kind):
        starts = stops = _numbers(array, 1, 8 if "Large" in type(kind).__name__ else 4)
        if hasattr(array, "sizes"):
            starts = starts[: len(array)]
            stops = starts + _numbers(array, 2, starts.itemsize)[: len(array)].astype(np.int64)
        else:
            starts, stops = starts[: len(array)], stops[1 : len(array) + 1]
        if not (sizes := value_sizes(array.values)).ndim:
            return np.asarray((stops - starts) * sizes).clip(_LEAST, None)
        before = np.append(0, sizes.cumsum())
        return np.asarray(before[stops] - before[starts]).clip(_LEAST, None)
    if types.is_string_view(kind) or types.is_binary_view(kind):
        lengths = _numbers(array, 1, 4)[: 4 * len(array) : 4]
        return np.where(nulls_of(array), 0, lengths).clip(1.0, None)
    if types.is_primitive(kind) or types.is_decimal(kind) or types.is_fixed_size_binary(kind):
        return np.array(max(kind.bit_width / 8, 1))
    offsets = _numbers(array, 1, 8 if str(kind).startswith("large") else 4)
    return np.maximum(np.diff(offsets[: len(array) + 1]), 1.0)


def _numbers(array: Any, buffer: int, width: int) -> NDArray[Any]:
    data = array.buffers()[buffer]
    return np.frombuffer(data, f"<i{width}", len(data) // width)
