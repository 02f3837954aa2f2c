"""What the routes of a summary have in common."""

from typing import Any
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Request, Response

from sieved.api.access import caller_of
from sieved.api.problems import documented
from sieved.engine.engine import Engine
from sieved.engine.receipts import Reply
from sieved.engine.revision import Revision
from sieved.names import check_name
from sieved.store.base import Key
from sieved.summary.reducer import SummaryReducer


def router_below_a_summary() -> APIRouter:
    refusals = documented(401, 403, 404, 422, 429, 503)
    return APIRouter(prefix="/v1/summaries/{name}", tags=["summaries"], responses=refusals)


def summary_key(request: Request, name: str) -> Key:
    return Key(caller_of(request).tenant, SummaryReducer.kind, check_name(name, "name"))


def json_reply(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    encoded = content if isinstance(content, bytes) else msgspec.json.encode(content)
    return Response(encoded, status, headers, "application/json")


def written(reply: Reply) -> Response:
    return json_reply(
        reply.fields, 200, {"Idempotent-Replayed": "true"} if reply.replayed else None
    )


async def created(engine: Engine, key: Key, revision: Revision, is_new: bool) -> Response:
    view = await engine.view(key, revision, vectors=False)
    return json_reply(
        view, 201 if is_new else 200, {"Location": f"/v1/summaries/{quote(key.name)}"}
    )


def attachment(file_name: str) -> dict[str, str]:
    disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='')}"
    return {"Content-Disposition": disposition, "X-Content-Type-Options": "nosniff"}
