"""/v1/tenants"""

from fastapi import APIRouter, Depends, Request, Response

from sieved.api import openapi, schemas
from sieved.api.access import admin_only
from sieved.api.pages import Paging
from sieved.api.problems import documented
from sieved.api.requests import BodyReader, Name
from sieved.engine.engine import Engine
from sieved.engine.tenants import KeySpec, TenantSpec
from sieved.errors import CorruptState, NotEmpty
from sieved.kafka.subscriptions import Subscriptions


def tenants_router(engine: Engine, subscriptions: Subscriptions, bodies: BodyReader) -> APIRouter:
    router = APIRouter(
        prefix="/v1/tenants",
        tags=["tenants"],
        dependencies=[Depends(admin_only)],
        responses=documented(401, 403, 404, 422, 503),
    )
    tenants = engine.tenants

    @router.get("/{name}")
    async def read_tenant(name: Name) -> schemas.Tenant:
        tenant, usage = await tenants.documents.get(name), await engine.quotas.usage(name)
        return schemas.Tenant(
            name=name, spec=tenant.spec, usage=usage, keys=list(tenant.keys.values())
        )

    @router.put(
        "/{name}",
        status_code=201,
        responses=openapi.existing(schemas.Tenant) | documented(409, 413),
        openapi_extra=openapi.TENANT,
    )
    async def create_tenant(request: Request, response: Response, name: Name) -> schemas.Tenant:
        """The same spec again gives 200."""
        if not await tenants.create(name, TenantSpec.parse(await bodies.spec(request) or b"{}")):
            response.status_code = 200
        engine.quotas.forget(name)
        return await read_tenant(name)

    @router.patch(
        "/{name}",
        responses=documented(413),
        openapi_extra=openapi.patch(quota={"quotas": {"summaries": 500}}),
    )
    async def change_tenant(request: Request, name: Name) -> schemas.Tenant:
        await tenants.patch(name, await bodies.spec(request))
        engine.quotas.forget(name)
        return await read_tenant(name)

    @router.delete("/{name}", status_code=204, responses=documented(409))
    async def delete_tenant(name: Name) -> None:
        """Revokes its keys. It must be empty, or a later tenant of that name would get its data."""
        try:
            summaries = (await read_tenant(name)).usage.summaries
            subscribed = await subscriptions.count(name)
        except CorruptState:  # to make it again is the only repair that keeps its data
            summaries = subscribed = 0
        if summaries or subscribed:
            raise NotEmpty(
                "delete the tenant's subscriptions, and all its summaries and sketches, first"
            )
        await tenants.documents.delete(name)
        await engine.rates.windows.delete(name)

    @router.get("")
    async def list_tenants(paging: Paging) -> schemas.TenantPage:
        names, following = await paging.take(tenants.documents.names(after=paging.after), str)
        return schemas.TenantPage(
            tenants=[schemas.Named(name=name) for name in names], next=following
        )

    @router.post(
        "/{name}/keys", status_code=201, responses=documented(413), openapi_extra=openapi.KEY
    )
    async def issue_key(request: Request, response: Response, name: Name) -> schemas.IssuedKey:
        """The key is shown only in this reply."""
        record, key = await tenants.issue_key(name, KeySpec.parse(await bodies.spec(request)))
        response.headers["Cache-Control"] = "no-store"
        return schemas.IssuedKey(**record.model_dump(), key=key)

    @router.get("/{name}/keys")
    async def list_keys(name: Name) -> schemas.Keys:
        return schemas.Keys(keys=list((await tenants.documents.get(name)).keys.values()))

    @router.delete("/{name}/keys/{key_id}", status_code=204)
    async def revoke_key(name: Name, key_id: str) -> None:
        """Takes effect at once, in every process."""
        await tenants.revoke_key(name, key_id)

    return router
