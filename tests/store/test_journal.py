"""One suite for every store."""

import asyncio
import uuid

import pytest

from sieved import limits
from sieved.store import open_store
from sieved.store.base import Commit, Head, Key

pytestmark = pytest.mark.anyio

KEY, NOW = Key("tenant", "summary", "name"), 1_800_000_000.0


@pytest.fixture
async def store(store_url):
    store = open_store(store_url)
    yield store
    await store.close()


async def create(store, key=KEY):
    head = Head(uuid.uuid4().hex, 0, uuid.uuid4().hex)
    return head if await store.create(key, Commit(head, b"base", True, b"outline", {})) else None


async def append(store, parent, image=b"delta", is_base=False, receipts=None, writer="me", now=NOW):
    head = Head(parent.incarnation, parent.version + 1, uuid.uuid4().hex)
    commit = Commit(head, image, is_base, b"outline", receipts or {})
    return head if await store.commit(KEY, parent, commit, writer, now) else None


async def test_a_reader_gets_just_what_it_lacks(store):
    assert (await store.head(KEY), await store.read(KEY, None, [], NOW)) == (None, None)
    first = await create(store)
    second = await append(store, first, b"\0one")
    third = await append(store, second, b"two")
    assert await store.head(KEY) == third
    assert await store.read(KEY, None, [], NOW) == (third, b"base", [b"\0one", b"two"], {})
    assert await store.read(KEY, second, [], NOW) == (third, None, [b"two"], {})
    assert await store.read(KEY, third, [], NOW) == (third, None, [], {})
    lost_history = second._replace(commit_id="other")
    assert (await store.read(KEY, lost_history, [], NOW)).base == b"base"
    fourth = await append(store, third, b"new base", is_base=True)
    fifth = await append(store, fourth, b"three")
    assert await store.read(KEY, third, [], NOW) == (fifth, b"new base", [b"three"], {})
    assert await store.read(KEY, fourth, [], NOW) == (fifth, None, [b"three"], {})


async def test_of_racing_writers_exactly_one_wins_and_the_rest_leave_no_trace(store):
    (first,) = filter(None, await asyncio.gather(*(create(store) for _ in range(8))))
    racing = (append(store, first, receipts={name: b"reply"}) for name in "abcdefgh")
    (winner,) = filter(None, await asyncio.gather(*racing))
    journal = await store.read(KEY, first, list("abcdefgh"), NOW)
    assert (journal.head, len(journal.deltas), len(journal.receipts)) == (winner, 1, 1)
    assert len(await store.page("tenant", "summary", "", 10)) == 1


async def test_a_recreated_name_starts_afresh(store):
    old = await create(store)
    await append(store, old, receipts={"key": b"reply"})
    assert [await store.delete(KEY), await store.delete(KEY)] == [True, False]
    assert not await append(store, old)
    new = await create(store)
    assert not await append(store, old)
    assert await store.read(KEY, old, ["key"], NOW) == (new, b"base", [], {})


async def test_receipts_last_a_day_or_until_ten_thousand_follow(store):
    head = await append(store, await create(store), receipts={"z": b"1", "y": b"2"})
    day = limits.RECEIPT_SECONDS
    assert (await store.read(KEY, head, ["z"], NOW + day - 1)).receipts == {"z": b"1"}
    assert (await store.read(KEY, head, ["z"], NOW + day + 1)).receipts == {}
    more = {str(number): b"3" for number in range(limits.RECEIPTS - 1)}
    head = await append(store, head, is_base=True, receipts=more, now=NOW - 5)
    assert (await store.read(KEY, head, ["z", "y", "0"], NOW)).receipts == {"y": b"2", "0": b"3"}


async def test_a_turn_holds_off_others_until_it_is_used_or_ends(store):
    head = await create(store)
    assert await store.claim_turn(KEY, "slow", 60)
    assert not await store.claim_turn(KEY, "quick", 60)
    assert not await append(store, head, writer="quick")
    head = await append(store, head, writer="slow")
    assert await store.claim_turn(KEY, "crashed", 0.01)
    await asyncio.sleep(0.05)
    assert await append(store, head, writer="quick")


async def test_no_name_reaches_another_and_pages_are_in_order(store):
    names = ["a", "a b", "a%20b", "a:head", "a}", "{a}", "*", "A", "é", "'; --", "aa"]
    for tenant in ("t", "t/summary", "t}"):
        for name in names:
            assert await create(store, Key(tenant, "summary", name))
    await store.delete(Key("t", "summary", names.pop()))
    listed = []
    while page := await store.page("t", "summary", listed[-1] if listed else "", 3):
        listed += [entry.name for entry in page]
    assert listed == sorted(names)


async def test_a_setting_keeps_its_first_value(store):
    assert [await store.setting("name", value) for value in "ab"] == ["a", "a"]
