"""Records and ledgers as the store held them in format 3. Never regenerate these files."""

import json
from pathlib import Path

import pytest

from tests.state.stores import laid_out

pytestmark = pytest.mark.anyio

FOLDER = Path(__file__).parents[1] / "state" / "format-3" / "private"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())
PATH = "/v1/private-summaries"


@pytest.fixture
async def stored(serving, tmp_path):
    async with serving(laid_out(FOLDER / "store.sql", tmp_path)) as client:
        yield client


def release(http, name, epsilon=999.95):
    return http.post(f"{PATH}/{name}/releases", json={"epsilon": epsilon})


async def chosen(http, name):
    return (await release(http, name)).json()["items"][0]["id"]


@pytest.mark.parametrize(
    ("name", "before", "more", "after"),
    [
        # It keeps vectors. If these riders are known again, the pier serves a quarter of each.
        ("stands", "pier", [{"rider": each, "vector": [99]} for each in ["bo", 7] * 3], "park"),
        ("topics", 1, [[1, 0, 0]] * 2, 0),  # it keeps utilities
    ],
)
async def test_it_keeps_its_records_releases_and_what_it_spent(stored, name, before, more, after):
    view, expected = (await stored.get(f"{PATH}/{name}")).json(), EXPECTED[name]
    for field in ("unit", "budget", "spent", "remaining", "releases"):
        assert view[field] == expected[field]
    assert (await stored.put(f"{PATH}/{name}", json=expected["spec"])).status_code == 200
    assert await chosen(stored, name) == before
    assert (await stored.post(f"{PATH}/{name}/items", json=more)).is_success
    assert await chosen(stored, name) == after
    assert (await release(stored, name, 0.01)).json()["code"] == "budget_exhausted"


async def test_a_deleted_name_keeps_what_it_spent(stored):
    spec = EXPECTED["stands"]["spec"]
    for change in ({"budget": 4000}, {"person_field": "trip"}):
        assert (await stored.put(f"{PATH}/deleted", json=spec | change)).status_code == 409
    view = (await stored.put(f"{PATH}/deleted", json=spec)).json()
    assert (view["spent"], view["releases"]) == ({"epsilon": 1000.1, "delta": 1e-6}, [])
