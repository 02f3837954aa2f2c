import json
import random
from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest

from sieved import limits
from sieved.errors import BodyTooLarge, InvalidInput, MalformedBody
from sieved.intake.formats.arrow.tables import read_arrow

WORDS, LISTS = ["é", None, "longer than twelve bytes"], [[1], None, [2, 3]]
NOON = datetime(2024, 3, 15, 12, tzinfo=UTC)
CASES = {
    "int": (pa.array([2**62 + 1, None, 0]), [2**62 + 1, None, 0]),
    "float": (pa.array([0.1, None, np.nan], pa.float32()), [0.1, None, None]),
    "bool": (pa.array([True, None, False]), [True, None, False]),
    "string": (pa.array(WORDS), WORDS),
    "view": (pa.array(WORDS, pa.string_view()), WORDS),
    "dictionary": (pa.array(WORDS).dictionary_encode(), WORDS),
    "time": (pa.array([NOON, None, None]), ["2024-03-15T12:00:00Z", None, None]),
    "date": (pa.array([date(2024, 3, 15), None, None]), ["2024-03-15", None, None]),
    "decimal": (pa.array([Decimal("1.50"), None, None]), [1.5, None, None]),
    "ragged": (pa.array(LISTS), LISTS),
    "list view": (pa.array(LISTS, pa.large_list_view(pa.int8())), LISTS),
    "runs": (pa.RunEndEncodedArray.from_arrays([2, 3], ["a", "b"]), ["a", "a", "b"]),
    "struct": (pa.array([{"a": ["x"]}, None, {}]), [{"a": ["x"]}, None, {"a": None}]),
    "null": (pa.nulls(3), [None] * 3),
}


def written(columns, new=pa.ipc.new_stream, rows=None, **options):
    table, sink = pa.table(columns), pa.BufferOutputStream()
    with new(sink, table.schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        writer.write_table(table, rows)
    return sink.getvalue().to_pybytes()


EVERY_TYPE = {name: array for name, (array, _) in CASES.items()}


@pytest.mark.parametrize("new", [pa.ipc.new_stream, pa.ipc.new_file])
@pytest.mark.parametrize("compression", [None, "zstd"])
def test_every_type_has_its_values(new, compression):
    table = read_arrow(bytearray(written(EVERY_TYPE, new, 2, compression=compression)))
    for name, (_, expected) in CASES.items():
        assert [json.loads(bytes(value)) for value in table.columns[name].values()] == expected
    assert table.columns["view"][np.array([2, 1])].texts().decoded() == [WORDS[2], ""]
    assert table.columns["bool"].scalars().strings.decoded() == ["true", "", "false"]
    assert table.columns["ragged"].scalars() is table.columns["ragged"].matrix() is None


def test_no_rows():
    table = read_arrow(written({name: array[:0] for name, array in EVERY_TYPE.items()}))
    assert table.length == 0
    assert not any(column.values() for column in table.columns.values())


@pytest.mark.parametrize("kind", [pa.list_(pa.float32(), 2), pa.large_list(pa.int16())])
def test_lists_of_one_length_are_a_matrix(kind):
    matrix = read_arrow(written({"v": pa.array([[1, 2], [3, 4]], kind)})).columns["v"].matrix()
    assert matrix.tolist() == [[1, 2], [3, 4]]
    assert (matrix.dtype, matrix.flags.carray) == (np.float32, True)


@pytest.mark.parametrize("new", [pa.ipc.new_stream, pa.ipc.new_file])
@pytest.mark.parametrize(
    "array",
    [
        pa.array(np.zeros(20_000)),
        pa.LargeListArray.from_arrays(
            [0, 1 << 30], pa.Array.from_buffers(pa.null(), 1 << 30, [None])
        ),
        pa.DictionaryArray.from_arrays([0] * 200, ["x" * 1000]),
        pa.RunEndEncodedArray.from_arrays([200], ["x" * 1000]),
    ],
    ids=["compressed", "nulls", "dictionary", "runs"],
)
def test_what_unpacks_past_the_limit_is_refused(monkeypatch, new, array):
    monkeypatch.setattr(limits, "BODY_BYTES", 100_000)
    with pytest.raises(BodyTooLarge, match="unpacks"):
        read_arrow(written({"a": array}, new, compression="zstd"))


def test_damage_gives_a_table_or_a_clear_error():
    for body in (
        b"",
        b"a,b\n1,2\n",
        b"ARROW1",
        written({"a": ["word"]}).replace(b"word", b"w\xffrd"),
    ):
        with pytest.raises(MalformedBody):
            read_arrow(body)
    generator = random.Random(0)
    bodies = [written(EVERY_TYPE), written(EVERY_TYPE, pa.ipc.new_file, compression="lz4")]
    for _ in range(600):
        body = bytearray(generator.choice(bodies))
        body[generator.randrange(len(body))] = generator.choice([0, 1, 7, 127, 255])
        try:
            table = read_arrow(body)
        except InvalidInput:
            continue
        assert all(len(column.values()) == table.length for column in table.columns.values())
