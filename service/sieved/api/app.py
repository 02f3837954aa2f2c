"""Puts the application together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

import sieved
from sieved.api import catalogue, openapi, problems
from sieved.api.access import DOCS_ASSETS, AccessGuard
from sieved.api.health import health_router
from sieved.api.requests import BodyReader
from sieved.api.settings import Settings
from sieved.api.shortcut import PostShortcut
from sieved.api.summaries import ingest_endpoint, summaries_router
from sieved.engine.engine import Engine
from sieved.store import open_store
from sieved.summary.reducer import SummaryReducer
from sieved.summary.warm_up import warm_up_steps


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings.of_this_worker()
    engine = Engine(open_store(settings.store), [SummaryReducer], settings.cache_bytes)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        warming = asyncio.create_task(engine.threads.warm_up(warm_up_steps()))
        yield
        warming.cancel()
        await engine.store.close()

    # /docs serves its own scripts: one from a CDN could read everything on an open server.
    app: FastAPI = FastAPIOffline(
        title="sieved",
        summary=sieved.__doc__,
        version=sieved.__version__,
        lifespan=lifespan,
        static_url=DOCS_ASSETS,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
    )
    bodies = BodyReader()
    for router in (summaries_router(engine, bodies), catalogue.router, health_router(engine)):
        app.include_router(router)
    ingest = ingest_endpoint(engine, bodies)
    app.add_middleware(PostShortcut, path="/v1/summaries/{name}/items", endpoint=ingest)
    app.add_middleware(AccessGuard, admin_key_hash=settings.admin_key_hash)
    problems.install(app)
    openapi.complete(app)
    return app
