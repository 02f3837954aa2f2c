"""/healthz, /readyz and /metrics"""

from fastapi import APIRouter, Depends, Response
from fastapi.responses import PlainTextResponse

from sieved import metrics
from sieved.api.access import admin_only
from sieved.api.problems import documented, problem
from sieved.api.schemas import Status
from sieved.engine.engine import Engine
from sieved.errors import StoreUnavailable


def health_router(engine: Engine, guarded: bool) -> APIRouter:
    router = APIRouter(tags=["health"])
    guard = [Depends(admin_only)] if guarded else []

    @router.get("/healthz")
    async def health() -> Status:
        """The process is alive."""
        return Status(status="ok")

    @router.get("/readyz", response_model=Status, responses=documented(503))
    async def readiness() -> Status | Response:
        """The store answers and the kernels are loaded, so requests will not wait."""
        try:
            await engine.store.ping()
        except StoreUnavailable as error:  # anyone may ask, so the store's address is left out
            return problem(503, error.code, "the store does not answer")
        if not engine.threads.warm:
            return problem(503, "starting", "the kernels are still being compiled")
        return Status(status="ok")

    @router.get("/metrics", dependencies=guard, response_class=PlainTextResponse)
    def read_metrics() -> Response:
        """For Prometheus, with the admin's key."""
        return Response(metrics.exposition(), media_type="text/plain; version=0.0.4")

    return router
