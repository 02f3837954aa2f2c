"""What becomes of each message."""

import json
from contextlib import closing

import numpy as np
import pytest
from kafka import KafkaConsumer, TopicPartition
from kafka.record.default_records import DefaultRecordBatchBuilder

from tests.processes import wait_until
from tests.streams import blobs, npy, summarize
from tests.topics import Message

NPY, NDJSON = ([("Content-Type", b"application/x-%b" % name)] for name in (b"npy", b"ndjson"))


def item(number, **fields):
    return {"id": number, "vector": [number, 1], **fields}


def test_every_format_and_codec_gives_the_librarys_summary(server, new_topic, subscribe):
    topic, stream = new_topic(), blobs(500)
    for codec, part in zip(
        [None, "gzip", "snappy", "lz4", "zstd"], np.split(stream, 5), strict=True
    ):
        rows = part.tolist()
        topic.send(
            *({"vector": row} for row in rows[:50]),
            *rows[50:70],
            [{"vector": row} for row in rows[70:80]],
            Message("\n".join(map(json.dumps, rows[80:90])).encode(), headers=NDJSON),
            Message(npy(part[90:]), headers=NPY),
            compression_type=codec,
        )
    status = subscribe(topic).reaches(consumed=5 * 73, state="running")
    assert (status["ingested"], status["skipped"], status["lag"]) == (500, 0, 0)
    view, expected = server.http.get(f"/v1/summaries/{topic.name}").json(), summarize(stream, k=9)
    assert (view["seen"], view["value"]) == (500, expected.value)
    with topic.admin() as admin:
        place = TopicPartition(topic.name, 0)

        def mirrored():
            found = admin.list_group_offsets(status["group"])[status["group"]].get(place)
            return found and found.offset == 5 * 73

        wait_until(mirrored, 20)


def test_bad_messages_are_skipped_shown_and_dead_lettered(new_topic, subscribe, summary):
    topic, dead = new_topic(), new_topic()
    bad = [b"\xff\x00", b'{"vector": [1,', [1, 2, 3], [item(7), {"vector": [1, "x"]}], b""]
    topic.send(
        item(0),
        *bad,
        Message(None, key=b"gone"),
        item(1),
        Message(b"x", key=b"k", headers=[("content-type", b"a/b")]),
    )
    subscription = subscribe(topic, dead_letter_topic=dead.name)
    status = subscription.reaches(consumed=9, state="running")
    assert (status["skipped"], status["tombstones"], status["lag"]) == (6, 1, 0)
    assert [(each["partition"], each["offset"]) for each in status["errors"]] == [
        (0, n) for n in (1, 2, 3, 4, 5, 8)
    ]
    assert (
        status["errors"][3]["cause"]
        == "item 1, field 'vector': element 1 is a string, not a number"
    )
    assert summary(topic.name) == (2, {0, 1})
    options = {"auto_offset_reset": "earliest", "consumer_timeout_ms": 1500}
    with closing(KafkaConsumer(dead.name, bootstrap_servers=dead.address, **options)) as consumer:
        letters = list(consumer)
    assert [int(dict(each.headers)["sieved-offset"]) for each in letters] == [1, 2, 3, 4, 5, 8]
    assert (letters[0].value, letters[-1].key) == (b"\xff\x00", b"k")


def test_odd_headers_stall_nothing(new_topic, subscribe, monkeypatch):
    class NotUtf8(str):
        def encode(self, *_):
            return b"\xff\xfe"

    append = DefaultRecordBatchBuilder.append
    monkeypatch.setattr(  # as other clients may send them, and this one will not
        DefaultRecordBatchBuilder,
        "append",
        lambda *given, headers=None, **named: append(
            *given[:5], **named, headers=[("trace", None), (NotUtf8(), b"x")]
        ),
    )
    topic, dead = new_topic(), new_topic()
    topic.send(item(0), b"junk", item(1))
    subscribe(topic, dead_letter_topic=dead.name).reaches(ingested=2, skipped=1)
    assert dead.count() == 1


def test_dead_letters_do_not_go_round(new_topic, subscribe):
    one, other = new_topic(), new_topic()
    one.send(b"junk")
    subscribe(one, dead_letter_topic=other.name)
    subscribe(other, dead_letter_topic=one.name).reaches(skipped=1)
    assert (one.count(), other.count()) == (1, 1)


def test_a_skipped_message_never_sets_the_dimension(new_topic, subscribe, summary):
    topic = new_topic()
    half_bad = [{"to": "a", "vector": [1, 2, 3]}, {"to": "b", "vector": "x"}]
    topic.send({"to": "a", "vector": [0] * 16_000}, half_bad, item(1, to="a"), item(2, to="a"))
    route = {"type": "field", "name": "to", "prefix": topic.name}
    status = subscribe(topic, route=route, template={"k": 200}).reaches(consumed=4, skipped=2)
    assert status["errors"][1]["cause"].startswith(f"summary '{topic.name}b': ")
    assert summary(f"{topic.name}a") == (2, {1, 2})


def test_a_dead_letter_that_is_too_large_stalls_nothing(new_topic, subscribe):
    topic, dead = new_topic(), new_topic(max_message_bytes=2000)
    topic.send(np.random.default_rng(0).bytes(9000), item(0))
    subscribe(topic, dead_letter_topic=dead.name).reaches(skipped=1, ingested=1)


def test_a_long_run_of_misfits_pauses_and_is_read_again_once_mended(
    server, new_topic, subscribe, summary
):
    topic = new_topic()
    topic.send([1, 2, 3], *[item(1)] * 60)  # a stray first message fixes the wrong dimension
    subscription = subscribe(topic)
    subscription.reaches(skipped=60, state="running")
    topic.send(*[item(2)] * 60)
    status = subscription.reaches(state="paused")
    assert "it has 2 numbers, and 3 are expected" in status["reason"]
    assert (status["consumed"], status["skipped"], status["lag"], status["errors"]) == (
        1,
        0,
        120,
        [],
    )
    server.http.delete(f"/v1/summaries/{topic.name}")
    subscription.reaches(state="running", consumed=121, skipped=0)
    assert summary(topic.name) == (120, {1, 2})


def test_misfits_can_be_waved_through_and_garbage_never_pauses(new_topic, subscribe, summary):
    topic = new_topic(2)
    topic.send(*[Message(each, partition=0) for each in [{"x": 1}] * 150 + [item(1)]])
    topic.send(*[Message(each, partition=1) for each in [b"garbage"] * 300 + [item(2)]])
    subscription = subscribe(topic, template={"k": 9, "input": "vector"})
    subscription.reaches(state="paused", skipped=300, ingested=1)
    subscription.patch(pause_after_misfits=0)
    assert len(subscription.reaches(state="running", skipped=450)["errors"]) == 20
    assert summary(topic.name) == (2, {1, 2})


@pytest.mark.parametrize(
    "route",
    [{"type": "key"}, {"type": "header", "name": "Who"}, {"type": "field", "name": "by.name"}],
)
def test_routes(new_topic, subscribe, summary, route):
    topic = new_topic(3)

    def routed(number, who, **fields):
        body = item(number, by={"name": who}) | fields
        return Message(body, key=who.encode(), headers=[("who", who.encode())])

    topic.send(
        routed(1, "a"),
        routed(2, "é"),
        routed(3, "a"),
        routed(4, "x/y"),
        item(5),
        routed(6, "c", vector=None),
    )
    subscribe(topic, route=route | {"prefix": topic.name}).reaches(consumed=6, skipped=3)
    assert [summary(topic.name + name) for name in "aéc"] == [(2, {1, 3}), (1, {2}), None]


def test_a_packed_message_is_routed_item_by_item_and_whole_or_not_at_all(
    new_topic, subscribe, summary
):
    topic = new_topic()
    topic.send([item(1, to="a"), item(2, to=7)], [item(3, to="a"), {"to": 7, "vector": [1]}])
    route = {"type": "field", "name": "to", "to": "tenants"}
    subscribe(topic, route=route).reaches(consumed=2, skipped=1, ingested=2)
    assert [summary(topic.name, tenant) for tenant in ("a", "7", "default")] == [
        (1, {1}),
        (1, {2}),
        None,
    ]


def test_the_cap_on_routes_pauses_and_loses_nothing(server, new_topic, subscribe, summary):
    topic = new_topic()
    topic.send(*(Message(item(number), key=b"%d" % (number % 4)) for number in range(8)))
    subscription = subscribe(topic, route={"prefix": topic.name}, max_summaries=2)
    assert "max_summaries" in subscription.reaches(state="paused", consumed=2)["reason"]
    assert summary(f"{topic.name}0") == (1, {0})
    subscription.patch(max_summaries=4)
    subscription.reaches(state="running", consumed=8, skipped=0)
    assert [summary(f"{topic.name}{number}")[0] for number in range(4)] == [2] * 4
    server.http.delete(f"/v1/summaries/{topic.name}0")
    topic.send(Message(item(9), key=b"new"))
    subscription.reaches(state="running", consumed=9)


def test_a_quota_or_a_withdrawn_topic_pauses_and_loses_nothing(
    server, new_topic, subscribe, summary
):
    topic = new_topic()
    tenant = f"/v1/tenants/{topic.name}"
    server.http.put(tenant, json={"topics": {"read": [topic.name]}, "quotas": {"bytes": 2000}})
    key = server.http.post(f"{tenant}/keys", json={"role": "write"}).json()["key"]
    topic.send(*map(item, range(300)))
    subscription = subscribe(topic, headers={"Authorization": f"Bearer {key}"})
    assert "quota of 2000" in subscription.reaches(state="paused", skipped=0)["reason"]
    server.http.patch(tenant, json={"quotas": {"bytes": None}})
    subscription.reaches(state="running", consumed=300)
    server.http.patch(tenant, json={"topics": {"read": []}})
    topic.send(item(300))
    with pytest.raises(AssertionError):
        subscription.reaches(2, consumed=301)
    server.http.patch(tenant, json={"topics": {"read": ["*"]}})
    subscription.reaches(consumed=301)
    assert summary(topic.name, topic.name)[0] == 301
