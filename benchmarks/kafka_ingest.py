"""Kafka into summaries on Redis, beside a loop that only polls and calls json.loads."""

import argparse
import json
import re
import threading
import time
from contextlib import ExitStack, closing
from functools import partial
from importlib import import_module
from importlib.util import find_spec

import numpy as np
from kafka import KafkaConsumer

from benchmarks import report
from benchmarks.data import K, clusters
from benchmarks.service import FORMATS, bodies_of, objects
from benchmarks.usage import usage_of
from tests.processes import KafkaBroker, RedisServer, Worker, free_port, sieved_server, wait_until
from tests.topics import Message, Subscribed, Topic

PARTITIONS, PACKED, CACHE_MB = 8, 1000, 64


def single(vectors):
    return [json.dumps(item).encode() for item in objects(vectors)]


def bare_loop_rate(topic, count):
    """From its first message, and the better of its default polls and sieved's large ones."""
    options = {
        "max_poll_records": 25_000,
        "max_partition_fetch_bytes": 4 << 20,
        "metrics_enabled": False,
    }
    rates = []
    for tuning in ({}, options):
        consumer = KafkaConsumer(
            topic.name, bootstrap_servers=topic.address, auto_offset_reset="earliest", **tuning
        )
        with closing(consumer):
            wait_until(lambda consumer=consumer: consumer.poll(100, max_records=1))
            start, read = time.perf_counter(), 1
            while read < count:
                for records in consumer.poll(100).values():
                    for record in records:
                        json.loads(record.value)
                    read += len(records)
            rates.append(count / (time.perf_counter() - start))
    return max(rates)


class Bench(ExitStack):
    def __enter__(self):
        self.broker, self.redis = (
            self.enter_context(KafkaBroker()),
            self.enter_context(RedisServer()),
        )
        self.api = self.enter_context(sieved_server(self.redis.url))
        return self

    def topic(self, messages):
        topic = Topic(self.broker.address, PARTITIONS)
        topic.send(*messages, max_request_size=5 << 20)
        return topic

    def worker(self, *options):
        port = free_port()
        worker = Worker(self.redis.url, self.broker.address, "--metrics-port", port, *options)
        worker.get = lambda path: self.api.http.get(f"http://127.0.0.1:{port}{path}")
        return worker

    def warm(self, worker):
        wait_until(lambda: "running on" in worker.output and worker.get("/readyz").is_success)
        return worker

    def rate(self, topic, items, watch=lambda: None, **spec):
        """Items a second into new summaries, from the worker's first report to its last commit."""
        name = f"run-{time.monotonic_ns()}"
        spec = {"route": spec["route"] | {"prefix": name}} if spec else {"summary": name}
        subscription = Subscribed(self.api.http, topic, name, template={"k": K}, **spec)
        wait_until(lambda: subscription.status()["state"] == "running")
        start = time.perf_counter()
        wait_until(lambda: watch() or subscription.status()["ingested"] == items, 900, pause=0.05)
        seconds = time.perf_counter() - start
        subscription.delete()
        return items / seconds


def throughput(bench, count):
    vectors = clusters(count, 32)
    title = f"{count:,} messages of one 32-dimension item, or packed: items/s into one summary"
    report.table(title, "Messages", "Bare loop", "One worker", "Ratio")
    singles, cases, rates = bench.topic(single(vectors)), [], []
    cases.append(("one JSON item", singles, count, 1))
    many = clusters(5 * count, 32)
    for name, target in (("JSON", 0), ("JSON, base64", 0), (".npy", 10)):
        headers = [("content-type", FORMATS[name][0].encode())]
        packed = bench.topic(
            Message(body, headers=headers) for body in bodies_of(many, name, PACKED)
        )
        cases.append((f"{PACKED:,} items, {name}", packed, len(many), target))
    with bench.worker() as worker:
        bench.warm(worker)
        for label, topic, items, target in cases:
            runs = [(bare_loop_rate(singles, count), bench.rate(topic, items)) for _ in range(3)]
            bare, ours = np.median(runs, axis=0)
            report.row(
                label, report.rate(bare, 1), report.rate(ours, 1), report.times(ours / bare, target)
            )
            rates.append(ours)
        latency(bench, single(vectors), rates[0] / 2)


def latency(bench, bodies, per_second, seconds=20):
    """kafka-python cannot produce this fast, so the load needs confluent-kafka."""
    if not find_spec("confluent_kafka"):
        return
    topic = Topic(bench.broker.address)
    subscription = Subscribed(bench.api.http, topic, template={"k": K})
    topic.send(bodies[0])
    subscription.reaches(consumed=1)
    producer = import_module("confluent_kafka").Producer({"bootstrap.servers": topic.address})
    sent_at, count = [], int(per_second * seconds)

    def produce():
        producer.list_topics(topic.name)
        start = time.perf_counter()
        while len(sent_at) < count:
            now = time.perf_counter()
            for index in range(len(sent_at), min(count, int((now - start) * per_second))):
                producer.produce(topic.name, bodies[index % len(bodies)])
                sent_at.append(start + index / per_second)  # when it was due, should we lag
            producer.poll(0)
            time.sleep(0.005)
        producer.flush()

    threading.Thread(target=produce).start()
    seen_at = []
    while len(seen_at) < count:
        seen = bench.api.http.get(f"/v1/summaries/{topic.name}").json()["seen"] - 1
        seen_at += [time.perf_counter()] * (seen - len(seen_at))
        time.sleep(0.02)
    subscription.delete()
    median, tail = np.percentile(np.subtract(seen_at, sent_at), [50, 99]) * 1000
    title = "From send until a read of the summary counts it, at half of full load: ms"
    report.table(title, "Messages/s", "Median", "99th percentile")
    report.row(
        report.rate(per_second, 1), f"{median:.0f}", report.check(tail <= 250, f"{tail:.0f}")
    )


def many_summaries(bench, count):
    title = f"{count:,} one-item messages routed by key, with --cache-mb {CACHE_MB}"
    columns = ["Summaries", "Workers", "Items/s", "Largest cache", "Largest process (idle)"]
    report.table(title, *columns)
    bodies = single(clusters(count, 32))
    for summaries in (10, 1000):
        topic = bench.topic(
            Message(body, key=b"%d" % (n % summaries)) for n, body in enumerate(bodies)
        )
        for workers in (1, 2):
            with ExitStack() as stack:
                started = [
                    stack.enter_context(bench.worker("--cache-mb", CACHE_MB))
                    for _ in range(workers)
                ]
                idle, cached = round(usage_of(bench.warm(started[-1])).megabytes), []
                watch = partial(note_cache, bench.warm(started[0]), cached)
                rate = bench.rate(topic, count, watch, route={"type": "key"})
                cache = report.check(max(cached) <= CACHE_MB, f"{max(cached):.0f} MB")
                peak = round(max(usage_of(worker).peak_megabytes for worker in started))
                report.row(summaries, workers, report.rate(rate, 1), cache, f"{peak} MB ({idle})")


def note_cache(worker, sizes):
    found = re.search(r"^sieved_cache_bytes (.+)", worker.get("/metrics").text, re.MULTILINE)
    sizes.append(float(found[1]) / 2**20)
    time.sleep(0.1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=300_000)
    parser.add_argument("--only", choices=["throughput", "many_summaries"])
    options = parser.parse_args()
    with Bench() as bench:
        for part in (throughput, many_summaries):
            if options.only in (None, part.__name__):
                part(bench, options.messages)
    report.finish()
