"""Sparse vectors, which are never made dense."""

from functools import reduce
from operator import iadd
from struct import Struct
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from sieved import limits
from sieved.core.jit import Doubles, Integers
from sieved.core.vectors import Sparse, from_entries
from sieved.errors import InvalidInput, InvalidItem, LimitExceeded, WrongShape
from sieved.intake.amounts import check_amounts, check_width
from sieved.intake.batch import Batch, Part
from sieved.intake.columns import Column
from sieved.intake.encoders.arrays import REAL_KINDS
from sieved.intake.encoders.features import key_of
from sieved.intake.inputs import Shape, SparseInput
from sieved.intake.skipping import Pieces
from sieved.intake.typed_columns import NumberColumn

_LARGEST = float(np.finfo(np.float32).max)

Entries = tuple[Integers, Integers, Doubles]  # how many each item has, keys, values


class _Listed(msgspec.Struct, gc=False):
    indices: list[Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]]
    values: list[float]


_listed, _named = msgspec.json.Decoder(_Listed), msgspec.json.Decoder(dict[str, float | None])
_all_listed = msgspec.json.Decoder(list[_Listed])


def encoded(column: Column, field: str) -> Sparse:
    return from_lengths(*(_in_columns(column) or _in_json(column.values(), field)), field)


def _in_columns(column: Column) -> Entries | None:
    """If it holds the indices and the values apart, as Arrow does, and nothing is amiss."""
    indices, values = (_numbers_of(column.member(name)) for name in ("indices", "values"))
    if not (indices and values and np.array_equal(indices[0], values[0])):
        return None
    keys, numbers = indices[1].integers(), values[1].numbers.astype(np.float64)
    if keys is None or keys.min(initial=0) < 0 or not np.isfinite(numbers).all():
        return None
    return indices[0], keys, numbers


def _numbers_of(column: Column | None) -> tuple[Integers, NumberColumn] | None:
    match column and column.lists():
        case lengths, NumberColumn() as elements if elements.numbers.dtype != bool:
            return None if elements.missing.any() else (lengths, elements)
    return None


def _in_json(values: list[Raw], field: str) -> Entries:
    try:
        listed = _all_listed.decode(msgspec.json.encode(values))
    except msgspec.DecodeError:
        listed = [_entries_in(value, item, field) for item, value in enumerate(values)]
    indices, numbers = [each.indices for each in listed], [each.values for each in listed]
    if (lengths := list(map(len, indices))) != list(map(len, numbers)):
        for item, value in enumerate(values):
            _entries_in(value, item, field)
    return (
        np.array(lengths, np.int64),
        _flat(indices, "q", np.int64),
        _flat(numbers, "d", np.float64),
    )


def _flat(lists: list[list[Any]], code: str, dtype: type) -> NDArray[Any]:
    """Twice as quick as NumPy's own ways."""
    flat: list[Any] = reduce(iadd, lists, [])
    return np.frombuffer(Struct(f"{len(flat)}{code}").pack(*flat), code).astype(dtype)


def scipy_pieces(matrix: Any) -> Pieces:
    if matrix.ndim != 2 or matrix.dtype.kind not in REAL_KINDS:
        raise InvalidInput("a sparse matrix must be 2-D and hold real numbers")
    matrix = matrix.tocsr()

    def read(start: int, stop: int, shape: Shape) -> Batch:
        if not (shape := shape.inferring(SparseInput())).may_be("sparse"):
            raise shape.misfit("these are sparse vectors", None)
        shape.check_takes_bare_vectors()
        check_width(matrix.shape[1], shape, item=0)
        rows = matrix[start:stop].copy()
        rows.sum_duplicates()
        keys, numbers = rows.indices.astype(np.int64), rows.data.astype(np.float64)
        vectors = from_lengths(np.diff(rows.indptr), keys, numbers, shape.field_for("sparse"))
        check_amounts(vectors, shape)
        return Batch.of(shape, Part(len(vectors), vectors.__getitem__))

    return Pieces(matrix.shape[0], read)


def _entries_in(value: Raw, item: int, field: str) -> _Listed:
    try:
        listed = _listed.decode(value)
    except msgspec.DecodeError as as_listed:
        try:
            named = _named.decode(value)
        except msgspec.DecodeError as as_named:
            error = as_listed if b'"indices"' in bytes(value) else as_named
            cause = f'a sparse vector is {{"indices", "values"}}, or numbers by name: {error}'
            raise WrongShape(cause, item=item, field=field) from None
        return _Listed(list(map(key_of, named)), [weight or 0.0 for weight in named.values()])
    if len(listed.indices) != len(listed.values):
        cause = f"it has {len(listed.indices)} indices and {len(listed.values)} values"
        raise InvalidItem(cause, item=item, field=field)
    return listed


def from_lengths(
    lengths: Integers, keys: Integers, values: Doubles, field: str, repeats: bool = False
) -> Sparse:
    rows = np.repeat(np.arange(len(lengths)), lengths)
    return checked(len(lengths), rows, keys, values, field, repeats)


def checked(
    count: int, rows: Integers, keys: Integers, values: Doubles, field: str, repeats: bool = False
) -> Sparse:
    if (bad := ~(np.abs(values) <= _LARGEST)).any():
        cause = "a value is NaN, infinite or past float32's largest number, 3.4e38"
        raise InvalidItem(cause, item=int(rows[bad.argmax()]), field=field)
    values = values.astype(np.float32).astype(np.float64)
    if not (held := values != 0).all():
        rows, keys, values = rows[held], keys[held], values[held]
    counts = np.bincount(rows, minlength=count)
    if counts.max(initial=0) > limits.SPARSE_ENTRIES:
        cause = f"it has {counts.max()} entries, and the limit is {limits.SPARSE_ENTRIES}"
        raise LimitExceeded(cause, item=int(counts.argmax()), field=field)
    steps = np.diff(rows)
    if ((steps > 0) | ((steps == 0) & (keys[1:] > keys[:-1]))).all():  # as SciPy's are
        vectors = Sparse.from_bounds(np.append(0, counts.cumsum()), keys, values)
    else:
        vectors = from_entries(count, rows, keys, values)
    if repeats:
        vectors.values[:] = 1
    elif (short := vectors.lengths < counts).any():
        raise InvalidItem("an index is repeated", item=int(short.argmax()), field=field)
    return vectors
