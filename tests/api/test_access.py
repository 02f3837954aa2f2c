import pytest

from sieved.keys import hash_key

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Origin": "http://localhost:8000"}, 200),
        ({"Host": "example.test"}, 403),
        ({"Host": "127.0.0.1.example.test"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
async def test_an_open_server_is_for_local_programs(http, headers, status):
    assert (await http.get("/v1/summaries", headers=headers)).status_code == status


async def test_with_an_admin_key_all_but_health_and_docs_need_it(serving, store_url):
    async with serving(store_url, admin_key_hash=hash_key(b"secret")) as http:
        for authorization in ("", "Bearer", "Bearer wrong", "Basic secret", b"Bearer \xff"):
            reply = await http.get("/v1/summaries", headers={"Authorization": authorization})
            assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")
        allowed = {"Authorization": "bearer secret", "Host": "example.test"}
        assert (await http.get("/v1/summaries", headers=allowed)).status_code == 200
        for path in ("/healthz", "/docs", "/openapi.json"):
            assert (await http.get(path)).status_code == 200


async def test_tenants_do_not_see_each_other(http):
    theirs = {"X-Tenant": "acme"}
    await http.put("/v1/summaries/a", json={"k": 1}, headers=theirs)
    assert (await http.get("/v1/summaries")).json()["summaries"] == []
    assert (await http.delete("/v1/summaries/a")).status_code == 404
    assert (await http.put("/v1/summaries/a", json={"k": 2})).status_code == 201
    assert (await http.get("/v1/summaries/a", headers=theirs)).json()["spec"]["k"] == 1
    assert (await http.get("/v1/summaries", headers={"X-Tenant": ""})).status_code == 422
