"""Puts the application together."""

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

import sieved
from sieved.api import catalogue, openapi, problems
from sieved.api.about import about_router
from sieved.api.access import DOCS_ASSETS, AccessGuard
from sieved.api.collections import collection_router, ingest_endpoint
from sieved.api.dashboard import dashboard_router
from sieved.api.edits import edits_router
from sieved.api.events import events_router
from sieved.api.files import files_router
from sieved.api.given import given_router
from sieved.api.health import health_router
from sieved.api.learners import learners_router
from sieved.api.measuring import Measuring
from sieved.api.private_summaries import private_router
from sieved.api.requests import BodyReader
from sieved.api.resources import FED, PRIVATE_SUMMARIES, RESOURCES, SKETCHES, SUMMARIES
from sieved.api.selection import selection_router
from sieved.api.service import Service
from sieved.api.settings import Settings
from sieved.api.shortcut import IngestShortcut
from sieved.api.sketches import sketches_router
from sieved.api.spool import Spool
from sieved.api.subscriptions import subscriptions_router
from sieved.api.summaries import summaries_router
from sieved.api.tenants import tenants_router
from sieved.engine.private import PrivateSummaries


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings.of_this_worker()
    service = Service(settings)
    # /docs serves its own scripts: one from a CDN could read everything on an open server.
    app: FastAPI = FastAPIOffline(
        title="sieved",
        summary=sieved.__doc__,
        version=sieved.__version__,
        lifespan=lambda app: service.running(),
        static_url=DOCS_ASSETS,
        redoc_url=None,
        # It would see private writes.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        swagger_ui_parameters={"validatorUrl": None},
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
    )
    if settings.serves_api:
        _add_api(app, service, settings)
    app.include_router(health_router(service.engine, guarded=settings.serves_api))
    app.add_middleware(Measuring)
    problems.install(app)
    openapi.complete(app)
    return app


def _add_api(app: FastAPI, service: Service, settings: Settings) -> None:
    engine, subscriptions = service.engine, service.subscriptions
    bodies, spool = BodyReader(engine.threads.turns), Spool(engine.threads.turns)
    private = PrivateSummaries(engine)
    for resource in RESOURCES:
        front = private if resource is PRIVATE_SUMMARIES else engine
        app.include_router(collection_router(engine, front, bodies, resource))
        app.include_router(events_router(engine, front, resource))
    for resource in FED:
        app.include_router(files_router(engine, spool, resource))
    for resource in (SUMMARIES, SKETCHES):
        app.include_router(edits_router(engine, bodies, resource))
    app.include_router(summaries_router(engine, bodies))
    app.include_router(given_router(engine, bodies))
    app.include_router(sketches_router(engine, bodies))
    app.include_router(private_router(engine, private, bodies))
    app.include_router(learners_router(engine, bodies))
    app.include_router(subscriptions_router(subscriptions, bodies))
    app.include_router(tenants_router(engine, subscriptions, bodies))
    app.include_router(selection_router(engine, bodies))
    app.include_router(catalogue.router)
    app.include_router(about_router(settings))
    app.include_router(dashboard_router())
    ingests = {each.collection: ingest_endpoint(engine, bodies, each) for each in FED}
    app.add_middleware(IngestShortcut, endpoints=ingests)
    app.add_middleware(AccessGuard, engine=engine, settings=settings)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["*"],
        )
