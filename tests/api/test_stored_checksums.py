"""A SQLite store of format 3 whose receipts and outlines are framed, and whose private records lie
in rows of several lengths. Never regenerate it."""

from pathlib import Path

import pytest

from tests.state.stores import laid_out

pytestmark = pytest.mark.anyio

DUMP = Path(__file__).parents[1] / "state" / "format-3" / "framed" / "store.sql"
WRITTEN_AT = 1_800_000_000


@pytest.fixture
async def stored(serving, tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", lambda: WRITTEN_AT + 30.0)  # receipts expire
    async with serving(laid_out(DUMP, tmp_path)) as client:
        yield client


async def test_its_outlines_and_receipts_are_read(stored, caplog):
    (listed,) = (await stored.get("/v1/summaries")).json()["summaries"]
    key = {"Idempotency-Key": "first"}
    again = await stored.post("/v1/summaries/events/items", json=[[1, 2], [9, 1]], headers=key)
    assert (listed["seen"], again.json()["seen"]) == (3, 2)
    assert "damage" not in caplog.text


async def test_its_private_records_are_all_there(stored):
    path = "/v1/private-summaries/stands"  # it has 7 of its 10, and the last 3 are at the park
    release = await stored.post(f"{path}/releases", json={"epsilon": 1000})
    assert release.json()["items"][0]["id"] == "pier"
    replies = [await stored.post(f"{path}/items", json=[[0]] * count) for count in (4, 3)]
    assert [reply.status_code for reply in replies] == [422, 200]
