"""One real server with small limits, under a full disk, slow clients and a flood."""

import json
import resource
import select
import socket
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import pytest

from tests.api.replies import problem
from tests.processes import sieved_server, wait_until
from tests.streams import blobs, npy

LIMITS = {"BYTES_IN_FLIGHT": 4_000_000, "STALL_SECONDS": 0.7, "STALL_BYTES": 1000}
LIMITS |= {"SELECTION_WORK": 1e18, "SELECTION_SECONDS": 600}
LIMITS |= {"SELECTIONS_AT_ONCE": 1, "SELECTIONS_WAITING": 0}
JSON, NPY = {"Content-Type": "application/json"}, {"Content-Type": "application/x-npy"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with sieved_server(f"sqlite:///{tmp_path_factory.mktemp('store')}/db", limits=LIMITS) as server:
        yield server
        assert not server.unexpected_errors


@pytest.fixture
def path(server, request):
    path = f"/v1/summaries/{request.node.originalname}"
    server.http.put(path, json={"k": 3}).raise_for_status()
    return path


@contextmanager
def full_disk(server):
    """No file may be written past its first megabyte, which leaves room for the server's log."""
    if sys.platform != "linux":
        pytest.skip("only Linux can limit another process")
    former = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1_000_000, former[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, former)


def begin(server, sent):
    connection = socket.create_connection(("127.0.0.1", server.http.base_url.port), timeout=60)
    connection.sendall(sent)
    return connection


def head(path, size, *headers):
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Length: {size}", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def has_ended(connection, trickle=b""):
    connection.setblocking(False)
    try:
        connection.sendall(trickle)
        return not connection.recv(65536)
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


def test_a_full_disk_refuses_writes_whole_and_reads_go_on(server, path):
    def send(number):
        body, key = npy(blobs(100, 256, seed=number)), {"Idempotency-Key": str(number)}
        return server.http.post(f"{path}/items", content=body, headers=NPY | key)

    with full_disk(server):
        taken = next(number for number in range(50) if not send(number).is_success)
        assert problem(send(taken), 503)["code"] == "store_unavailable"
        assert server.http.get(path).json()["seen"] == 100 * taken
    assert send(taken).json()["seen"] == 100 * (taken + 1)


@pytest.mark.parametrize("size", [1_000_010, 3_000_000], ids=["at the end", "midway"])
def test_a_file_that_the_disk_cannot_hold_is_refused(server, path, size):
    with full_disk(server):
        refused = server.http.post(f"{path}/files", content=b"some text\n" * (size // 10))
    assert "TMPDIR cannot hold" in problem(refused, 429)["detail"]
    assert server.http.get(path).json()["seen"] == 0


def test_clients_that_stall_or_trickle_are_dropped_and_their_room_is_freed(server, path):
    begun = [
        b"GET /healthz HTTP/1.1\r\nX-Slow: ",
        head(f"{path}/items", 1_000_000) + bytes(900_000),
        head(f"{path}/files", 1_000_000) + bytes(900_000),
    ]
    answered = [  # in silence these would end as any idle connection does
        b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" + begun[0],
        head("/v1/summaries/missing/files", 1_000_000),
    ]
    with ExitStack() as stack:
        stalling = [stack.enter_context(begin(server, each)) for each in [b"", *begun]]
        trickling = [stack.enter_context(begin(server, each)) for each in begun + answered]
        clients = [(each, b"") for each in stalling] + [(each, b"x") for each in trickling]
        wait_until(lambda: sum(has_ended(*client) for client in clients) == len(clients), 30)
    whole_room = b"[[1]]".ljust(3_900_000)
    assert server.http.post(f"{path}/items", content=whole_room, headers=JSON).json()["seen"] == 1


def test_a_client_that_does_not_read_is_dropped(server):
    path = "/v1/summaries/large"
    server.http.put(path, json={"k": 10}).raise_for_status()
    for row in blobs(10).tolist():  # more than the kernel's buffers hold
        item = {"vector": row, "note": "x" * 1_000_000}
        server.http.post(f"{path}/items", json=[item]).raise_for_status()
    with begin(server, f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()) as connection:

        def is_reset():
            with suppress(ConnectionError):
                return not connection.send(b"\r\n")
            return True

        wait_until(is_reset, 30)


def test_headers_have_a_limit(server):
    with begin(server, b"GET /healthz HTTP/1.1\r\nX-Long: " + b"x" * 66_000) as connection:
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_pipelined_requests_are_answered_and_their_client_may_leave(server, path):
    one = head(f"{path}/items", 5, "Content-Type: application/json") + b"[[1]]"
    with begin(server, one * 3) as connection, connection.makefile("rb") as replies:
        lines = (line for line in replies if b"HTTP/1.1" in line)
        assert all(b"HTTP/1.1 200" in next(lines) for _ in range(3))
    for _ in range(5):
        begin(server, one * 3).close()
    with begin(server, one * 500) as connection:
        wait_until(lambda: has_ended(connection), 30)
    assert server.http.post(f"{path}/items", json=[[1]]).json()["seen"] < 100
    assert not server.unexpected_errors


def test_a_selection_stops_when_its_client_leaves(server):
    long = npy(blobs(50_000, 8))  # many minutes of work
    query = "k=2000&objective=log_det&solver=naive"
    sent = head(f"/v1/select?{query}", len(long), "Content-Type: application/x-npy") + long
    with begin(server, sent) as one, begin(server, sent) as other:
        (refused,), _, _ = select.select([one, other], [], [], 30)  # as the other has the place
        assert refused.recv(12) == b"HTTP/1.1 429"
    short = {"k": 1, "items": [[1]]}
    wait_until(lambda: server.http.post("/v1/select", json=short).is_success, 30)


def test_a_flood_is_refused_at_its_share_and_loses_nothing_that_was_acknowledged(server, path):
    body = json.dumps(blobs(10).tolist()).encode().ljust(1_000_000)
    quiet, statuses = {"X-Tenant": "quiet"}, Counter()
    server.http.put(path, json={"k": 3}, headers=quiet).raise_for_status()

    def send(headers):
        return server.http.post(f"{path}/items", content=body, headers=JSON | headers)

    with ThreadPoolExecutor(20) as pool:
        flood = pool.map(send, [{}] * 60)
        assert [send(quiet).json()["seen"] for _ in range(3)] == [10, 20, 30]
        statuses.update((reply.status_code, reply.headers.get("retry-after")) for reply in flood)
    assert statuses.keys() == {(200, None), (429, "1")}
    assert server.http.get(path).json()["seen"] == 10 * statuses[200, None]
