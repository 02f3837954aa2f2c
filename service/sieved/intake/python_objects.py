"""What the library's callers pass: arrays, data frames, and items as Python objects."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
import numpy as np

from sieved.errors import InvalidInput, InvalidItem
from sieved.intake.arrays import REAL_KINDS, as_float32, read_array
from sieved.intake.batch import Batch, Shape
from sieved.intake.json_bodies import read_json_text


def _plain(value: Any) -> Any:
    if isinstance(value, np.datetime64 | np.timedelta64):  # `tolist` would give nanoseconds
        return str(value)
    for conversion in ("tolist", "isoformat"):  # NumPy's and pandas' types
        if hasattr(value, conversion):
            return getattr(value, conversion)()
    raise TypeError(f"a value of type {type(value).__name__} has no JSON form")


to_json = msgspec.json.Encoder(enc_hook=_plain).encode


def read_python(items: Any, shape: Shape) -> Batch:
    if hasattr(items, "columns"):
        if shape.field.partition(".")[0] not in items.columns and shape.field not in items.columns:
            cause = "the table has no such column; if each row is a vector, pass table.to_numpy()"
            raise InvalidInput(cause, field=shape.field)
        items = items.to_dicts() if hasattr(items, "to_dicts") else items.to_dict("records")
    elif hasattr(items, "toarray"):
        raise InvalidInput("sparse matrices are not supported; pass matrix.toarray()")
    elif hasattr(items, "__array__") and (array := _array(items)).dtype != object:
        return read_array(array, shape)
    if isinstance(items, Mapping | str | bytes) or not isinstance(items, Iterable):
        items = [items]
    items = list(items)
    if items and isinstance(items[0], int | float | np.number):
        items = [items]
    if (matrix := _real_array(items, 2)) is not None:
        return read_array(matrix, shape)
    encoded = [_encoded(item, index, shape) for index, item in enumerate(items)]
    return read_json_text(b"[%b]" % b",".join(encoded), shape)


def _array(value: Any) -> np.ndarray:
    if np.ma.is_masked(value) and value.dtype.kind in REAL_KINDS:
        value = value.astype(float).filled(np.nan)  # which is refused, and by place
    return np.asarray(value)


def _real_array(value: Any, axes: int) -> np.ndarray | None:
    if isinstance(value, list) and value and isinstance(value[0], Mapping):
        return None
    try:
        array = _array(value)
    except ValueError:  # ragged
        return None
    return array if array.ndim == axes and array.dtype.kind in REAL_KINDS else None


def _with_packed_vector(value: Any, path: str | None) -> Any:
    """Bytes go into JSON as base64, which is quicker than digits and keeps a NaN a NaN."""
    if path is None:
        vector = _real_array(value, 1)
        return value if vector is None else as_float32(vector).tobytes()
    if not isinstance(value, Mapping):
        return value
    name, _, rest = (path, "", "") if path in value else path.partition(".")
    if name not in value:
        return dict(value)
    return {**value, name: _with_packed_vector(value[name], rest or None)}


def _encoded(item: Any, index: int, shape: Shape) -> bytes:
    try:
        if (bare := _real_array(item, 1)) is not None:
            item = {shape.field: bare}
        return to_json(_with_packed_vector(item, shape.field))
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidItem(str(error), item=index) from None
