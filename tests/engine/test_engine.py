"""The engine on every store. Two engines stand for two processes."""

import asyncio
import gc
import json
import weakref

import numpy as np
import pytest

from sieved import errors, limits
from sieved.engine.engine import Engine
from sieved.engine.offsets import Origin
from sieved.store import open_store
from sieved.store.base import Key
from sieved.summary.reducer import SummaryReducer
from tests.definitions import MAIN_ALGORITHMS, MAIN_OBJECTIVES
from tests.streams import blobs, npy, summarize

pytestmark = pytest.mark.anyio

KEY = Key("default", "summary", "events")


class Client:
    def __init__(self, url, cache_bytes=1 << 30):
        self.engine = Engine(open_store(url), [SummaryReducer], cache_bytes)
        self.engine.threads.warm = True
        self.store = self.engine.store

    async def create(self, key=KEY, **spec):
        return await self.engine.create(key, json.dumps({"k": 5} | spec).encode())

    async def send(self, items, idempotency_key=None, key=KEY):
        as_array = isinstance(items, np.ndarray)
        body = bytearray(npy(items) if as_array else json.dumps(items).encode())
        media_type = "application/x-npy" if as_array else "application/json"
        return (await self.engine.ingest(key, body, media_type, idempotency_key)).fields

    async def view(self, key=KEY):
        return json.loads(await self.engine.view(key, await self.engine.latest(key)))

    def watch_commits(self, before=None):
        commits, commit = [], self.store.commit

        async def watched(*arguments):
            if before:
                await before()
            commits.append(arguments[2])
            return await commit(*arguments)

        self.store.commit = watched
        return commits


@pytest.fixture
async def connect(store_url):
    clients = []
    yield lambda **options: clients.append(Client(store_url, **options)) or clients[-1]
    for client in clients:
        await client.store.close()


def assert_summarizes(view, stream, **spec):
    expected = summarize(stream, **{"k": 5} | spec)
    assert (view["seen"], view["value"]) == (len(stream), expected.value)
    found = [(item["position"], item["share"]) for item in view["items"]]
    assert found == [(item.position, item.share) for item in expected.items]


@pytest.mark.parametrize("objective", MAIN_OBJECTIVES)
@pytest.mark.parametrize("algorithm", MAIN_ALGORITHMS)
async def test_racing_processes_give_the_librarys_summary(connect, objective, algorithm):
    spec = {"objective": objective, "algorithm": algorithm, "sample_size": 200}
    clients, batches = [connect(), connect(), connect()], np.array_split(blobs(3000), 90)
    await clients[0].create(**spec)

    async def send_share(number):
        return [(await clients[number].send(batch), batch) for batch in batches[number::3]]

    sent = [pair for share in await asyncio.gather(*map(send_share, range(3))) for pair in share]
    stream = np.concatenate([batch for _, batch in sorted(sent, key=lambda pair: pair[0]["seen"])])
    for client in [*clients, connect()]:
        assert_summarizes(await client.view(), stream, **spec)


async def test_waiting_requests_share_a_commit_and_a_bad_one_fails_alone(connect, monkeypatch):
    monkeypatch.setattr("sieved.engine.turns._LONE_SLICE_SECONDS", np.inf)  # all arrive together
    client = connect()
    await client.create()
    await client.view()
    commits = client.watch_commits()
    batches = [[{"id": "a", "vector": [0, 0]}], [[1, 2, 3]], np.ones((2, 2)), [], [[5, 5]]]
    replies = await asyncio.gather(*map(client.send, batches), return_exceptions=True)
    assert isinstance(replies.pop(1), errors.InvalidItem)
    assert [(reply["seen"], reply["version"]) for reply in replies] == [
        (1, 1),
        (3, 1),
        (3, 1),
        (4, 1),
    ]
    assert len(commits) == 1
    assert {item["id"] for item in (await client.view())["items"]} == {"a", 1, 3}


async def test_a_key_counts_once_wherever_and_whenever_it_is_repeated(connect):
    one, other, batch = connect(), connect(), blobs(10)
    await one.create()
    replies = await asyncio.gather(*(client.send(batch, "key") for client in [one, other] * 4))
    await one.send(batch)
    replies.append(await connect().send(batch, "key"))
    assert replies == [replies[0]] * 9
    with pytest.raises(errors.IdempotencyKeyReused):
        await other.send(batch[:5], "key")
    assert (await other.view())["seen"] == 20


async def test_a_failed_commit_is_never_seen_and_leaves_no_trace(connect):
    client, stream, failing = connect(), blobs(900), False

    async def fail():
        if failing:
            assert (await client.view())["seen"] == sent
            raise errors.StoreUnavailable("gone")

    await client.create(sample_size=100)
    client.watch_commits(before=fail)
    for sent in range(0, 900, 100):
        failing = True
        with pytest.raises(errors.StoreUnavailable):
            await client.send(blobs(150, 4 if sent else 9, seed=sent) * (sent % 3 + 1), str(sent))
        failing = False
        await client.send(stream[sent : sent + 100], str(sent))
    assert_summarizes(await client.view(), stream, sample_size=100)


async def test_a_turn_that_ends_with_no_commit_is_given_back(connect):
    slow, quick = connect(), connect()
    await slow.create()
    slow.watch_commits(before=lambda: quick.send(blobs(3), "key"))
    assert (await slow.send(blobs(3), "key"))["seen"] == 3
    assert await quick.store.claim_turn(KEY, "another", 1)


async def test_a_log_is_applied_once_however_it_is_replayed(connect):
    clients, stream, rng = [connect(), connect()], blobs(600), np.random.default_rng(0)
    revision, _ = await clients[0].create()
    offsets, done = np.sort(rng.integers(1000, size=600)), 0  # some messages hold several items

    def replay(start, stop):
        chosen = (start <= offsets) & (offsets < stop)
        batch = revision.snapshot.reader.read(npy(stream[chosen]), "application/x-npy")
        origin = Origin(7, offsets[chosen])
        return rng.choice(clients).engine.feed(KEY, revision.head.incarnation, batch, origin)

    while done < 1000:
        spans = [(done - rng.integers(20, 90), done + rng.integers(20, 90)) for _ in range(3)]
        await asyncio.gather(*(replay(*span) for span in spans))
        done = max(stop for _, stop in spans)
    assert_summarizes(await connect().view(), stream)


async def test_a_slow_writer_is_not_starved(connect):
    slow, quick = connect(), connect()
    await slow.create()
    attempts = slow.watch_commits(before=lambda: asyncio.sleep(0.2))
    slow_write, count = asyncio.create_task(slow.send(blobs(7))), 0
    while not slow_write.done():
        count += (await quick.send(blobs(1)))["ingested"]
    await slow_write
    assert len(attempts) <= 4
    assert (await quick.view())["seen"] == count + 7


@pytest.mark.parametrize("item", [{"vector": [1, 2], "other": [3, 4, 5]}, {"other": [3, 4, 5]}])
async def test_a_recreated_name_is_judged_by_its_new_spec(connect, item):
    stale, other = connect(), connect()
    await stale.create()
    await stale.send([[0, 0]], "key")
    await other.engine.delete(KEY)
    await other.create(input={"field": "other"})
    assert (await stale.send(item, "key"))["seen"] == 1
    assert (await stale.view())["fitted"]["dimension"] == 3
    await other.engine.delete(KEY)
    with pytest.raises(errors.NotFound):
        await stale.send(item)


async def test_bytes_written_follow_what_changed(connect):
    client, stream = connect(), blobs(70_000, 128)
    await client.create(k=20, sample_size=1000)
    await client.send(stream[:50_000])
    state_bytes, commits = (await client.engine.latest(KEY)).state_bytes, client.watch_commits()
    for batch in np.array_split(stream[50_000:], 200):
        await client.send(batch)
    assert sum(len(commit.image) for commit in commits) / 200 < state_bytes / 50
    for seed in range(5):
        await client.send(blobs(40_000, 128, seed))
    journal = await client.store.read(KEY, None, [], 0)
    assert any(commit.is_base for commit in commits)
    assert len(journal.base) + sum(map(len, journal.deltas)) < 2.2 * state_bytes


async def test_the_cache_keeps_to_its_budget_and_loses_nothing(connect):
    client, stream = connect(cache_bytes=400_000), blobs(600)
    keys = [KEY._replace(name=str(number)) for number in range(12)]
    for key in keys:
        await client.create(key)
    for batch in np.split(stream, 2):
        await asyncio.gather(*(client.send(batch, key=key) for key in keys))
        assert 0 < client.engine.cache.used_bytes <= 400_000
    for key in keys:
        assert_summarizes(await client.view(key), stream)


async def test_only_the_request_that_overfills_the_state_is_refused(connect, monkeypatch):
    monkeypatch.setattr(limits, "STATE_BYTES", 50_000)
    client = connect()
    await client.create()
    await client.view()
    items = [[0], {"vector": [1], "text": "x" * 60_000}, [2]]
    replies = await asyncio.gather(*map(client.send, items), return_exceptions=True)
    assert [type(reply) for reply in replies] == [dict, errors.LimitExceeded, dict]
    assert_summarizes(await client.view(), [[0], [2]])


async def test_a_damaged_image_is_refused_by_name(connect):
    client = connect()
    await client.create()
    commit = client.store.commit
    client.store.commit = lambda key, parent, new, *rest: commit(
        key, parent, new._replace(image=new.image[:-1]), *rest
    )
    await client.send(blobs(9))
    with pytest.raises(errors.CorruptState, match=r"'events'.*checksum"):
        await connect().send(blobs(1))


@pytest.mark.parametrize("objective", MAIN_OBJECTIVES)
async def test_an_evicted_summary_is_freed_without_the_collector(connect, objective):
    client = connect()
    await client.create(objective=objective)
    await client.send(blobs(50))
    held = weakref.ref((await client.engine.latest(KEY)).snapshot.contents.objective)
    gc.disable()
    try:
        client.engine.cache.forget(KEY)
        async with asyncio.timeout(10):
            while held():  # the thread that made it may not have let go yet
                await asyncio.sleep(0.01)
    finally:
        gc.enable()
