"""One tenant offers ten times what one worker can take, while another makes a few small calls."""

import argparse
import asyncio
import itertools
import multiprocessing
import re
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from socket import SO_LINGER, SOL_SOCKET
from struct import pack

import msgspec
import numpy as np
import uvloop

from benchmarks import report
from benchmarks.data import K, clusters
from benchmarks.service import objects
from benchmarks.usage import usage_of
from tests.processes import sieved_server

DIMENSION, TIMES, MOST_CONNECTIONS = 384, 10, 8000
HOST, SMALL_BYTES = "127.0.0.1", 65_536
MOST_BYTES, SOCKET_BYTES = 700_000_000, 4_000_000  # in the kernel, which else resets connections
# The items in a request, and the connections that are enough to keep the server busy.
FLOODS = {"single items": (1, 64), "batches": (200, 8), "large batches": (2000, 4)}
PATH = "/v1/summaries/events"


class Callers:
    """One tenant's, who ignore Retry-After. A request takes an idle connection, or a new one."""

    def __init__(self, port, key, items):
        self.body = msgspec.json.encode(objects(clusters(items, DIMENSION)))
        head = f"POST {PATH}/items HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(self.body)}\r\n\r\n"
        self._port, self._head, self._idle = port, head.encode(), []
        self.waits = {200: [], 429: []}

    async def _call(self):
        began, idle = time.monotonic(), self._idle
        reader, writer = idle.pop() if idle else await asyncio.open_connection(HOST, self._port)
        writer.writelines([self._head, self.body])
        try:
            headers = await reader.readuntil(b"\r\n\r\n")
        except (ConnectionError, asyncio.IncompleteReadError):  # refused while it was still sending
            assert len(self.body) >= SMALL_BYTES
            self.waits[429].append(time.monotonic() - began)
            return
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
        status = int(headers.split()[1])
        assert status == 200 or (status == 429 and b"retry-after: 1" in headers), headers
        self.waits[status].append(time.monotonic() - began)
        if status == 200 or len(self.body) < SMALL_BYTES:
            idle.append((reader, writer))
        else:  # the rest of a refused body is given up
            writer.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_LINGER, pack("ii", 1, 0))
            writer.transport.abort()

    async def in_turn(self, seconds, connections):
        """Each waits for its reply, and so together they find the server's capacity."""

        async def go_on(end):
            while time.monotonic() < end:
                await self._call()

        await asyncio.gather(*map(go_on, [time.monotonic() + seconds] * connections))

    async def by_the_clock(self, seconds, rate):
        """Whatever is unanswered. A request is left out only if all connections are taken."""
        start, due, running = time.monotonic(), 0, set()
        most = min(MOST_CONNECTIONS, MOST_BYTES // min(len(self.body), SOCKET_BYTES))
        async with asyncio.TaskGroup() as group:
            while (elapsed := time.monotonic() - start) < seconds:
                former, due = due, int(elapsed * rate)
                for _ in range(min(due - former, most - len(running))):
                    running.add(task := group.create_task(self._call()))
                    task.add_done_callback(running.discard)
                await asyncio.sleep(0.001)


def flood(target, manner, *arguments):
    """The seconds that each request took, by its status; those of them all; and a body's size."""
    most_handles = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * MOST_CONNECTIONS, most_handles))
    callers, start = Callers(*target), time.monotonic()
    uvloop.run(manner(callers, *arguments))
    return callers.waits, time.monotonic() - start, len(callers.body)


def median_and_worst(seconds):
    return f"{np.median(seconds) * 1e3:,.0f} / {max(seconds) * 1e3:,.0f}" if seconds else ""


def new_tenant(server, name):
    server.http.put(f"/v1/tenants/{name}").raise_for_status()
    server.http.put(PATH, json={"k": K}, headers={"X-Tenant": name}).raise_for_status()
    return server.http.post(f"/v1/tenants/{name}/keys", json={"role": "write"}).json()["key"]


def quiet_milliseconds(server, key, goes_on):
    """Of writes of one item, ten a second at most: the median and the longest."""
    durations, headers = [], {"Authorization": f"Bearer {key}"}
    rows = itertools.cycle(clusters(100, 8).tolist())
    while goes_on(durations):
        start = time.perf_counter()
        reply = server.http.post(f"{PATH}/items", json=[next(rows)], headers=headers)
        durations.append(time.perf_counter() - start)
        if not reply.is_success:
            return report.check(False, f"refused with {reply.status_code}")
        time.sleep(0.1)
    return median_and_worst(durations)


def measure(server, pool, name, seconds):
    items, enough = FLOODS[name]
    loud, quiet = new_tenant(server, "loud"), new_tenant(server, "quiet")
    target = server.http.base_url.port, loud, items
    warming, calm = (
        pool.submit(flood, target, Callers.in_turn, each, enough).result() for each in (6, 3)
    )
    capacity, before = len(calm[0][200]) / calm[1], usage_of(server)
    alone = quiet_milliseconds(server, quiet, lambda durations: len(durations) < 20)
    flooding = pool.submit(flood, target, Callers.by_the_clock, seconds, TIMES * capacity)
    end = time.monotonic() + seconds
    beside = quiet_milliseconds(server, quiet, lambda _: time.monotonic() < end)
    waits, _, size = flooding.result()
    acknowledged = sum(len(each[200]) for each in (warming[0], calm[0], waits)) * items
    seen = server.http.get(PATH, headers={"X-Tenant": "loud"}).json()["seen"]
    report.row(
        f"{name}, {size / 1e3:,.0f} kB",
        f"{capacity:,.0f}",
        f"{sum(map(len, waits.values())) / seconds / capacity:.1f}x",
        f"{len(waits[200]):,}",
        report.check(bool(waits[429]), f"{len(waits[429]):,}"),
        median_and_worst(waits[200]),
        report.check(seen == acknowledged, acknowledged - seen),
        f"{before.megabytes:,.0f}; {usage_of(server).peak_megabytes:,.0f}",
        alone,
        beside,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--flood", choices=FLOODS, action="append")
    options = parser.parse_args()
    columns = [
        "Flood",
        "Capacity, requests/s",
        "Sent",
        "200s",
        "Refused",
        "A 200, ms",
        "Items lost",
    ]
    columns += ["MB before; peak", "Quiet tenant alone, ms", "In the flood, ms"]
    title = (
        f"Overload on SQLite: {TIMES}x the capacity is due, and is sent if a connection is free."
    )
    report.table(f"{title} Times are median / worst.", *columns)
    # The flood has a process of its own, so that the quiet tenant's times are the server's.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for name in options.flood or FLOODS:
            with (
                tempfile.TemporaryDirectory() as folder,
                sieved_server(f"sqlite:///{folder}/store.db") as server,
            ):
                measure(server, pool, name, options.seconds)
                assert not server.unexpected_errors, server.output
    report.finish()


if __name__ == "__main__":
    main()
