"""Creating, feeding, listing and deleting reducers of any kind."""

from functools import partial

from fastapi import APIRouter, Request, Response

from sieved import limits
from sieved.api import openapi
from sieved.api.access import caller_of
from sieved.api.learned_models import with_learners
from sieved.api.pages import Paging
from sieved.api.problems import documented
from sieved.api.replies import json_reply, written
from sieved.api.requests import (
    BodyReader,
    Name,
    idempotency_key_of,
    media_type_of,
    refuse_other_parameters,
    skips_bad_items,
)
from sieved.api.resources import FED, Resource
from sieved.api.shortcut import Endpoint
from sieved.engine.engine import Engine, Front
from sieved.errors import InvalidSpec


def ingest_endpoint(engine: Engine, bodies: BodyReader, resource: Resource) -> Endpoint:
    @resource.feeding
    async def ingest(request: Request, name: str) -> Response:
        """Takes all the items or none, and answers once they are committed."""
        refuse_other_parameters(request, "on_error")
        key, idempotency_key = resource.key(request, name), idempotency_key_of(request)
        media_type, skip = media_type_of(request), skips_bad_items(request)
        async with bodies.read(request, limits.BODY_BYTES) as body:
            reply = await engine.ingest(key, body, media_type, idempotency_key, skip)
        return written(reply)

    return ingest


def collection_router(
    engine: Engine, front: Front, bodies: BodyReader, resource: Resource
) -> APIRouter:
    router, models = resource.router(""), resource.models

    if resource in FED:
        router.post(
            "/{name}/items",
            response_model=models.ingested,
            responses=documented(404, 413, 415),
            openapi_extra=openapi.INGEST,
        )(ingest_endpoint(engine, bodies, resource))

    @router.put(
        "/{name}",
        status_code=201,
        response_model=models.view,
        responses=openapi.existing(models.view) | documented(409, 413),
        openapi_extra=resource.spec,
    )
    @resource.operation
    async def create_one(request: Request, name: Name) -> Response:
        """Safe to repeat: the same spec again changes nothing."""
        key = resource.key(request, name)
        async with bodies.read(request, resource.spec_bytes) as body:
            create = partial(front.create, key, bytes(body))
            try:
                made = await with_learners(engine, request, create)
            except InvalidSpec:  # as is one that was read back, with a digest in place of a list
                if not (existing := await engine.showing(key, bytes(body))):
                    raise
                made = existing, False
            return await resource.created(front, key, *made)

    @router.delete("/{name}", status_code=204, responses=documented(404))
    @resource.operation
    async def delete_one(request: Request, name: Name) -> Response:
        await front.delete(resource.key(request, name))
        return Response(status_code=204)

    @router.get("", response_model=models.page)
    @resource.operation
    async def list_all(request: Request, paging: Paging) -> Response:
        outlines = front.outlines(caller_of(request).tenant, resource.kind, paging.after)
        page, following = await paging.take(outlines, lambda outline: str(outline["name"]))
        return json_reply({resource.plural: page, "next": following})

    return router
