"""Each type of input and each window through the library, HTTP and Kafka, in large and small
batches, on a summary that has seen 200,000 items."""

import argparse
import time

import msgspec
import numpy as np
import pandas as pd
import uvloop

from benchmarks import data, report
from benchmarks.service import post_all
from sieved import Summarizer
from tests.processes import KafkaBroker, RedisServer, sieved_server, wait_until
from tests.streams import orders
from tests.topics import Subscribed, Topic

COUNT, BATCH, SINGLES = 200_000, 10_000, 1000
JSON = "application/json"


def cases(options):
    logs = [line for lines, _ in data.logs(options).values() for line in lines]
    rng = np.random.default_rng(0)
    lines, records = [logs[row] for row in rng.integers(len(logs), size=COUNT)], orders(COUNT)
    tags = [{"tags": row} for row in rng.zipf(1.3, (COUNT, 8)).tolist()]
    as_lines, as_json = (lambda part: "\n".join(part).encode()), msgspec.json.encode

    def as_csv(part):
        return pd.DataFrame(part).to_csv(index=False).encode()

    yield "lines", lines, "text/plain", as_lines, {}
    yield "lines, log_det", lines, "text/plain", as_lines, {"objective": "log_det"}
    yield "lines, last 100,000", lines, "text/plain", as_lines, {"window": {"items": 100_000}}
    yield "lines, last minute", lines, "text/plain", as_lines, {"window": {"seconds": 60}}
    yield "text in JSON", [{"text": line} for line in lines], JSON, as_json, {}
    yield "records in JSON", records, JSON, as_json, {}
    yield "records in JSON, log_det", records, JSON, as_json, {"objective": "log_det"}
    yield "records in CSV", records, "text/csv", as_csv, {}
    yield "tags in JSON", tags, JSON, as_json, {"input": "tags"}


def in_library(spec, media_type, large, small):
    summarizer, seconds = Summarizer(**spec), []
    for bodies in (large, large, small):
        start = time.perf_counter()
        for body in bodies:
            summarizer.update(body, content_type=media_type)
        seconds.append(time.perf_counter() - start)
    return seconds[1:]


def over_http(server, name, spec, media_type, large, small):
    server.http.put(f"/v1/summaries/{name}", json=spec).raise_for_status()
    seconds = [
        uvloop.run(post_all(server, name, media_type, bodies, 1))
        for bodies in (large, large, small)
    ]
    assert server.http.get(f"/v1/summaries/{name}").json()["seen"] == 2 * COUNT + SINGLES
    return seconds[1:]


def from_kafka(server, broker, name, media_type, small):
    """Of one-item messages, from when the first of them is in."""
    topic = Topic(broker.address)
    topic.send(*small * 150)
    subscription = Subscribed(server.http, topic, summary=name, content_type=media_type)
    first = wait_until(lambda: subscription.status()["ingested"], pause=0.05)
    start = time.perf_counter()
    subscription.reaches(120, ingested=150 * SINGLES)
    seconds = time.perf_counter() - start
    subscription.delete()
    return 150 * SINGLES - first, seconds


if __name__ == "__main__":
    options: argparse.Namespace = data.parser(__doc__).parse_args()
    columns = [f"{way}, {size}" for way in ("library", "HTTP") for size in (f"{BATCH:,}", 1)]
    report.table("Items a second, by the size of a batch", "items", *columns, "Kafka, 1")
    with (
        KafkaBroker() as broker,
        RedisServer() as redis,
        sieved_server(redis.url, "--kafka", broker.address) as server,
    ):
        for number, (title, items, media_type, encode, spec) in enumerate(cases(options)):
            large = [encode(items[start : start + BATCH]) for start in range(0, COUNT, BATCH)]
            small = [encode([item] if media_type != JSON else item) for item in items[:SINGLES]]
            job, name = ({"k": 30} | spec, media_type, large, small), f"case-{number}"
            seconds = *in_library(*job), *over_http(server, name, *job)
            rates = map(report.rate, (COUNT, SINGLES) * 2, seconds)
            report.row(
                title, *rates, report.rate(*from_kafka(server, broker, name, media_type, small))
            )
