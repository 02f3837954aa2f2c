"""Text, tables and windows through a subscription."""

import gzip
import time

import pandas as pd

from tests.streams import log_lines, orders, summarize
from tests.topics import Message

CSV = [("content-type", b"text/csv")]


def view(server, name):
    return server.http.get(f"/v1/summaries/{name}").json()


def test_lines_and_tables_give_the_librarys_summary(server, new_topic, subscribe):
    lines, items, logs, tables = log_lines(300), orders(300), new_topic(), new_topic()
    logs.send(*map(str.encode, lines[:200]), gzip.compress("\n".join(lines[200:]).encode()))
    tables.send(
        *items[:100], Message(pd.DataFrame(items[100:]).to_csv(index=False).encode(), headers=CSV)
    )
    subscribe(logs, content_type="text/plain").reaches(ingested=300)
    subscribe(tables).reaches(ingested=300)
    for topic, stream in [(logs, lines), (tables, items)]:
        expected = [item.data for item in summarize(stream, k=9).items]
        assert [item["data"] for item in view(server, topic.name)["items"]] == expected


def test_an_arrival_window_goes_by_the_records_timestamps(server, new_topic, subscribe):
    topic, now = new_topic(), int(time.time() * 1000)
    ages = {"stale": 7_200_000, "recent": 60_000, "from a fast clock": -1_800_000}
    topic.send(*(Message({"text": text}, timestamp_ms=now - age) for text, age in ages.items()))
    subscribe(topic, template={"k": 5, "window": {"seconds": 600}}).reaches(ingested=3)
    found = view(server, topic.name)
    assert {item["data"]["text"] for item in found["items"]} == {"recent", "from a fast clock"}
    assert (found["seen"], found["window"]["late"]) == (3, 1)


def test_skipping_bad_items_within_a_message(new_topic, subscribe, summary):
    topic = new_topic()
    topic.send([{"id": 1, "text": "a"}, {"id": 2}, {"id": 3, "text": "b"}])
    status = subscribe(topic, on_error="skip").reaches(consumed=1)
    assert (status["ingested"], status["skipped"], summary(topic.name)) == (2, 1, (2, {1, 3}))
    assert "item 1, field 'text'" in status["errors"][0]["cause"]


def test_rows_are_routed_by_a_column(new_topic, subscribe, summary):
    topic = new_topic()
    topic.send(Message(b"id,shop,size\n1,a,5\n2,b,6\n3,a,7\n", headers=CSV))
    subscribe(topic, route={"type": "field", "name": "shop", "prefix": topic.name}).reaches(
        ingested=3
    )
    assert [summary(topic.name + shop) for shop in "ab"] == [(2, {1, 3}), (1, {2})]


def test_a_reset_replays_nothing_and_frees_the_type(server, new_topic, subscribe, summary):
    topic = new_topic()
    topic.send({"stray": 1})
    (subscription := subscribe(topic)).reaches(ingested=1)
    server.http.post(f"/v1/summaries/{topic.name}/reset")
    topic.send({"id": "a", "text": "one"})
    subscription.reaches(ingested=2)
    assert summary(topic.name) == (1, {"a"})
    assert view(server, topic.name)["fitted"]["input"]["type"] == "text"
