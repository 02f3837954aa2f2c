"""Requests of very many tiny parts, which would take far more memory than their text."""

import asyncio
import gzip
from collections import Counter
from functools import partial

import pytest
from pydantic import ValidationError

from sieved import limits
from sieved.api.learner_schemas import Values
from sieved.learning.spec import LearnerSpec
from sieved.privacy.spec import PrivateSpec
from sieved.sketches.graph.options import GraphQuestion
from tests.api.replies import problem

pytestmark = pytest.mark.anyio

NULLS = [None] * 1000
WIDE = {str(number): 0 for number in range(limits.MEMBERS + 1)}


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (LearnerSpec, {"support": [NULLS, NULLS]}),
        (Values, {"values": NULLS}),
        (PrivateSpec, {"candidates": [{"id": 1, "vector": NULLS}] * 10}),
        (GraphQuestion, {"cut": NULLS}),
    ],
)
def test_a_list_stops_at_its_first_fault(model, fields):
    with pytest.raises(ValidationError) as raised:
        model.model_validate(fields)
    assert raised.value.error_count() < 10


async def test_a_spec_of_too_many_parts_is_refused(local):
    for spec, cause in (
        (WIDE, "200000 fields"),
        ({"support": [[]] * limits.SPEC_CONTAINERS}, "lists and objects"),
    ):
        assert cause in problem(await local.put("/v1/learners/x", json=spec), 422)["detail"]


@pytest.mark.parametrize("path", ["summaries/x/items", "select"])
async def test_a_large_body_is_counted_before_it_is_decoded(local, path):
    await local.put("/v1/summaries/x", json={"k": 1})
    deep, headers = b"[" * 99 + b"]" * 99, {"Content-Type": "application/json"}
    for start, part, cause in (
        (b"[", b"{},", "2000000 items"),
        (b"[" + deep + b",", b"{},", "2000000 items"),
        (b'{"scores": [', b"[],", "2000000 items"),
        (b"{", b'"":0,', "200000 fields"),
    ):
        reply = await local.post(f"/v1/{path}", content=start + part * 6_000_000, headers=headers)
        assert cause in problem(reply, 422)["detail"]


async def test_a_model_of_few_elements_evaluates_only_so_many_sets(local):
    path = "/v1/learners/x"
    await local.put(path, json={"n": 1})
    while (page := (await local.post(f"{path}/sets")).json()["page"])["count"]:
        told = {"batch": page["batch"], "start": 0, "values": list(map(len, page["sets"]))}
        await local.post(f"{path}/values", json=told)
    for asked in (
        {"packed": "AAAA" * limits.EVALUATED_SETS},
        {"sets": [[0] * (limits.EVALUATED_NAMES + 2)]},
    ):
        reply = await local.post(f"{path}/evaluate", json=asked)
        assert problem(reply, 422)["code"] == "limit_exceeded"


@pytest.mark.parametrize("path", ["items", "files"])
async def test_gzip_may_have_members_and_padding_but_not_be_mostly_waste(local, path):
    await local.put("/v1/summaries/x", json={"k": 1})
    send = partial(local.post, f"/v1/summaries/x/{path}", headers={"Content-Type": "text/plain"})
    line, size = gzip.compress(b"a line\n"), limits.GZIP_WASTE_BYTES + 100_000
    assert (await send(content=(line + bytes(20_000)) * 3)).json()["ingested"] == 3
    named = b"\x1f\x8b\x08\x08" + bytes(6) + b"a" * size
    for waste in (bytes(size), gzip.compress(b"") * (size // 20), named):
        assert "mostly padding" in problem(await send(content=line + waste), 422)["detail"]


async def test_small_requests_that_have_waited_long_keep_out_more(local, monkeypatch):
    await local.put("/v1/summaries/x", json={"k": 1})
    monkeypatch.setattr(limits, "WAITING_SECONDS", -1)
    send = partial(local.post, "/v1/summaries/x/items", json=[[1]])
    replies = await asyncio.gather(*(send() for _ in range(100)))
    statuses = Counter(reply.status_code for reply in replies)
    assert statuses == {200: limits.FEW_REQUESTS, 429: 100 - limits.FEW_REQUESTS}
    assert (await send()).json()["seen"] == statuses[200] + 1


@pytest.mark.parametrize("path", ["items", "files"])
async def test_a_npy_header_may_hold_any_expression(local, path):
    await local.put("/v1/summaries/x", json={"k": 1})
    for shape in ("-" * 9000 + "1", f"(0x{'f' * 9000}, 1)", str((2**62,) * 300), f"{10**400}+1j"):
        header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}\n".encode()
        body = b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header
        headers = {"Content-Type": "application/x-npy"}
        reply = await local.post(f"/v1/summaries/x/{path}", content=body, headers=headers)
        assert problem(reply, 422)["code"] == "malformed_body"


@pytest.mark.parametrize(
    ("path", "spec"), [("summaries/x", {"k": 1}), ("sketches/x", {"type": "distinct"})]
)
async def test_merges_cannot_double_a_count_until_it_is_unreadable(local, path, spec):
    await local.put(path := f"/v1/{path}", json=spec)
    await local.post(f"{path}/items", json={"key": 1, "vector": [1]})
    for _ in range(54):
        snapshot = (await local.get(f"{path}/snapshot")).content
        reply = await local.post(f"{path}/merge", content=snapshot)
    assert problem(reply, 422)["code"] == "limit_exceeded"
    assert (await local.get(path)).json()["seen"] == limits.MERGED_ITEMS
