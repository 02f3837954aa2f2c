import asyncio
import gzip
import json
import time
from pathlib import Path

import pytest

from sieved import Summarizer, limits
from sieved.api import schemas
from sieved.state import image
from sieved.store import open_store
from sieved.store.base import Key
from tests.api.replies import checked, problem
from tests.streams import blobs, log_lines, orders, summarize

pytestmark = pytest.mark.anyio

A, B, C = (f"/v1/summaries/{name}" for name in "abc")
TEXT = {"Content-Type": "text/plain"}


async def made(http, path, items, **spec):
    checked(await http.put(path, json={"k": 3} | spec), schemas.Summary, 201)
    return checked(await http.post(f"{path}/items", json=items), schemas.Ingested)


async def view(http, path=A, **params):
    return checked(await http.get(path, params=params), schemas.Summary)


@pytest.mark.parametrize("items", [log_lines(400), orders(400)], ids=["text", "records"])
async def test_the_server_gives_the_librarys_summary(http, items):
    await made(http, A, items, window={"items": 200})
    found, expected = await view(http, vectors="true"), summarize(items, k=3, window={"items": 200})
    assert (found["value"], found["fitted"]) == (expected.value, expected.fitted)
    assert [item["data"] for item in found["items"]] == [item.data for item in expected.items]
    for reply in (
        await http.get(A, params={"format": "csv"}),
        await http.get(A, headers={"Accept": "text/csv"}),
    ):
        assert reply.content.decode() == expected.to_csv()
        assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''a.csv"
    assert reply.headers["etag"] != (await http.get(A)).headers["etag"]
    matches = checked(
        await http.post(f"{A}/match", json=[found["items"][1]["data"]]), schemas.Matches
    )
    assert matches["matches"] == [
        {
            "id": found["items"][1]["id"],
            "position": found["items"][1]["position"],
            "similarity": 1,
            "gain": 0,
        }
    ]
    assert (await view(http))["seen"] == 400


async def test_gzip_and_its_cap(http, monkeypatch):
    await http.put(A, json={"k": 2})
    zipped = TEXT | {"Content-Encoding": "gzip"}

    async def post(body, headers=zipped):
        return await http.post(f"{A}/items", content=body, headers=headers)

    assert (await post(gzip.compress(b"a\nb\n"))).json()["seen"] == 2
    assert (await post(gzip.compress(b"c\n"), TEXT)).json()["seen"] == 3
    assert "not whole gzip" in problem(await post(b"plain"), 422)["detail"]
    assert "twice" in problem(await post(gzip.compress(gzip.compress(b"a"))), 422)["detail"]
    problem(await post(b"a", TEXT | {"Content-Encoding": "br"}), 415)
    monkeypatch.setattr(limits, "BODY_BYTES", 10_000)
    assert "inflates" in problem(await post(gzip.compress(b"a\n" * 5001)), 413)["detail"]


async def test_skipping_is_reported_and_repeated_on_a_retry(http):
    await http.put(A, json={"k": 2})
    items, key = [[1], [1, 2], [3]], {"Idempotency-Key": "1"}
    for _ in range(2):
        reply = await http.post(f"{A}/items?on_error=skip", json=items, headers=key)
        ingested = checked(reply, schemas.Ingested)
        assert (ingested["ingested"], ingested["seen"], ingested["skipped"]) == (2, 2, 1)
        assert [(each["item"], each["code"]) for each in ingested["errors"]] == [
            (1, "invalid_item")
        ]
    assert (
        problem(await http.post(f"{A}/items?on_error=no", json=items), 422)["field"] == "on_error"
    )


async def test_first_batches_that_race_agree_on_one_type(http):
    await http.put(A, json={"k": 2})
    bodies = [{"size": 1}, {"text": "a"}, {"size": 2}, {"text": "b"}]
    replies = await asyncio.gather(*(http.post(f"{A}/items", json=body) for body in bodies))
    found = await view(http)
    expected = [200] * 4 if found["fitted"]["input"]["type"] == "record" else [422, 200] * 2
    assert ([reply.status_code for reply in replies], found["seen"]) == (
        expected,
        expected.count(200),
    )


async def test_a_quiet_window_expires_in_the_view_the_etag_the_list_and_the_history(
    http, monkeypatch
):
    await made(http, A, ["old"], window={"seconds": 800})
    await made(http, B, ["old"], window={"seconds": 800})
    tag, later = (await http.get(A)).headers["etag"], time.time() + 800
    assert (await http.get(A, headers={"If-None-Match": tag})).status_code == 304
    monkeypatch.setattr(time, "time", lambda: later)
    found = checked(await http.get(A, headers={"If-None-Match": tag}), schemas.Summary)
    assert (found["items"], found["value"], found["seen"], found["version"]) == ([], 0, 1, 2)
    page = checked(await http.get("/v1/summaries"), schemas.SummaryPage)
    assert [each["value"] for each in page["summaries"]] == [0, 0]
    history = checked(await http.get(f"{A}/history"), schemas.History)
    assert [(each["event"], each["data"]) for each in history["changes"]] == [
        ("arrival", None),
        ("departure", None),
    ]
    assert [point["value"] for point in history["points"]] == [1, 0]


async def test_late_items_are_reported(http):
    items = [{"text": "a", "t": t} for t in (500, 100, 9e9, 501)]
    reply = await made(http, A, items, window={"seconds": 60, "time_field": "t"})
    assert (reply["ingested"], reply["late"], reply["early"]) == (4, 1, 1)


async def test_an_erased_item_leaves_the_store(http, serving, store_url):
    await made(http, A, [{"id": "x/1", "text": "Xanthippe's secret"}, "other"])
    await http.post(f"{A}/items", json="more")
    async with serving(store_url) as second:
        assert len((await view(second))["items"]) == 3
        assert checked(await http.delete(f"{A}/items/x/1"), schemas.Erased)["erased"] == 1
        assert [item["id"] for item in (await view(second))["items"]] == [1, 2]
        assert b"x/1" not in (await second.get(f"{A}/history")).content
        store = open_store(store_url)
        journal = await store.read(Key("default", "summary", "a"), None, [], 0)
        await store.close()
    files = Path(store_url[len("sqlite:///") :]).parent.iterdir() if "sqlite" in store_url else []
    for stored in (journal.base, *journal.deltas, *map(Path.read_bytes, files)):
        assert b"Xanthippe" not in stored


async def test_pins_and_known_items(http):
    await made(http, A, ["red apple", "green pear", "blue plum"])
    assert checked(await http.put(f"{A}/known", json=["green pear"]), schemas.Given)["known"] == 1
    await http.put(f"{A}/pinned", content="ripe fig", headers=TEXT)
    assert checked(await http.put(f"{A}/pinned/2"), schemas.Given)["pinned"] == 2
    held = {item["data"]["text"]: item["pinned"] for item in (await view(http))["items"]}
    assert held == {"red apple": False, "blue plum": True, "ripe fig": True}
    problem(await http.delete(f"{A}/pinned/0"), 404)
    assert (await http.put(f"{A}/pinned", json=[])).json()["pinned"] == 0


async def test_reset_keeps_the_receipts_and_frees_the_type(http, serving, store_url):
    await http.put(A, json={"k": 2})
    key = {"Idempotency-Key": "1"}
    async with serving(store_url) as second:
        await second.post(f"{A}/items", json={"stray": 1}, headers=key)
        assert checked(await http.post(f"{A}/reset"), schemas.Edited) == {
            "seen": 0,
            "value": 0,
            "version": 2,
        }
        await second.post(f"{A}/items", json={"stray": 1}, headers=key)
        assert (await second.post(f"{A}/items", json={"text": "a"})).json()["seen"] == 1
    assert (await view(http))["fitted"]["input"]["type"] == "text"


async def test_a_snapshot_moves_between_names_and_the_library(http):
    stream = blobs(300).tolist()
    await made(http, A, stream[:200])
    saved = (await http.get(f"{A}/snapshot")).content
    for status in (201, 200):
        assert (
            checked(await http.put(f"{B}/snapshot", content=saved), schemas.Summary, status)["seen"]
            == 200
        )
    assert (await http.get(f"{B}/history")).json() == (await http.get(f"{A}/history")).json()
    await http.post(f"{B}/items", json=stream[200:])
    problem(await http.put(f"{B}/snapshot", content=saved), 409)
    summarizer = Summarizer.from_bytes(saved)
    summarizer.update(stream[200:])
    await http.put(f"{C}/snapshot", content=summarizer.to_bytes())
    assert (await view(http, B))["items"] == (await view(http, C))["items"]


async def test_bad_snapshots_and_models_that_are_not_allowed_are_refused(http):
    saved = Summarizer(k=1, input="text").to_bytes()
    state = image.decode(saved).changed
    model = {"type": "text", "encoder": {"type": "model", "name": "someone/else"}}
    state["identity"][1] = json.dumps({"k": 1, "input": model}).encode()
    for body, words in [
        (b"", "not a saved"),
        (saved[:-1], "checksum"),
        (image.encode_state(state), "not allowed"),
    ]:
        assert words in problem(await http.put(f"{A}/snapshot", content=body), 422)["detail"]
    assert (
        "SIEVED_MODELS" in problem(await http.put(A, json={"k": 1, "input": model}), 422)["detail"]
    )
    problem(await http.get(A), 404)


async def test_merging_by_name_and_by_snapshot_once(http):
    for path, text in [(A, "one"), (B, "two"), (C, "three")]:
        await made(http, path, [text])
    for _ in range(2):
        reply = await http.post(f"{A}/merge", json={"from": "b"}, headers={"Idempotency-Key": "1"})
        assert checked(reply, schemas.Merged)["seen"] == 2
    await http.post(f"{A}/merge", content=(await http.get(f"{C}/snapshot")).content)
    assert [item["data"]["text"] for item in (await view(http))["items"]] == ["one", "two", "three"]
    for names, status in [(["a"], 422), (["b", "b"], 422), (["nobody"], 404), ([], 422)]:
        problem(await http.post(f"{A}/merge", json={"from": names}), status)
    assert [(await view(http, path))["seen"] for path in (A, B)] == [3, 1]


async def test_a_merge_is_replayed_after_its_source_is_gone(http):
    for path in (A, B):
        await made(http, path, [{"id": "two\nlines", "text": path}])
    for _ in range(2):
        reply = await http.post(f"{A}/merge", json={"from": "b"}, headers={"Idempotency-Key": "1"})
        assert reply.json()["seen"] == 2
        await http.delete(B)
    assert (await http.delete(f"{A}/items/two%0Alines")).json()["erased"] == 2


async def test_an_import_serves_nothing_that_has_expired(http, monkeypatch):
    await made(http, A, ["old"], window={"seconds": 800})
    saved, now = (await http.get(f"{A}/snapshot")).content, time.time
    monkeypatch.setattr(time, "time", lambda: now() + 800)
    for status in (201, 200):
        reply = await http.put(f"{B}/snapshot", content=saved)
        assert checked(reply, schemas.Summary, status)["items"] == []


async def test_a_reference_is_stored_once_and_outlives_a_reset_and_a_move(http):
    queries = blobs(2000, 8).round(3).tolist()
    spec = {"k": 3, "objective": {"type": "facility_location", "reference": queries}}
    created = checked(await http.put(A, json=spec), schemas.Summary, 201)
    assert (created["spec"]["objective"]["reference"]["count"], created["seen"]) == (2000, 0)
    assert (await http.put(A, json=spec)).status_code == 200
    assert (await http.put(A, json=created["spec"])).status_code == 200
    problem(await http.put(A, json=created["spec"] | {"k": 4}), 422)
    assert "digest" in problem(await http.put(B, json=created["spec"]), 422)["detail"]
    problem(await http.post(f"{A}/items", json=["a text"]), 422)
    items = blobs(300, 8, seed=1).tolist()
    value = (await http.post(f"{A}/items", json=items)).json()["value"]
    await http.post(f"{A}/reset")
    await http.put(f"{C}/snapshot", content=(await http.get(f"{A}/snapshot")).content)
    assert (await http.post(f"{C}/items", json=items)).json()["value"] == value
    queries[0][0] += 1
    problem(await http.put(A, json=spec), 409)
