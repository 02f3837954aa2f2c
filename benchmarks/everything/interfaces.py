"""Each way in. Given a job, it gives our seconds and those of its limit, or None."""

import itertools
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property, partial
from pathlib import Path

import msgspec
import pyarrow as pa
import uvloop
from kafka import KafkaConsumer, TopicPartition
from sieved_client import Client

from benchmarks import report
from benchmarks.everything import limits, streams
from benchmarks.everything.limits import FORMATS
from benchmarks.service import call_each
from tests.clients import node
from tests.processes import HttpServer, KafkaBroker, RedisServer, sieved_server, wait_until
from tests.topics import Message, Subscribed, Topic

LONG = 1_000_000

_NOUNS = {"summaries": "summary", "sketches": "sketch", "private-summaries": "private_summary"}
_PLAIN_SERVER = [
    sys.executable,
    "-m",
    "uvicorn",
    "benchmarks.plain_endpoint:app",
    "--no-access-log",
]
_BARE_READERS = {
    ".npy": "import sys, numpy; numpy.load(sys.argv[1])",
    "lines": "import sys, numpy; open(sys.argv[1]).read().splitlines()",
    "CSV": "import sys, pyarrow.csv as c; c.read_csv(sys.argv[1])",
    "Arrow": "import sys, pyarrow as a; a.ipc.open_stream(sys.argv[1]).read_all()",
}
_names = (f"run-{number}" for number in itertools.count())


class Job:
    """Batches for a reducer that is new, or else has the state `saved` after `seen` items."""

    def __init__(self, feature, tables, saved=None, seen=0):
        self.title = feature.name + f", after {seen:,}" * (0 < seen < LONG)
        self.feature, self.tables, self.saved, self._bodies = feature, tables, saved, {}
        self.count = sum(map(len, tables))

    def bodies(self, format_):
        if format_ not in self._bodies:
            self._bodies[format_] = list(filter(None, map(FORMATS[format_].encode, self.tables)))
        return self._bodies[format_]

    @cached_property
    def best_format(self):
        return next(filter(self.bodies, _BARE_READERS))

    @cached_property
    def product(self):
        return limits.product_seconds(self.tables, self.feature.spec.get("k", 50))

    def least(self, format_):
        return self.product + limits.seconds_for(FORMATS[format_].decode, self.bodies(format_))


def in_library(job):
    batches, runs = list(map(streams.as_python, job.tables)), []
    while len(runs) < 3 and sum(runs) < 1:
        reducer = job.feature.new()
        reducer = type(reducer).from_bytes(job.saved) if job.saved else reducer
        runs.append(report.timed(lambda own=reducer: list(map(own.update, batches)), 1)[0])
    walking = limits.seconds_for(msgspec.json.encode, batches) if type(batches[0]) is list else 0
    return min(runs), job.product + walking


class Servers(ExitStack):
    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.broker, self.redis = map(self.enter_context, (KafkaBroker(), RedisServer()))
        self.api = self.enter_context(sieved_server(self.redis.url, "--kafka", self.broker.address))
        self.plain = self.enter_context(HttpServer(_PLAIN_SERVER, "/openapi.json"))
        self.client = self.enter_context(Client(self.api.url, key=""))
        self._package = node.copy_of_package(self.folder / "package")
        node.run("npm", "run", "build", cwd=self._package)
        return self

    def ways(self):
        over_http = {name: partial(self.over_http, name) for name in FORMATS}
        clients = {"Python client": self.python_client, "TypeScript client": self.typescript_client}
        return over_http | {"Kafka": self.from_kafka} | clients | {"command": self.command}

    @contextmanager
    def reducer(self, job):
        http, path = self.api.http, f"/v1/{job.feature.collection}/{(name := next(_names))}"
        saved, spec = job.saved, job.feature.spec
        made = http.put(f"{path}/snapshot", content=saved) if saved else http.put(path, json=spec)
        before = made.raise_for_status().json().get("seen")
        http.post(f"{path}/items", json=[]).raise_for_status()  # as in a stream, it is loaded
        yield name
        assert before is None or http.get(path).json()["seen"] == before + job.count
        http.delete(path)

    def _posting(self, server, path, job, format_):
        line, media_type = f"POST {path}", FORMATS[format_].media_type
        return sum(uvloop.run(call_each(server, line, media_type, job.bodies(format_))))

    def _least_over_http(self, job, format_):
        carrying = min(self._posting(self.plain, "/dropped", job, format_) for _ in range(3))
        return carrying + job.least(format_)

    def over_http(self, format_, job):
        if not job.bodies(format_):
            return None
        with self.reducer(job) as name:
            path = f"/v1/{job.feature.collection}/{name}/items"
            seconds = self._posting(self.api, path, job, format_)
        return seconds, self._least_over_http(job, format_)

    def python_client(self, job):
        items = streams.as_python(pa.concat_tables(job.tables))
        with self.reducer(job) as name:
            handle = getattr(self.client, _NOUNS[job.feature.collection])(name)
            seconds = report.timed(lambda: handle.upload(items, progress=False), 1)[0]
        are_dicts = type(items) is list and type(items[0]) is dict
        walking = limits.seconds_for(msgspec.json.encode, [items]) if are_dicts else 0
        return seconds, walking + self._least_over_http(job, "JSON" if walking else job.best_format)

    def typescript_client(self, job):
        whole, file = pa.concat_tables(job.tables), self.folder / "items"
        is_matrix = job.best_format == ".npy"
        matrix = streams.matrix_of(whole)
        file.write_bytes(matrix.tobytes() if is_matrix else FORMATS["JSON"].encode(whole))
        method = _NOUNS[job.feature.collection].replace("_s", "S")
        script, module = Path(__file__).with_name("upload.mjs"), self._package / "dist/index.js"
        with self.reducer(job) as name:
            details = self.api.url, method, name, file, str(is_matrix and matrix.shape[1])
            seconds = float(node.run("node", script, module, *details, cwd=self.folder))
        return seconds, self._least_over_http(job, ".npy" if is_matrix else "JSON")

    def from_kafka(self, job):
        """1,000 items a message, sent once the subscription runs, until a read counts them all."""
        if job.feature.collection == "private-summaries":
            return None  # whose counts are secret
        format_, topic = job.best_format, Topic(self.broker.address, max_message_bytes=1 << 24)
        parts = (t.slice(at, 1000) for t in job.tables for at in range(0, len(t), 1000))
        packed = Job(job.feature, list(parts))
        headers = [("content-type", FORMATS[format_].media_type.encode())]
        messages = [Message(body, headers=headers) for body in packed.bodies(format_)]
        with self.reducer(job) as name:
            target = {"summary": None} | {_NOUNS[job.feature.collection]: name}
            subscription = Subscribed(self.api.http, topic, **target)
            subscription.reaches(state="running")
            path = f"/v1/{job.feature.collection}?limit=1"

            def seen():
                return self.api.http.get(path).json()[job.feature.collection][0]["seen"]

            def all_in(goal):
                wait_until(lambda: seen() == goal, 300, pause=0.01)

            seconds = _sending(topic, messages, partial(all_in, seen() + job.count))
            subscription.delete()
        return seconds, self._bare_polling(topic, messages) + packed.least(format_)

    def _bare_polling(self, topic, messages):
        options = {"max_partition_fetch_bytes": 1 << 24, "metrics_enabled": False}
        with closing(KafkaConsumer(bootstrap_servers=topic.address, **options)) as consumer:
            consumer.assign([partition := TopicPartition(topic.name, 0)])
            end = consumer.position(partition) + len(messages)

            def poll():
                while consumer.position(partition) < end:
                    consumer.poll(100)

            return _sending(topic, messages, poll)

    def command(self, job):
        """The whole process, so always from empty."""
        if job.feature.collection != "summaries" or len(json.dumps(job.feature.spec)) > 100_000:
            return None
        format_ = FORMATS[job.best_format]
        file = self.folder / f"items.{format_.suffix}"
        file.write_bytes(format_.encode(pa.concat_tables(job.tables)))
        ours = "-m", "sieved", "summarize", file, "--spec", json.dumps(job.feature.spec)
        seconds = map(_process_seconds, (ours, ("-c", _BARE_READERS[job.best_format], file)))
        return next(seconds), next(seconds) + job.product


def _sending(topic, messages, wait):
    with topic.producer(max_request_size=1 << 24) as producer:
        producer.partitions_for(topic.name)
        start = time.perf_counter()
        for message in messages:
            topic.send_with(producer, message)
        producer.flush()
        wait()
        return time.perf_counter() - start


def _process_seconds(arguments):
    run = partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
    return report.timed(run, 1)[0]
