"""Who may call, as which tenant, and if it has room. Plain ASGI, as it runs on every request."""

import hmac
import re
from contextlib import ExitStack
from functools import partial

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sieved.api.problems import reply_to
from sieved.api.settings import Settings, is_loopback
from sieved.engine.engine import Engine
from sieved.engine.shares import current_tenant
from sieved.engine.tenants import Caller, is_tenant_key
from sieved.errors import Forbidden, SievedError, Unauthorized
from sieved.keys import hash_key
from sieved.names import check_name

DEFAULT_TENANT = "default"
DOCS_ASSETS, DASHBOARD_ASSETS = "/docs-assets", "/dashboard"
_PUBLIC_PATHS = ("/", "/healthz", "/readyz", "/docs", "/openapi.json")
_PUBLIC_FOLDERS = (f"{DOCS_ASSETS}/", f"{DASHBOARD_ASSETS}/")
_READ_SECONDS = 0.0005  # about what routing a request and asking the store cost
_BODY_HEADERS = (b"content-length", b"transfer-encoding")
_STREAM = re.compile(r"/v1/[^/]+/[^/]+/events")
_ASKING = re.compile(
    r"/v1/(summaries/[^/]+/match|sketches/[^/]+/query|learners/[^/]+/evaluate|select)"
)  # POSTs that change nothing


def caller_of(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


async def check_again(request: Request) -> None:
    """For a reply that goes on for long, during which its key may be revoked."""
    await request.scope["identify"](is_charged=False)


async def admin_only(request: Request) -> None:
    if not caller_of(request).is_admin:
        raise Forbidden("this call needs the admin's key")


class AccessGuard:
    def __init__(self, app: ASGIApp, engine: Engine, settings: Settings) -> None:
        self._app, self._engine = app, engine
        self._admin_key_hash, self._origins = settings.admin_key_hash, settings.origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            is_admitted = scope["type"] == "http" and await self._admit(scope)
        except SievedError as error:
            return await reply_to(error)(scope, receive, send)
        if not is_admitted or _STREAM.fullmatch(scope["path"]):
            return await self._app(scope, receive, send)
        with ExitStack() as waiting:  # from when the next move is the server's

            async def receiving() -> Message:
                message = await receive()
                if message["type"] == "http.request" and not message.get("more_body"):
                    waiting.enter_context(self._engine.backlog.holding())
                return message

            if any(name in _BODY_HEADERS and value != b"0" for name, value in scope["headers"]):
                return await self._app(scope, receiving, send)
            waiting.enter_context(self._engine.backlog.holding())
            await self._engine.threads.turns.spend(_READ_SECONDS)  # it may have no job to be timed
            return await self._app(scope, receive, send)

    async def _admit(self, scope: Scope) -> bool:
        """False for what is public, and so is no tenant's work."""
        headers, path = Headers(scope=scope), scope["path"]
        if self._admin_key_hash is None:
            _check_local(headers, self._origins)
        if path in _PUBLIC_PATHS or path.startswith(_PUBLIC_FOLDERS):
            return False
        reads = scope["method"] in ("GET", "HEAD") or bool(_ASKING.fullmatch(path))
        scope["identify"] = partial(self._caller, headers, reads)
        scope["caller"] = caller = await scope["identify"]()
        current_tenant.set(caller.tenant)
        self._engine.threads.turns.note(caller.tenant)
        if path != "/metrics":  # which is wanted most under overload
            await self._engine.backlog.admit()
        return True

    async def _caller(self, headers: Headers, reads: bool, is_charged: bool = True) -> Caller:
        scheme, _, key = headers.get("authorization", "").partition(" ")
        key, named = key.strip() if scheme.lower() == "bearer" else "", headers.get("x-tenant")
        if named is not None:
            named = check_name(named.encode("latin-1").decode(errors="replace"), "X-Tenant")
        if self._is_admin(key):
            return Caller(named or DEFAULT_TENANT, "admin")
        if not key:
            raise Unauthorized("send the header Authorization: Bearer KEY")
        name, tenant, record = await self._engine.tenants.identify(key)
        if is_charged and (rate := tenant.spec.quotas.requests_per_second):
            await self._engine.rates.admit(name, rate)
        if named not in (None, name):
            raise Forbidden("only the admin may name another tenant in X-Tenant")
        if record.role == "read" and not reads:
            raise Forbidden("this key may only read")
        return Caller(name, record.role)

    def _is_admin(self, key: str) -> bool:
        if self._admin_key_hash is None:
            return not is_tenant_key(key)  # a revoked key must not become the admin's
        return hmac.compare_digest(hash_key(key.encode("latin-1")), self._admin_key_hash)


def _check_local(headers: Headers, allowed_origins: tuple[str, ...]) -> None:
    """Keeps out web pages, which could reach an open server through the user's browser."""
    host, origin = headers.get("host", ""), headers.get("origin")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    remedy = "with no key this server is for local programs only; set SIEVED_ADMIN_KEY to open it"
    if not is_loopback(name):
        raise Forbidden(f"the Host header is not a loopback address: {remedy}")
    if origin is not None and origin.lower() not in (f"http://{host.lower()}", *allowed_origins):
        raise Forbidden("the request comes from another origin, which --allow-origin must name")
