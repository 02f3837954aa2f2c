"""The service over HTTP, beside a plain FastAPI endpoint. One worker each, on loopback."""

import argparse
import asyncio
import base64
import itertools
import re
import sys
import tempfile
import time

import msgspec
import numpy as np
import redis
import uvloop

from benchmarks import report
from benchmarks.data import LONG, K, clusters
from tests.processes import HttpServer, RedisServer, sieved_server, wait_until
from tests.streams import npy

BATCH = 1000
_names = (f"run-{number}" for number in itertools.count())


def objects(vectors, encode=np.ndarray.tolist):
    return [{"id": f"item-{index}", "vector": encode(row)} for index, row in enumerate(vectors)]


def as_base64(row):
    return base64.b64encode(row).decode()


FORMATS = {
    "JSON": ("application/json", lambda part: msgspec.json.encode(objects(part)), 2.5),
    "NDJSON": (
        "application/x-ndjson",
        lambda part: msgspec.json.Encoder().encode_lines(objects(part)),
        0,
    ),
    "JSON, base64": (
        "application/json",
        lambda part: msgspec.json.encode(objects(part, as_base64)),
        0,
    ),
    ".npy": ("application/x-npy", npy, 6),
}


async def call_each(server, start_line, media_type, bodies):
    """Over one connection, with as little work as a client can do. Returns each call's seconds."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.http.base_url.port)
    head = f"{start_line} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {media_type}\r\n".encode()
    durations = []
    for body in bodies:
        start = time.perf_counter()
        writer.writelines([head, b"Content-Length: %d\r\n\r\n" % len(body), body])
        headers = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
        assert headers.startswith(b"HTTP/1.1 200"), reply
        durations.append(time.perf_counter() - start)
    writer.close()
    return durations


async def post_all(server, name, media_type, bodies, connections):
    """Returns the seconds that it took."""
    shared, line = iter(bodies), f"POST /v1/summaries/{name}/items"
    start = time.perf_counter()
    await asyncio.gather(*(call_each(server, line, media_type, shared) for _ in range(connections)))
    return time.perf_counter() - start


def new_summary(server):
    name = next(_names)
    server.http.put(f"/v1/summaries/{name}", json={"k": K}).raise_for_status()
    return name


def ingest_seconds(server, media_type, bodies, connections, count):
    """From an empty default summary, whose start is costly: for all, and for the second half."""
    name, middle = new_summary(server), len(bodies) // 2
    halves = [
        uvloop.run(post_all(server, name, media_type, half, connections))
        for half in (bodies[:middle], bodies[middle:])
    ]
    assert server.http.get(f"/v1/summaries/{name}").json()["seen"] == count
    return sum(halves), halves[1]


def bodies_of(vectors, format_name, size=BATCH):
    encode = FORMATS[format_name][1]
    return [encode(vectors[first : first + size]) for first in range(0, len(vectors), size)]


def batches(on_redis, on_sqlite, plain, count, connections):
    title = f"{count:,} items, {BATCH:,} a request, {connections} connection(s): items/s"
    columns = ["Plain endpoint, JSON", "Redis", "Ratio", "Ratio, second half", "SQLite"]
    report.table(title, "Dimensions", "Body", *columns)
    for dimension in (32, 384):
        vectors = clusters(count, dimension)
        few = bodies_of(vectors[: 5_000_000 // (dimension + 32) // BATCH * BATCH], "JSON")
        for name, (media_type, _, target) in FORMATS.items():
            bodies, runs = bodies_of(vectors, name), []
            for _ in range(7 if dimension == 32 else 3):
                dropping = uvloop.run(post_all(plain, "any", "application/json", few, connections))
                ours = ingest_seconds(on_redis, media_type, bodies, connections, count)
                runs.append((dropping / len(few) * len(bodies), *ours))
            yardstick, whole, second_half = np.median(runs, axis=0)
            embedded, _ = ingest_seconds(on_sqlite, media_type, bodies, connections, count)
            report.row(
                dimension,
                name,
                report.rate(count, yardstick),
                report.rate(count, whole),
                report.times(yardstick / whole, target),
                report.times(yardstick / 2 / second_half),
                report.rate(count, embedded),
            )


def single_items(on_redis, on_sqlite, plain):
    title = "20,000 requests of one JSON item, 64 connections: requests/s"
    report.table(title, "Dimensions", "Plain endpoint", "Redis", "SQLite")
    for dimension in (32, 384):
        bodies = bodies_of(clusters(20_000, dimension), "JSON", size=1)
        seconds = [uvloop.run(post_all(plain, "any", "application/json", bodies, 64))]
        for server in (on_redis, on_sqlite):
            seconds.append(ingest_seconds(server, "application/json", bodies, 64, 20_000)[0])
        report.row(dimension, *(report.rate(20_000, each) for each in seconds))


def reads_during_ingest(server, count):
    async def measure(name, media_type, bodies):
        writing = asyncio.create_task(post_all(server, name, media_type, bodies, 1))
        durations = []
        while not writing.done():
            durations += await call_each(server, f"GET /v1/summaries/{name}", "", [b""])
            await asyncio.sleep(0.01)
        await writing
        return np.percentile(durations, [50, 99]) * 1000

    title = "Reading a summary while one connection ingests into it at full speed, on Redis: ms"
    report.table(title, "Dimensions", "Body", "Median", "99th percentile")
    for dimension, name in itertools.product((32, 384), ("JSON", ".npy")):
        bodies = bodies_of(clusters(count, dimension), name)
        latencies = uvloop.run(measure(new_summary(server), FORMATS[name][0], bodies))
        report.row(dimension, name, *(f"{each:.1f}" for each in latencies))


def bytes_written(server, store, count):
    title = f"Bytes sent to Redis for {BATCH:,} items of 384 dimensions, new bases included"
    report.table(title, "Items seen", "Mean for a request")
    name, bodies = new_summary(server), bodies_of(clusters(2 * count, 384), ".npy")
    edges = [0, 10, len(bodies) // 4, len(bodies)]
    with redis.Redis.from_url(store.url) as client:
        for first, end in itertools.pairwise(edges):
            before = client.info("stats")["total_net_input_bytes"]
            uvloop.run(post_all(server, name, "application/x-npy", bodies[first:end], 1))
            sent = client.info("stats")["total_net_input_bytes"] - before
            report.row(
                f"{first * BATCH:,} to {end * BATCH:,}", f"{sent / (end - first) / 1000:,.0f} kB"
            )


def start_up(store):
    report.table("From starting the process: seconds", "Kernels", "First reply", "First ingest")
    with tempfile.TemporaryDirectory() as cache:
        for kernels in ("not yet compiled", "cached"):
            start = time.perf_counter()
            with sieved_server(store.url, ready_at="/healthz", NUMBA_CACHE_DIR=cache) as server:
                alive = time.perf_counter() - start
                ingest_seconds(
                    server, "application/json", bodies_of(clusters(BATCH, 32), "JSON"), 1, BATCH
                )
                report.row(kernels, f"{alive:.1f}", f"{time.perf_counter() - start:.1f}")
                wait_until(lambda: server.http.get("/readyz").is_success)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=LONG)
    parser.add_argument("--connections", type=int, default=1)
    parser.add_argument("--batches-only", action="store_true")
    options = parser.parse_args()
    plain_command = [
        sys.executable,
        "-m",
        "uvicorn",
        "benchmarks.plain_endpoint:app",
        "--no-access-log",
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer() as store,
        sieved_server(store.url) as on_redis,
        sieved_server(f"sqlite:///{folder}/store.db") as on_sqlite,
        HttpServer(plain_command, "/openapi.json") as plain,
    ):
        batches(on_redis, on_sqlite, plain, options.items, options.connections)
        if not options.batches_only:
            single_items(on_redis, on_sqlite, plain)
            reads_during_ingest(on_redis, options.items)
            bytes_written(on_redis, store, options.items)
            start_up(store)
    report.finish()


if __name__ == "__main__":
    main()
