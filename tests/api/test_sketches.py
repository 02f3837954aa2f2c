import re

import pytest

from sieved import Sketch
from sieved.api import sketch_schemas as schemas
from tests.api.replies import checked, problem

pytestmark = pytest.mark.anyio

PAGES = {"type": "heavy_hitters", "field": "page", "top": 2}
VISITS = [{"page": page} for page in "aababc"]


@pytest.fixture
async def pages(http):
    checked(await http.put("/v1/sketches/pages", json=PAGES), schemas.Sketch, 201)
    checked(await http.post("/v1/sketches/pages/items", json=VISITS), schemas.SketchIngested)
    return "/v1/sketches/pages"


async def top(http, path):
    return {each["key"]: each["count"] for each in (await http.get(path)).json()["top"]}


async def test_a_sketch_is_created_fed_read_listed_and_deleted(http, pages):
    assert (await http.put(pages, json=PAGES)).status_code == 200
    assert "another top" in problem(await http.put(pages, json=PAGES | {"top": 3}), 409)["detail"]
    assert problem(await http.put(pages, json={"type": "distinct"}), 409)["code"] == "spec_conflict"
    view = checked(reply := await http.get(pages), schemas.Sketch)
    assert (view["seen"], view["others"], await top(http, pages)) == (6, 1, {"a": 3, "b": 2})
    assert (await http.get(pages, headers={"If-None-Match": reply.headers["etag"]})).is_redirect
    (listed,) = checked(await http.get("/v1/sketches"), schemas.SketchPage)["sketches"]
    assert listed.items() <= view.items()
    assert (await http.get("/v1/summaries")).json()["summaries"] == []
    assert (await http.delete(pages)).status_code == 204
    assert problem(await http.get(pages), 404)["detail"] == "there is no sketch named 'pages'"


async def test_a_retry_counts_once_and_another_process_sees_it(http, pages, serving, store_url):
    async with serving(store_url) as other:
        for client in (http, other, http):
            reply = await client.post(f"{pages}/items", json="b", headers={"Idempotency-Key": "1"})
            assert reply.json()["seen"] == 7
        await other.post(f"{pages}/items", json=["b"])
    assert await top(http, pages) == {"b": 4, "a": 3}


async def test_snapshots_merges_and_resets(http, pages):
    saved = (await http.get(f"{pages}/snapshot")).content
    assert Sketch.from_bytes(saved).read()["total"] == 6
    checked(await http.put("/v1/sketches/copy/snapshot", content=saved), schemas.Sketch, 201)
    checked(await http.post(f"{pages}/merge", json={"from": "copy"}), schemas.SketchMerged)
    assert (await http.post(f"{pages}/merge", content=saved)).json()["merged"] == 6
    assert await top(http, pages) == {"a": 9, "b": 6}
    other = Sketch(**PAGES, seed=1).to_bytes()
    assert "in seed" in problem(await http.post(f"{pages}/merge", content=other), 422)["detail"]
    refusal = problem(await http.put("/v1/summaries/copy/snapshot", content=saved), 422)
    assert "it is a sketch" in refusal["detail"]
    assert checked(await http.post(f"{pages}/reset"), schemas.SketchFigures)["seen"] == 0
    assert await top(http, pages) == {}


async def test_every_form_of_query(local):
    await local.put("/v1/sketches/s", json=PAGES)
    reply = await local.post("/v1/sketches/s/files?filename=v.csv", content=b"page,n\na,1\na,2\n")
    assert checked(reply, schemas.SketchIngestedFile)["ingested"] == 2
    for body in (
        {"json": {"keys": ["a", 7]}},
        {"json": {"items": [{"page": "a"}, {"page": 7}]}},
        {"json": ["a", 7]},
        {"content": b"a\n7\n", "headers": {"Content-Type": "text/plain"}},
    ):
        answer = checked(await local.post("/v1/sketches/s/query", **body), schemas.SketchAnswer)
        assert [each["count"] for each in answer["counts"]] == [2, 0]
    await local.put("/v1/sketches/d", json={"type": "distinct"})
    for path, body in (("?confidence=0.9", None), ("", {"confidence": 0.9})):
        reply = await local.post(f"/v1/sketches/d/query{path}", json=body)
        assert checked(reply, schemas.SketchAnswer)["confidence"] == 0.9


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("PUT", "new", {}, 422, "'type': choose from distinct, heavy_hitters, neighbors, graph"),
        ("PUT", "new", {"type": "distinct", "feld": "a"}, 422, "did you mean 'field'"),
        ("POST", "s/query", {"key": "a"}, 422, "'keys': it is missing"),
        ("POST", "s/query", {"keys": [], "items": []}, 422, "not both"),
        ("POST", "s/query", {"keys": ["a", {}]}, 422, "item 1"),
        ("POST", "d/query", {"keys": ["a"]}, 422, "is asked no items or keys"),
        ("POST", "none/query", {}, 404, "no sketch named"),
        ("GET", "s/sparsifier", None, 422, "only a sketch of a graph"),
        ("DELETE", "d/items/a", None, 422, "no items to erase"),
    ],
)
async def test_refusals_name_their_cause(local, method, path, body, status, cause):
    await local.put("/v1/sketches/s", json=PAGES)
    await local.put("/v1/sketches/d", json={"type": "distinct"})
    reply = await local.request(method, f"/v1/sketches/{path}", json=body)
    assert re.search(cause, problem(reply, status)["detail"])


async def test_a_read_key_may_ask_and_quotas_count_sketches(local):
    await local.put("/v1/tenants/acme", json={"quotas": {"summaries": 1}})
    key = (await local.post("/v1/tenants/acme/keys", json={"role": "read"})).json()["key"]
    admin, reader = {"X-Tenant": "acme"}, {"Authorization": f"Bearer {key}"}
    await local.put("/v1/sketches/s", json={"type": "distinct"}, headers=admin)
    assert (await local.put("/v1/summaries/s", json={"k": 1}, headers=admin)).status_code == 403
    assert (await local.post("/v1/sketches/s/query", headers=reader)).status_code == 200
    assert (await local.post("/v1/sketches/s/items", json="a", headers=reader)).status_code == 403
    assert (await local.post("/v1/sketches/s/query")).status_code == 404


async def test_a_brief_read_has_the_input_and_builds_no_index(http, pages, monkeypatch):
    assert "top" not in checked(await http.get(f"{pages}?brief=true"), schemas.Sketch)
    await http.put(near := "/v1/sketches/near", json={"type": "neighbors"})
    await http.post(f"{near}/items", json=[[1, 2]])
    monkeypatch.delattr("sieved.sketches.neighbors.index.Index.segments")
    view = checked(await http.get(f"{near}?brief=true"), schemas.Sketch)
    assert (view["held"], view["fitted"]["input"]["type"]) == (1, "vector")
