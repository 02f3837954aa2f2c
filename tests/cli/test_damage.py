"""Real servers on a store whose contents are damaged, or whose Redis is out of memory."""

import sqlite3
from contextlib import closing

import pytest
import redis

from sieved.store.base import Key
from sieved.store.redis import _keys
from tests.api.replies import problem
from tests.processes import RedisServer, sieved_server

PRIVATE = {"k": 1, "candidates": [{"id": "a", "vector": [0]}], "budget": {"epsilon": 1}}
KINDS = {
    "summary": ("summaries", {"k": 2, "window": {"seconds": 0.05}}),
    "sketch": ("sketches", {"type": "distinct"}),
    "private summary": ("private-summaries", PRIVATE),
    "learner": ("learners", {"names": ["a", "b"]}),
}


def flipped(image):
    return image[:-3] + bytes([image[-3] ^ 1]) + image[-2:]


class SqliteDamage:
    def __init__(self, path):
        self._path = path

    def _run(self, key, statement):
        query = "SELECT id FROM reducers WHERE tenant = ? AND kind = ? AND name = ?"
        with closing(sqlite3.connect(self._path, timeout=30)) as db, db:
            db.create_function("flipped", 1, flipped)
            assert db.execute(statement, db.execute(query, key).fetchone()).rowcount

    def flip_a_bit(self, key):
        self._run(key, "UPDATE images SET image = flipped(image) WHERE reducer = ?")

    def lose_the_changes(self, key):
        self._run(key, "DELETE FROM images WHERE reducer = ? AND version > 0")

    def lose_the_start(self, key):
        self._run(key, "DELETE FROM images WHERE reducer = ? AND version = 0")

    def change_the_outline(self, key):
        self._run(key, "UPDATE reducers SET outline = flipped(outline) WHERE id = ?")

    def change_the_receipt(self, key, name):
        self._run(key, "UPDATE receipts SET receipt = flipped(receipt) WHERE reducer = ?")


class RedisDamage:
    def __init__(self, client):
        self._client = client

    def flip_a_bit(self, key):
        self._client.set(base := _keys(key)[1], flipped(self._client.get(base)))

    def lose_the_changes(self, key):
        assert self._client.delete(_keys(key)[2])

    def lose_the_start(self, key):
        assert self._client.delete(_keys(key)[0])

    def _flip_a_field(self, name, field):
        self._client.hset(name, field, flipped(self._client.hget(name, field)))

    def change_the_outline(self, key):
        self._flip_a_field(_keys(key)[0], "outline")

    def change_the_receipt(self, key, name):
        self._flip_a_field(_keys(key)[3], name)


def served(url):
    """Its cache holds only the reducer that was used last, which is not what a test then reads."""
    return sieved_server(url, "--cache-mb", "1", limits={"MIB": 1}, ready_at="/healthz")


@pytest.fixture(scope="module")
def on_redis():
    with RedisServer() as store, redis.Redis.from_url(store.url) as client, served(store.url) as it:
        yield it.http, client
        assert not it.unexpected_errors


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def damageable(request, tmp_path_factory):
    if request.param == "redis":
        http, client = request.getfixturevalue("on_redis")
        yield http, RedisDamage(client)
        return
    with served(f"sqlite:///{(path := tmp_path_factory.mktemp('store') / 'db')}") as server:
        yield server.http, SqliteDamage(path)
        assert not server.unexpected_errors


def assert_is_refused(reply, name):
    found = problem(reply, 500)
    assert (found["code"], name in found["detail"]) == ("corrupt_state", True)


def names_in(http, collection):
    listed = http.get(f"/v1/{collection}").raise_for_status().json()[collection.replace("-", "_")]
    return [each["name"] for each in listed]


def key_for(http, tenant, **quotas):
    http.put(f"/v1/tenants/{tenant}", json={"quotas": quotas}).raise_for_status()
    issued = http.post(f"/v1/tenants/{tenant}/keys", json={"role": "write"})
    return {"Authorization": f"Bearer {issued.json()['key']}"}


@pytest.mark.parametrize("harm", ["flip_a_bit", "lose_the_changes", "lose_the_start"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_reducer_is_refused_by_name_until_it_is_deleted(damageable, kind, harm):
    (http, damage), (collection, spec) = damageable, KINDS[kind]
    bad, good = f"/v1/{collection}/{harm}", f"/v1/{collection}/good"
    route, body = ("sets", {}) if kind == "learner" else ("items", [[1]])
    body = ["a"] if kind == "sketch" else body
    for path in (bad, good):
        http.put(path, json=spec).raise_for_status()
        http.post(f"{path}/{route}", json=body).raise_for_status()
    getattr(damage, harm)(Key("default", kind, harm))
    for reply in (http.get(bad), http.post(f"{bad}/{route}", json=body), http.put(bad, json=spec)):
        assert_is_refused(reply, f"{kind} '{harm}'")
    assert "good" in names_in(http, collection)
    assert http.post(f"{good}/{route}", json=body).is_success
    assert (http.delete(bad).status_code, http.put(bad, json=spec).status_code) == (204, 201)


@pytest.mark.parametrize("harm", ["flip_a_bit", "lose_the_changes"])
def test_a_damaged_ledger_never_frees_its_budget(damageable, harm):
    (http, damage), name = damageable, f"ledger-{harm}"
    path = f"/v1/private-summaries/{name}"
    http.put(path, json=PRIVATE).raise_for_status()
    http.post(f"{path}/releases", json={"epsilon": 1}).raise_for_status()
    http.put("/v1/private-summaries/good", json=PRIVATE).raise_for_status()
    getattr(damage, harm)(Key("default", "privacy ledger", name))
    assert_is_refused(http.post(f"{path}/releases", json={"epsilon": 1}), name)
    assert "good" in names_in(http, "private-summaries")
    assert http.delete(path).status_code == 204
    assert_is_refused(http.put(path, json=PRIVATE), name)


def test_a_damaged_outline_harms_neither_the_list_nor_the_quota(damageable):
    http, damage = damageable
    key = key_for(http, "listing", summaries=2)
    size = http.put("/v1/summaries/a", json={"k": 1}, headers=key).json()["bytes"]
    damage.change_the_outline(Key("listing", "summary", "a"))
    made = [http.put(f"/v1/summaries/{name}", json={"k": 1}, headers=key) for name in "bc"]
    assert [reply.status_code for reply in made] == [201, 403]
    listed = http.get("/v1/summaries", headers=key).json()["summaries"]
    assert [(each["name"], each["bytes"]) for each in listed] == [("a", size), ("b", size)]
    http.put("/v1/private-summaries/outline", json=PRIVATE).raise_for_status()
    before = http.get("/v1/private-summaries").json()
    damage.change_the_outline(Key("default", "private summary", "outline"))
    assert http.get("/v1/private-summaries").json() == before


def test_a_damaged_receipt_is_refused_by_name_and_its_write_is_not_repeated(damageable):
    (http, damage), path = damageable, "/v1/sketches/receipt"

    def send(key):
        return http.post(f"{path}/items", json=["a"], headers={"Idempotency-Key": key})

    http.put(path, json={"type": "distinct"}).raise_for_status()
    send("first").raise_for_status()
    damage.change_the_receipt(Key("default", "sketch", "receipt"), "first")
    assert_is_refused(send("first"), "sketch 'receipt'")
    assert send("second").json()["seen"] == 2


def test_a_damaged_tenant_is_refused_and_can_be_made_again_with_its_data(damageable):
    (http, damage), path = damageable, "/v1/summaries/kept"
    key, other = key_for(http, "bad"), key_for(http, "good", requests_per_second=1000)
    for headers in (key, other):
        http.put(path, json={"k": 1}, headers=headers).raise_for_status()
    damage.flip_a_bit(Key("", "tenant", "bad"))
    damage.flip_a_bit(Key("", "rate", "good"))
    for reply in (http.get(path, headers=key), http.put("/v1/tenants/bad")):
        assert_is_refused(reply, "tenant 'bad'")
    assert all(http.get(path, headers=other).is_success for _ in range(101))  # past one draw
    assert {"bad", "good"} <= set(names_in(http, "tenants"))
    assert http.delete("/v1/tenants/bad").status_code == 204
    assert http.get(path, headers=key_for(http, "bad")).is_success
    assert http.get(path, headers=key).status_code == 401


def test_a_damaged_subscription_is_refused_and_the_admin_can_delete_it(damageable):
    (http, damage), spec = damageable, {"topic": "events", "summary": "any"}
    for name in ("bad", "good"):
        http.put(f"/v1/subscriptions/{name}", json=spec).raise_for_status()
    damage.flip_a_bit(Key("", "subscription", "default/bad"))
    path = "/v1/subscriptions/bad"
    as_tenant = http.delete(path, headers=key_for(http, "default"))
    for reply in (http.get(path), http.put(path, json=spec), as_tenant):
        assert_is_refused(reply, "default/bad")
    assert names_in(http, "subscriptions") == ["good"]
    assert (http.delete(path).status_code, http.put(path, json=spec).status_code) == (204, 201)


def test_with_redis_out_of_memory_a_tenant_can_still_read_and_delete(on_redis):
    http, client = on_redis
    key, path = key_for(http, "full", requests_per_second=10), "/v1/sketches/full"
    for each in (path, f"{path}-too"):
        http.put(each, json={"type": "distinct"}, headers=key).raise_for_status()
    client.config_set("maxmemory", 1)
    try:
        refused = http.post(f"{path}/items", json=["a"], headers=key)
        assert problem(refused, 503)["code"] == "store_unavailable"
        assert http.get(path, headers=key).json()["seen"] == 0
        assert http.delete(f"{path}-too", headers=key).status_code == 204
    finally:
        client.config_set("maxmemory", 0)
    assert http.post(f"{path}/items", json=["a"], headers=key).json()["seen"] == 1
