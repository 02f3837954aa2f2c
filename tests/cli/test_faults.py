"""Real processes, killed, raced and cut off from their store."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
import pytest

from tests.processes import RedisServer, sieved_server, wait_until
from tests.streams import blobs, npy, summarize

SUMMARY, SPEC = "/v1/summaries/events", {"k": 8, "sample_size": 300}


def batch(number):
    return blobs(1 + number % 90, 16, seed=number)


def send(server, number):
    headers = {"Content-Type": "application/x-npy", "Idempotency-Key": str(number)}
    return server.http.post(f"{SUMMARY}/items", content=npy(batch(number)), headers=headers)


def assert_each_batch_counted_once(server, seen_after):
    """The replies give the order of the batches, and so the very summary to expect."""
    batches = [batch(number) for number in sorted(seen_after, key=seen_after.get)]
    assert np.cumsum([len(each) for each in batches]).tolist() == sorted(seen_after.values())
    view, expected = server.http.get(SUMMARY).json(), summarize(np.concatenate(batches), **SPEC)
    assert (view["seen"], view["value"]) == (expected.seen, expected.value)
    assert [item["position"] for item in view["items"]] == [
        item.position for item in expected.items
    ]


@pytest.mark.parametrize("store_url", ["sqlite", "redis"], indirect=True)
def test_kill_9_loses_nothing_acknowledged_and_retries_count_nothing_twice(store_url):
    rng, seen_after, writers = random.Random(0), {}, 4

    def write_until_killed(number):
        try:
            while True:
                seen_after[number] = send(server, number).raise_for_status().json()["seen"]
                number += writers
        except httpx.TransportError:
            return number

    with ThreadPoolExecutor(writers) as pool, sieved_server(store_url) as server:
        server.http.put(SUMMARY, json=SPEC).raise_for_status()
        unanswered = list(range(writers))
        for _ in range(6):
            running = [pool.submit(write_until_killed, number) for number in unanswered]
            time.sleep(rng.uniform(0.05, 0.4))
            server.stop()
            unanswered = [writer.result() for writer in running]
            server.start()
            assert server.http.get(SUMMARY).json()["seen"] >= max(seen_after.values(), default=0)
        for number in unanswered:
            seen_after[number] = send(server, number).json()["seen"]
        assert len(seen_after) > 2 * writers
        assert send(server, 0).json()["seen"] == seen_after[0]
        assert_each_batch_counted_once(server, seen_after)


def test_processes_that_write_one_summary_lose_nothing(store_url):
    with sieved_server(store_url) as one, sieved_server(store_url, "--workers", "2") as other:
        one.http.put(SUMMARY, json=SPEC).raise_for_status()

        def send_through_either(number):
            return send([one, other][number % 2], number).raise_for_status().json()["seen"]

        with ThreadPoolExecutor(8) as pool:
            seen_after = dict(enumerate(pool.map(send_through_either, range(400))))
        for server in (one, other):
            assert_each_batch_counted_once(server, seen_after)


def test_with_redis_away_writes_get_503_and_the_service_recovers():
    durable = RedisServer("--appendonly", "yes", "--appendfsync", "always")
    with durable as redis, sieved_server(redis.url) as server:
        server.http.put(SUMMARY, json=SPEC).raise_for_status()
        seen_after = {50: send(server, 50).json()["seen"]}
        redis.stop()
        for refused in (send(server, 51), server.http.get(SUMMARY), server.http.get("/readyz")):
            assert (refused.status_code, refused.json()["code"]) == (503, "store_unavailable")
        assert server.http.get("/healthz").status_code == 200
        redis.start()
        wait_until(server.is_ready)
        seen_after |= {number: send(server, number).json()["seen"] for number in (50, 51, 52)}
        assert_each_batch_counted_once(server, seen_after)


def test_a_server_starts_before_its_redis():
    with RedisServer() as redis:
        redis.stop()
        with sieved_server(redis.url, ready_at="/healthz") as server:
            assert server.http.put(SUMMARY, json=SPEC).status_code == 503
            redis.start()
            assert server.http.put(SUMMARY, json=SPEC).status_code == 201
