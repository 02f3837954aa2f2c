"""Steady, light traffic of every kind on one server, whose memory and handles must stay flat."""

import argparse
import itertools
import socket
import struct
import tempfile
import time
from collections import Counter

import httpx
import numpy as np

from benchmarks import report
from benchmarks.usage import usage_of
from tests.processes import sieved_server
from tests.streams import blobs

CORE_SHARE = 0.2
PARTS = 5
RENEWED_EVERY = 100  # rounds
SMALL = {"k": 10, "sample_size": 500}
CANDIDATES = [{"id": str(at), "vector": row} for at, row in enumerate(blobs(20, 8).tolist())]
rng = np.random.default_rng(0)


def numbers(below=10**9):
    return rng.integers(below, size=50).tolist()


def vectors():
    return [{"vector": row} for row in blobs(50, 8, seed=numbers()[0]).tolist()]


def lines():
    return [f"user u{number:x} opened page {number % 97}" for number in numbers()]


def records():
    return [{"city": f"c{number % 500}", "amount": number % 1000} for number in numbers()]


def edges():
    return [{"source": f"a{a}", "target": f"b{b}"} for a, b in rng.integers(30, size=(50, 2))]


# Each is full within the first part of the run, but for the private summary, which is renewed.
FED = [
    ("summaries/vectors", SMALL, vectors),
    ("summaries/log-det", SMALL | {"objective": "log_det"}, vectors),
    ("summaries/lines", SMALL, lines),
    ("summaries/records", SMALL, records),
    ("summaries/last-items", SMALL | {"window": {"items": 2000}}, vectors),
    ("summaries/last-seconds", SMALL | {"window": {"seconds": 20}}, lines),
    ("sketches/distinct", {"type": "distinct"}, lines),
    ("sketches/heavy", {"type": "heavy_hitters", "field": "city"}, records),
    ("sketches/near", {"type": "neighbors", "radius": 0.1, "capacity": 2000}, vectors),
    ("sketches/graph", {"type": "graph"}, edges),
    (
        "private-summaries/stands",
        {"k": 2, "candidates": CANDIDATES, "budget": {"epsilon": 10}},
        vectors,
    ),
]


class Traffic:
    """One tenant's. Any reply but a success ends the run."""

    def __init__(self, server, tenant):
        self._admin, self._tenant, self.counts = server.http, f"/v1/tenants/{tenant}", Counter()
        self._admin.put(self._tenant, json={"quotas": {"bytes": 10**9}}).raise_for_status()
        key = self._admin.post(f"{self._tenant}/keys", json={"role": "write"}).json()["key"]
        headers = {"Authorization": f"Bearer {key}"}
        self._http = httpx.Client(base_url=f"{server.url}/v1", headers=headers, trust_env=False)
        self._http.timeout = server.http.timeout
        for path, spec, _ in FED:
            self._call("PUT", path, json=spec)

    def _call(self, method, path, **options):
        reply = self._http.request(method, path, **options)
        assert reply.is_success, (path, reply.text)
        self.counts["requests"] += 1
        return reply

    def round(self, number):
        for path, _, items in FED:
            key = {"Idempotency-Key": str(number)} if number % 2 else {}
            self._call("POST", f"{path}/items", json=items(), headers=key)
            self._call("GET", path)
        if not number % RENEWED_EVERY:  # by design it keeps every record
            path, spec, _ = FED[-1]
            self._call("DELETE", path)
            self._call("PUT", path, json=spec)
        path, spec, items = FED[number % len(FED)]
        self._call("GET", path.partition("/")[0])
        self._live_briefly(f"{path}-{number}", spec, items)
        self._learn(f"learners/brief-{number}")
        self._call("POST", "summaries/lines/files", content="\n".join(lines()))
        self._call("POST", "summaries/vectors/match", json=vectors())
        self._call("POST", "sketches/near/query", json={"items": vectors()})
        self._call("POST", "select", json={"k": 5, "items": vectors()})
        self._watch(path)
        self._drop(f"{path}/{('items', 'files')[number % 2]}", resets=number % 4 < 2)

    def _live_briefly(self, path, spec, items):
        self._call("PUT", path, json=spec)
        self._call("POST", f"{path}/items", json=items())
        if "budget" in spec:
            self._call("POST", f"{path}/releases", json={"epsilon": 0.1})
        self._call("DELETE", path)
        self.counts["creates and deletes"] += 1

    def _learn(self, path):
        self._call("PUT", path, json={"names": list("abcdef")})
        page = self._call("POST", f"{path}/sets", json={}).json()["page"]
        told = {"batch": page["batch"], "start": page["start"], "values": [*map(len, page["sets"])]}
        self._call("POST", f"{path}/values", json=told)
        self._call("DELETE", path)
        self.counts["creates and deletes"] += 1

    def _watch(self, path):
        with self._http.stream("GET", f"{path}/events") as events:
            next(events.raise_for_status().iter_lines())
        self.counts["event streams"] += 1

    def _drop(self, path, resets):
        head = f"POST /v1/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 200000\r\n"
        head += f"Authorization: {self._http.headers['authorization']}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", self._http.base_url.port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))
            connection.sendall(head.encode() + bytes(100_000))
            time.sleep(0.01)
        self.counts["dropped uploads"] += 1


def soak(server, seconds):
    """The server's usage after each round, by the part of the run."""
    tenants, parts = [Traffic(server, name) for name in "ab"], [[] for _ in range(PARTS)]
    start, first = time.monotonic(), usage_of(server)
    for number in itertools.count():
        tenants[number % 2].round(number // 2)
        usage = usage_of(server)
        due = start + (usage.cpu_seconds - first.cpu_seconds) / CORE_SHARE
        if (part := int((time.monotonic() - start) / seconds * PARTS)) >= PARTS:
            break
        parts[part].append(usage)
        time.sleep(min(max(0, due - time.monotonic()), 2))
    return parts, tenants[0].counts + tenants[1].counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--store", help="an empty one; the default is a new SQLite file")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        sieved_server(options.store or f"sqlite:///{folder}/store.db") as server,
    ):
        parts, counts = soak(server, options.minutes * 60)
        assert not server.unexpected_errors, server.output
    title = ", ".join(f"{count:,} {what}" for what, count in counts.items())
    report.table(f"{title}: medians", "Until minute", "Resident MB", "File handles", "Threads")
    medians = [np.median(part, axis=0)[[0, 2, 3]] for part in parts]
    for number, figures in enumerate(medians):
        most = medians[1] * (1.03, 1, 1) + (0, 2, 2)  # the first part loads code, and fills up
        cells = map(report.check, figures <= most, (f"{each:.0f}" for each in figures))
        report.row(f"{options.minutes * (number + 1) / PARTS:g}", *cells)
    report.finish()


if __name__ == "__main__":
    main()
