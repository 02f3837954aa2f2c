"""Counts and times requests. Plain ASGI, as it runs on every request."""

import time
from functools import cache

from prometheus_client import Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sieved import metrics


@cache
def _series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(operation, status), metrics.REQUEST_SECONDS.labels(operation)


class Measuring:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.perf_counter(), 500

        async def sending(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, sending)
        finally:
            if not getattr(endpoint := scope.get("endpoint"), "is_secret", False):
                count, seconds = _series(getattr(endpoint, "__name__", "none"), status)
                count.inc()
                seconds.observe(time.perf_counter() - start)
