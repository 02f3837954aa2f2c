"""Server-sent events, between real processes."""

import json
import time

import pytest

from tests.processes import sieved_server

ADMIN = {"Authorization": "Bearer admin"}


@pytest.fixture
def servers(store_url):
    with (
        sieved_server(store_url, ready_at="/healthz", SIEVED_ADMIN_KEY="admin") as one,
        sieved_server(store_url, ready_at="/healthz", SIEVED_ADMIN_KEY="admin") as other,
    ):
        yield one, other


def events_in(reply):
    assert reply.headers["content-type"].startswith("text/event-stream")
    fields = {}
    for line in reply.iter_lines():
        if line:
            name, _, fields[name] = line.partition(": ")
        elif "data" in fields:
            yield fields.pop("event", None) or json.loads(fields.pop("data"))
            fields = {}


def test_changes_expiry_deletion_revocation_and_shutdown(servers):
    watched, writer, path = servers[0].http, servers[1].http, "/v1/summaries/a"
    writer.put("/v1/tenants/default", json={}, headers=ADMIN)
    issued = writer.post("/v1/tenants/default/keys", json={"role": "read"}, headers=ADMIN).json()
    assert watched.get(f"{path}/events", headers=ADMIN).status_code == 404
    writer.put(path, json={"k": 2, "window": {"seconds": 2}}, headers=ADMIN)
    with watched.stream("GET", f"{path}/events", headers=ADMIN) as reply:
        events = events_in(reply)
        assert next(events)["seen"] == 0
        for seen in (1, 2):  # the first may take long enough for its item to expire
            writer.post(f"{path}/items", json=[[seen]], headers=ADMIN)
            event = next(each for each in events if each["seen"] == seen)
        assert event["value"] > 0
        assert next(each for each in events if each["value"] == 0)["seen"] == 2
        writer.delete(path, headers=ADMIN)
        assert list(events) == ["deleted"]
    writer.put(path, json={"k": 2}, headers=ADMIN)
    with watched.stream(
        "GET", f"{path}/events", headers={"Authorization": f"Bearer {issued['key']}"}
    ) as reply:
        next(events := events_in(reply))
        writer.delete(f"/v1/tenants/default/keys/{issued['id']}", headers=ADMIN)
        assert list(events) == []
    with watched.stream("GET", f"{path}/events", headers=ADMIN) as reply:
        next(events := events_in(reply))
        start = time.monotonic()
        servers[0].process.terminate()
        assert list(events) == []
        assert time.monotonic() - start < 25  # the server would cut it off after 30
