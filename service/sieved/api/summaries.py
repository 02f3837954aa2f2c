"""/v1/summaries"""

from typing import Any
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Request, Response

from sieved import limits
from sieved.api import openapi, schemas
from sieved.api.access import caller_of
from sieved.api.pages import Paging
from sieved.api.problems import documented
from sieved.api.requests import (
    BodyReader,
    idempotency_key_of,
    media_type_of,
    refuse_other_parameters,
)
from sieved.api.shortcut import Endpoint
from sieved.engine.engine import Engine
from sieved.names import check_name
from sieved.store.base import Key
from sieved.summary.reducer import SummaryReducer


def _key(request: Request, name: str) -> Key:
    return Key(caller_of(request).tenant, SummaryReducer.kind, check_name(name, "name"))


def _json(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    encoded = content if isinstance(content, bytes) else msgspec.json.encode(content)
    return Response(encoded, status, headers, "application/json")


def ingest_endpoint(engine: Engine, bodies: BodyReader) -> Endpoint:
    async def ingest(request: Request, name: str) -> Response:
        """Takes all the items or none, and answers once they are committed."""
        refuse_other_parameters(request)
        key, idempotency_key = _key(request, name), idempotency_key_of(request)
        async with bodies.read(request, limits.BODY_BYTES) as body:
            reply = await engine.ingest(key, body, media_type_of(request), idempotency_key)
        headers = {"Idempotent-Replayed": "true"} if reply.replayed else None
        return _json(reply.fields, headers=headers)

    return ingest


def summaries_router(engine: Engine, bodies: BodyReader) -> APIRouter:
    router = APIRouter(
        prefix="/v1", tags=["summaries"], responses=documented(401, 403, 422, 429, 503)
    )

    router.post(
        "/summaries/{name}/items",
        response_model=schemas.Ingested,
        responses=documented(404, 413, 415),
        openapi_extra=openapi.INGEST,
    )(ingest_endpoint(engine, bodies))

    @router.get(
        "/summaries/{name}",
        response_model=schemas.Summary,
        responses={304: {"description": "If-None-Match holds the current ETag"}, **documented(404)},
    )
    async def read_summary(request: Request, name: str, vectors: bool = False) -> Response:
        """The items that best stand for the stream so far."""
        refuse_other_parameters(request, "vectors")
        key = _key(request, name)
        revision = await engine.latest(key)
        headers = {"ETag": f'"{revision.head.commit_id}"', "Cache-Control": "private, no-cache"}
        known = request.headers.get("if-none-match", "")
        if known == "*" or headers["ETag"] in known:
            return Response(status_code=304, headers=headers)
        return _json(await engine.view(key, revision, vectors=vectors), headers=headers)

    @router.put(
        "/summaries/{name}",
        status_code=201,
        response_model=schemas.Summary,
        responses={
            200: {"model": schemas.Summary, "description": "It exists with this spec"},
            **documented(409, 413),
        },
        openapi_extra=openapi.CREATE,
    )
    async def create_summary(request: Request, name: str) -> Response:
        """Safe to repeat: the same spec again changes nothing."""
        refuse_other_parameters(request)
        key = _key(request, name)
        revision, created = await engine.create(key, await bodies.spec(request))
        view = await engine.view(key, revision, vectors=False)
        return _json(view, 201 if created else 200, {"Location": f"/v1/summaries/{quote(name)}"})

    @router.delete("/summaries/{name}", status_code=204, responses=documented(404))
    async def delete_summary(request: Request, name: str) -> Response:
        refuse_other_parameters(request)
        await engine.delete(_key(request, name))
        return Response(status_code=204)

    @router.get("/summaries", response_model=schemas.SummaryPage)
    async def list_summaries(request: Request, paging: Paging) -> Response:
        outlines = engine.outlines(caller_of(request).tenant, SummaryReducer.kind, paging.after)
        page, following = await paging.take(outlines, lambda outline: str(outline["name"]))
        return _json({"summaries": page, "next": following})

    return router
