"""Faults that only a store across a network has."""

import asyncio

import pytest
import redis

from sieved.errors import StoreUnavailable, UnsafeStore
from sieved.store import open_store
from sieved.store.base import Commit, Head, Key
from tests.processes import RedisServer

pytestmark = pytest.mark.anyio

KEY = Key("tenant", "summary", "name")


def commit(version):
    return Commit(Head("first", version, f"commit-{version}"), b"image", version == 0, b"{}", {})


class ReplyDropper:
    """A proxy that, when armed, lets a command through and cuts the connection at its reply."""

    def __init__(self, port):
        self._port, self.meanwhile = port, None

    async def serve(self, from_client, to_client):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._port)

        async def forward():
            while data := await from_client.read(65536):
                to_redis.write(data)
            to_redis.close()

        forwarding = asyncio.create_task(forward())
        while data := await from_redis.read(65536):
            if self.meanwhile:
                meanwhile, self.meanwhile = self.meanwhile, None
                await meanwhile()
                break
            to_client.write(data)
        forwarding.cancel()
        to_client.close()
        to_redis.close()


@pytest.mark.parametrize("store_url", ["redis"], indirect=True)
@pytest.mark.parametrize("later_commits", [0, 3, 150])
async def test_a_commit_whose_reply_is_lost_is_never_taken_for_a_conflict(
    store_url, redis_server, later_commits
):
    dropper, direct = ReplyDropper(redis_server.port), open_store(store_url)

    async def others_write():
        for version in range(3, 3 + later_commits):
            assert await direct.commit(KEY, commit(version - 1).head, commit(version), "other", 0)

    async with await asyncio.start_server(dropper.serve, "127.0.0.1", 0) as proxy:
        store = open_store(f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        await store.create(KEY, commit(0))
        await store.commit(KEY, commit(0).head, commit(1), "me", 0)
        dropper.meanwhile = others_write
        if later_commits < 100:
            assert await store.commit(KEY, commit(1).head, commit(2), "me", 0)
        else:
            with pytest.raises(StoreUnavailable, match="may have been applied"):
                await store.commit(KEY, commit(1).head, commit(2), "me", 0)
        assert len((await direct.read(KEY, None, [], 0)).deltas) == 2 + later_commits
        await store.close()
        await direct.close()


@pytest.mark.parametrize("policy", ["allkeys-lru", "volatile-ttl"])
async def test_a_redis_that_may_evict_is_never_used(policy):
    with RedisServer("--maxmemory-policy", policy) as server:
        store = open_store(server.url)
        with pytest.raises(UnsafeStore, match=f"{policy}; set it to noeviction"):
            await store.create(KEY, commit(0))
        await store.close()


async def test_a_full_redis_refuses_writes_whole_and_still_reads_and_deletes():
    with RedisServer() as server, redis.Redis.from_url(server.url) as admin:
        store = open_store(server.url)
        await store.create(KEY, commit(0))
        admin.config_set("maxmemory", 1)
        with pytest.raises(StoreUnavailable, match="maxmemory"):
            await store.commit(KEY, commit(0).head, commit(1), "me", 0)
        assert await store.read(KEY, None, [], 0) == (commit(0).head, b"image", [], {})
        assert await store.delete(KEY)
        assert admin.keys() == []
        await store.close()
