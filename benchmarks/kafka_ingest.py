"""Kafka into summaries on Redis, beside a loop that only polls and calls json.loads."""

import json
import time
from contextlib import ExitStack, closing

import numpy as np
from kafka import KafkaConsumer

from benchmarks import report
from benchmarks.data import K, clusters
from benchmarks.service import FORMATS, bodies_of, objects
from tests.processes import KafkaBroker, RedisServer, Worker, free_port, sieved_server, wait_until
from tests.topics import Message, Subscribed, Topic

PARTITIONS, PACKED, CACHE_MB = 8, 1000, 64


def single(vectors):
    return [json.dumps(item).encode() for item in objects(vectors)]


def bare_loop_rate(topic, count):
    """From its first message, and with polls as large as sieved's."""
    options = {
        "max_poll_records": 50_000,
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

    def latencies(self, per_second, bodies):
        """From a message's send until a read of the summary counts it, by a producer of its own."""
        topic = Topic(self.broker.address)
        subscription = Subscribed(self.api.http, topic, template={"k": K})
        topic.send(bodies[0])
        subscription.reaches(consumed=1)
        return topic, subscription


def throughput(bench, count):
    vectors = clusters(count, 32)
    title = f"{count:,} messages of one 32-dimension item, or packed: items/s into one summary"
    report.table(title, "Messages", "Bare loop", "One worker", "Ratio")
    singles, cases = bench.topic(single(vectors)), []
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
            full_load = ours if topic is singles else full_load
    return full_load
