import json
from datetime import UTC, date, datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

from sieved.errors import InvalidInput
from sieved.intake.columns import Table
from sieved.intake.encoders.record_fields import leaves_of
from sieved.intake.formats.frames import read_frame
from sieved.intake.table_rows import TableRows

COLUMNS = {
    "int": [1, None],
    "float": [1.5, float("nan")],
    "bool": [True, None],
    "text": ["é", None],
    "time": [datetime(2024, 3, 15, 12, 0, 0, 500_000, UTC), None],
    "date": [date(2024, 3, 15), None],
    "ragged": [[1], [2, 3]],
    "object": [{"a": 1}, None],
    "vector": [[1.0, 2.0], [3.0, float("nan")]],
}
EXPECTED = COLUMNS | {
    "float": [1.5, None],
    "time": ["2024-03-15T12:00:00.5Z", None],
    "date": ["2024-03-15", None],
    "vector": [[1, 2], [3, None]],
}


def values(table):
    return {
        name: [json.loads(bytes(value)) for value in column.values()]
        for name, column in table.columns.items()
    }


@pytest.mark.parametrize(
    "make",
    [
        pl.DataFrame,
        pd.DataFrame,
        lambda columns: pd.DataFrame(columns, index=["x", "y"]).convert_dtypes(),
        lambda columns: pd.DataFrame(columns).convert_dtypes(dtype_backend="pyarrow"),
        lambda columns: pd.DataFrame(columns).astype({"text": "category", "int": "category"}),
    ],
)
def test_frames_read_alike(make):
    table = read_frame(make(COLUMNS))
    assert values(table) == EXPECTED
    np.testing.assert_equal(table.columns["vector"].matrix(), COLUMNS["vector"])
    leaves = leaves_of(
        TableRows(Table(2, {n: table.columns[n] for n in ("int", "bool")})), slice(2), 2
    )
    numbers, truths = (each.scalars for each in leaves)
    np.testing.assert_equal(numbers.numbers, [1, np.nan])
    assert truths.strings.decoded() == ["true", ""]
    assert table.columns["text"][:1].texts().decoded() == ["é"]


def test_odd_names_and_values():
    table = read_frame(pd.DataFrame({0: [{"a": pd.NA, "b": pd.NaT}, object(), "\ud800"]}))
    assert values(table) == {"0": [{"a": None, "b": None}, None, None]}
    assert [(fault.item, fault.field) for fault in table.faults.values()] == [(1, "0"), (2, "0")]


def test_what_is_refused():
    with pytest.raises(InvalidInput, match="two columns named"):
        read_frame(pd.DataFrame([[1, 2]], columns=[1, "1"]))
    with pytest.raises(InvalidInput, match="LazyFrame"):
        read_frame(pl.LazyFrame({"a": [1]}))
