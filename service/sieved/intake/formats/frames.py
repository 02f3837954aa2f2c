"""pandas' and polars' data frames. Neither is imported."""

from contextlib import suppress
from typing import Any

import numpy as np

from sieved.errors import InvalidInput
from sieved.intake.columns import Column, Table, check_names
from sieved.intake.strings import Strings
from sieved.intake.text_columns import TextColumn
from sieved.intake.typed_columns import MatrixColumn, NumberColumn, TimeColumn, json_column


def read_frame(frame: Any) -> Table:
    if hasattr(frame, "get_columns"):
        named, read = [(series.name, series) for series in frame.get_columns()], _from_polars
    elif hasattr(frame, "iloc"):
        named, read = [(str(name), series) for name, series in frame.items()], _from_pandas
    else:
        kind = type(frame).__name__
        raise InvalidInput(f"a {kind} is not a pandas or polars DataFrame; convert or collect it")
    check_names([name for name, _ in named])
    columns, faults = dict[str, Column](), dict[int, InvalidInput]()
    for name, series in named:
        if getattr(series.dtype, "storage", None) == "pyarrow":  # as pandas keeps its strings
            from sieved.intake.formats.arrow.columns import arrow_column

            columns[name] = arrow_column(series.array.__arrow_array__(), name, faults)
        elif isinstance(column := read(series), list):
            columns[name] = _texts(column) or _matrix(column) or json_column(column, name, faults)
        else:
            columns[name] = column
    return Table(len(frame), columns, faults)


def _from_pandas(series: Any) -> Column | list[Any]:
    kind, plain = series.dtype.kind, getattr(series.dtype, "numpy_dtype", series.dtype)
    if kind in "fiub" and isinstance(series.dtype, np.dtype):
        numbers = series.to_numpy()
        return NumberColumn(numbers, np.isnan(numbers))
    missing = series.isna().to_numpy()
    if kind in "fiub" and isinstance(plain, np.dtype):
        numbers = series.to_numpy(plain, na_value=plain.type(0)) if missing.any() else series
        return NumberColumn(np.asarray(numbers, plain), missing)
    if kind == "M" and not str(series.dtype).startswith("date3"):
        zoned = getattr(series.dt, "tz", None) is not None
        times = series.dt.tz_convert(None) if zoned else series
        if (times := times.to_numpy()).dtype.kind == "M":
            return TimeColumn(times, zoned)
    if "interval" in repr(series.dtype):  # as pandas.cut makes
        series = series.astype(str)
    return list(np.where(missing, np.array(None), series.to_numpy(object)).tolist())


def _from_polars(series: Any) -> Column | list[Any]:
    dtype = series.dtype
    kind = dtype.base_type().__name__
    if kind == "Boolean" or dtype.is_float() or (dtype.is_integer() and "128" not in kind):
        filled = series.fill_null(False if kind == "Boolean" else 0)
        return NumberColumn(filled.to_numpy(), series.is_null().to_numpy())
    if kind in ("Date", "Datetime"):
        return TimeColumn(series.to_numpy(), bool(getattr(dtype, "time_zone", None)))
    if kind in ("Array", "List") and dtype.inner.is_float() and not series.has_nulls():
        if kind == "List" and series.list.len().n_unique() == 1 and len(series[0]):
            series, kind = series.list.to_array(len(series[0])), "Array"
        if kind == "Array":
            return MatrixColumn(series.to_numpy())
    return list(series.to_list())


def _texts(values: list[Any]) -> TextColumn | None:
    try:
        texts = Strings.encoding(["" if value is None else value for value in values])
    except (TypeError, UnicodeEncodeError):
        return None
    return TextColumn(texts, np.array([value is None for value in values], bool))


def _matrix(values: list[Any]) -> MatrixColumn | None:
    with suppress(ValueError):  # they are ragged
        for some in (values[:1], values):  # the first alone rules out most columns
            numbers = np.array(some)
            if numbers.ndim != 2 or numbers.dtype.kind not in "fiu" or not numbers.size:
                return None
        return MatrixColumn(numbers)
    return None
