"""Who may call, and as which tenant. Plain ASGI, as it runs on every request."""

import hmac

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from sieved.api.problems import reply_to
from sieved.api.settings import hash_key, is_loopback
from sieved.engine.engine import check_name
from sieved.errors import Forbidden, SievedError, Unauthorized

DEFAULT_TENANT = "default"
_PUBLIC_PATHS = ("/healthz", "/readyz", "/docs", "/openapi.json")
DOCS_ASSETS = "/docs-assets"


class AccessGuard:
    def __init__(self, app: ASGIApp, admin_key_hash: str | None) -> None:
        self._app, self._admin_key_hash = app, admin_key_hash

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            try:
                scope["tenant"] = self._tenant(scope["path"], Headers(scope=scope))
            except SievedError as error:
                return await reply_to(error)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _tenant(self, path: str, headers: Headers) -> str:
        if self._admin_key_hash is None:
            _check_local(headers)
        elif path not in _PUBLIC_PATHS and not path.startswith(f"{DOCS_ASSETS}/"):
            scheme, _, key = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer":
                raise Unauthorized("send the header Authorization: Bearer KEY")
            given = hash_key(key.strip().encode("latin-1"))
            if not hmac.compare_digest(given, self._admin_key_hash):
                raise Unauthorized("the key is not known")
        tenant = headers.get("x-tenant", DEFAULT_TENANT)
        return check_name(tenant.encode("latin-1").decode(errors="replace"), "X-Tenant")


def _check_local(headers: Headers) -> None:
    """Keeps out web pages, which could reach an open server through the user's browser."""
    host, origin = headers.get("host", ""), headers.get("origin")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    remedy = "with no key this server is for local programs only; set SIEVED_ADMIN_KEY to open it"
    if not is_loopback(name):
        raise Forbidden(f"the Host header is not a loopback address: {remedy}")
    if origin is not None and origin.lower() != f"http://{host.lower()}":
        raise Forbidden(f"the request comes from another origin: {remedy}")
