"""Takes one hot route past FastAPI's routing, which costs more than ingesting an item does."""

from collections.abc import Awaitable, Callable

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from sieved.api.problems import reply_to
from sieved.errors import SievedError

Endpoint = Callable[[Request, str], Awaitable[Response]]


class PostShortcut:
    def __init__(self, app: ASGIApp, path: str, endpoint: Endpoint) -> None:
        self._app, self._match, self._endpoint = app, compile_path(path)[0].fullmatch, endpoint

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not (match := self._match(scope["path"])):
            return await self._app(scope, receive, send)
        scope["endpoint"] = self._endpoint  # as the router would
        try:
            response = await self._endpoint(Request(scope, receive), match["name"])
        except (SievedError, ClientDisconnect) as error:
            response = reply_to(error)
        return await response(scope, receive, send)
