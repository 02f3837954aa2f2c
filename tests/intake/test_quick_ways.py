"""Each quick way through the intake gives what the plain one does."""

import json
import subprocess
import sys
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from sieved import InvalidInput, Summarizer
from sieved.core.marks import Mark, group_number
from sieved.intake.batch import Batch
from sieved.intake.bodies import read_body
from sieved.intake.formats.python_objects import read_python
from sieved.intake.inputs import RecordInput, Shape, SparseInput, TagsInput, TextInput, Wanted
from sieved.intake.media_types import ARROW, CSV, JSON
from tests.intake.test_arrow import EVERY_TYPE, written

TAGS, SPARSE = Shape(TagsInput()), Shape(SparseInput())
MOMENTS = [datetime(2024, 3, 15, 12, 0, 10, micro, UTC) for micro in (0, 120_000, 7)]
COLUMNS = EVERY_TYPE | {
    "moments": pa.array(MOMENTS),
    "half": pa.array(np.array([0.1, 2, 65504], np.float16)),
    "matrix": pa.array([[0.1, 2]] * 3, pa.list_(pa.float32(), 2)),
    "within": pa.array([{"id": 4}, {"id": None}, {"id": 6}]),
}


def entries(batch):
    rows = batch.vectors(slice(None)).compact()
    return rows.lengths.tolist(), rows.keys.tolist(), rows.values.tolist()


def check_payloads(batch):
    batch = Batch.join([batch, batch.where(np.arange(len(batch)) > 0)])
    assert list(map(batch.payload, range(len(batch)))) == batch.payloads(np.arange(len(batch)))


@pytest.mark.parametrize("id_field", ["id", "INT", "float", "string", "time", "within.id"])
def test_one_payload_of_a_table_is_as_among_many(id_field):
    shape = Shape(RecordInput(id_field=id_field))
    check_payloads(read_body(written(COLUMNS), ARROW, shape))
    check_payloads(read_python(pa.table(COLUMNS).to_pandas(types_mapper=pd.ArrowDtype), shape))


@pytest.mark.parametrize("input_", [RecordInput(), TextInput(), TextInput(field="id")])
def test_one_payload_of_csv_or_json_is_as_among_many(input_):
    body = b'id,text,size\n7.0,12,"1,234.50"\n,"a, b",NA\n9,TRUE,3\n'
    check_payloads(read_body(body, CSV, Shape(input_)))
    check_payloads(read_python([{"id": "a", "text": "b"}, {"id": None, "text": ""}], Shape(input_)))


@pytest.mark.parametrize(
    "lists",
    [
        [["a", "B", "a"], [], ["", "é ü", "1, [2]"]],
        [['a "b"', "c\\"], ["d"]],
        [[1, 20], [0, 3]],
        [[1, -20], [], [2**62]],
        [["a"], None],
        [[], []],
    ],
)
def test_tags(lists):
    items = [{"tags": each} for each in lists]
    # A bare string among them sends all the plain way.
    expected = entries(read_python([*items, {"tags": ""}], TAGS).where(np.arange(9) < len(items)))
    assert entries(read_python(items, TAGS)) == expected
    assert entries(read_body(json.dumps(items, indent=1).encode(), JSON, TAGS)) == expected
    table = pa.Table.from_pylist([items[0], *items])[1:]
    assert entries(batch := read_python(table, TAGS)) == expected
    assert [json.loads(batch.payload(at))[1] for at in range(len(items))] == items


@pytest.mark.parametrize("values", [pa.float64(), pa.float32(), pa.int8()])
def test_sparse_vectors_in_arrow(values):
    rows = [([5, 1], [2, -3]), ([], []), ([2**40], [1]), ([3, 4], [0, 7])]
    items = [{"sparse": {"indices": indices, "values": numbers}} for indices, numbers in rows]
    kind = pa.struct({"indices": pa.list_(pa.int64()), "values": pa.large_list(values)})
    table = pa.Table.from_pylist(items, pa.schema({"sparse": kind}))
    named = [{"sparse": dict(zip(*row, strict=True))} for row in rows]
    assert entries(read_python(table[1:], SPARSE)) == entries(read_python(named[1:], SPARSE))
    assert entries(read_python(table, SPARSE)) == entries(read_python(items, SPARSE))


@pytest.mark.parametrize(
    ("shape", "good", "bad"),
    [
        (TAGS, ["a"], ["b", None]),
        (TAGS, [1], [None]),
        (TAGS, [], [1.5]),
        *(
            (SPARSE, {"indices": [1], "values": [1.0]}, bad)
            for bad in (
                {"indices": [-1], "values": [1.0]},
                {"indices": [None], "values": [1.0]},
                {"indices": [1], "values": [None]},
                {"indices": [1], "values": [float("nan")]},
                {"indices": [1], "values": [1e300]},
                {"indices": [1, 2], "values": [1.0]},
                {"indices": [1, 1], "values": [1.0, 1.0]},
                None,
            )
        ),
    ],
)
def test_bad_lists_are_refused_alike(shape, good, bad):
    items, messages = [{shape.input.field: each} for each in (good, bad)], set()
    for given in (items, pa.Table.from_pylist(items)):
        with pytest.raises(InvalidInput, match="item 1") as refusal:
            read_python(given, shape)
        messages.add(str(refusal.value))
    assert len(messages) == 1


@pytest.mark.parametrize(
    "groups",
    [[7, -1, 7, 0, -1], [2**63 + 1, 1, 1], [7.0, 0.5, -0.0, 0.0], ["7", " 7", "a", "TRUE", "true"]],
)
def test_groups_are_named_once_each(groups):
    shape = Shape(RecordInput(), marks=(Mark("group", "group"),))
    for items in (frame := pd.DataFrame({"group": groups}), frame.to_dict("records")):
        marks = read_python(items, shape).marks[:, 0].tolist()
        assert marks == [group_number(str(group)) for group in groups]


def test_a_record_is_encoded_as_if_it_were_alone():
    cells = ["Oslo", "two words", "TRUE", "2024-03-15", "true", "Oslo", "ab12cd34", "two words"]
    frame, shape = pd.DataFrame({"a": cells, "b": cells[::-1]}), Shape(RecordInput())
    alone = [read_python(frame[at : at + 1], shape) for at in range(len(frame))]
    assert entries(read_python(frame, shape)) == entries(Batch.join(alone))


def test_keys_of_digits_are_read_as_among_other_numbers():
    shape, body = Shape.of_fields(Wanted("label or none", "key", "field")), b"key\n" + b"7\n" * 20
    plain, mixed = (
        read_body(body + b"007\n" + end, CSV, shape).labels(0) for end in (b"0", b"1.5")
    )
    assert plain.hashes[:-1].tolist() == mixed.hashes[:-1].tolist()
    assert plain.shown(np.arange(21)) == mixed.shown(np.arange(21))


def test_an_unknown_element_is_placed_among_the_items():
    known = frozenset([group_number("1")])
    shape = Shape(RecordInput(), marks=(Mark("element", "id"),), elements=known)
    with pytest.raises(InvalidInput, match=r"item 3.*no element '5'"):
        read_python(pd.DataFrame({"id": [1, 1, 1, 5, 6, 5]}), shape)


def test_a_slice_of_an_arrow_table_is_read_as_its_body_is():
    table = pa.concat_tables([pa.table(COLUMNS).drop_columns("runs")] * 5).combine_chunks()[10:]
    direct, sent = Summarizer(k=5, input="record"), Summarizer(k=5, input="record")
    direct.update(table)
    sent.update(written(table), content_type=ARROW)
    assert direct.summary() == sent.summary()


def test_arrow_is_read_without_loading_pandas():
    code = (
        "import sys; from sieved.intake.formats.arrow.tables import read_arrow; "
        "[each.values() for each in read_arrow(sys.stdin.buffer.read()).columns.values()]; "
        "assert 'pandas' not in sys.modules"
    )
    usual = ["int", "float", "bool", "string", "time", "ragged", "struct", "matrix", "dictionary"]
    body = written({name: COLUMNS[name] for name in usual})
    subprocess.run([sys.executable, "-c", code], input=body, check=True)
