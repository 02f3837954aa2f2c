"""Counts and times requests. Plain ASGI, as it runs on every request."""

import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sieved import metrics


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
                operation = getattr(endpoint, "__name__", "none")
                seconds = time.perf_counter() - start
                metrics.series(metrics.REQUESTS, operation, status).inc()
                metrics.series(metrics.REQUEST_SECONDS, operation).observe(seconds)
