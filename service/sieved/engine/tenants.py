"""Tenants, what they may do, and their keys."""

import base64
import re
import secrets
import time
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from sieved import limits
from sieved.engine.documents import Documents
from sieved.errors import LimitExceeded, NotFound, Unauthorized
from sieved.keys import hash_key
from sieved.options import Options, check_same
from sieved.store.base import Store
from sieved.store.grouping import Grouper

TopicPatterns = Annotated[
    list[Annotated[str, Field(pattern=r"^([A-Za-z0-9._-]{1,249}\*?|\*)$")]], Field(max_length=1000)
]
Amount = Annotated[int, Field(ge=0, lt=2**63)]

# The key names its tenant, so that one read finds both.
_KEY = re.compile(r"sieved\.([A-Za-z0-9_-]{2,1100})\.[A-Za-z0-9_-]{43}")


class Topics(Options):
    """Names, or prefixes that end in `*`."""

    read: TopicPatterns = Field(default_factory=list)
    write: TopicPatterns = Field(default_factory=list)
    """For dead letters."""


class Quotas(Options):
    """null is no limit."""

    summaries: Amount | None = None
    bytes: Amount | None = None
    """The state of all its summaries."""
    requests_per_second: Annotated[Amount, Field(ge=1)] | None = None


class TenantSpec(Options):
    topics: Topics = Topics()
    quotas: Quotas = Quotas()


class KeySpec(Options):
    role: Literal["read", "write"]


class KeyRecord(BaseModel):
    id: str
    role: Literal["read", "write"]
    created: float = Field(description="Seconds since 1970.")


class Caller(NamedTuple):
    tenant: str
    role: Literal["read", "write", "admin"]

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"


class Tenant(BaseModel):
    spec: TenantSpec
    keys: dict[str, KeyRecord] = {}  # by hash


def allows(patterns: list[str], topic: str) -> bool:
    return any(topic.startswith(p[:-1]) if p.endswith("*") else topic == p for p in patterns)


def is_tenant_key(key: str) -> bool:
    return bool(_KEY.fullmatch(key))


class Tenants:
    def __init__(self, store: Store) -> None:
        self.documents = Documents(store, "tenant", Tenant)
        self._lookups: dict[str, Grouper[None, Tenant | None]] = {}

    async def create(self, name: str, spec: TenantSpec) -> bool:
        existing = await self.documents.create(name, Tenant(spec=spec))
        if existing:
            check_same(name, spec.model_dump(), existing.spec.model_dump(), "PATCH changes it")
        return existing is None

    async def patch(self, name: str, patch: bytes) -> None:
        def change(tenant: Tenant) -> None:
            tenant.spec = tenant.spec.patched(patch)

        await self.documents.update(name, change)

    async def issue_key(self, name: str, spec: KeySpec) -> tuple[KeyRecord, str]:
        owner = base64.urlsafe_b64encode(name.encode()).decode().rstrip("=")
        key = f"sieved.{owner}.{secrets.token_urlsafe(32)}"
        record = KeyRecord(id=secrets.token_hex(8), role=spec.role, created=time.time())

        def add(tenant: Tenant) -> None:
            if len(tenant.keys) >= limits.KEYS_PER_TENANT:
                raise LimitExceeded(f"a tenant may have {limits.KEYS_PER_TENANT} keys; revoke some")
            tenant.keys[hash_key(key.encode())] = record

        await self.documents.update(name, add)
        return record, key

    async def revoke_key(self, name: str, key_id: str) -> None:
        def remove(tenant: Tenant) -> None:
            hashes = [hashed for hashed, record in tenant.keys.items() if record.id == key_id]
            if not hashes:
                raise NotFound(f"the tenant has no key with the id {key_id!r}")
            del tenant.keys[hashes[0]]

        await self.documents.update(name, remove)

    async def identify(self, key: str) -> tuple[str, Tenant, KeyRecord]:
        """Always asks the store, so a revoked key stops working in every process at once."""
        if (match := _KEY.fullmatch(key)) and len(match[1]) % 4 != 1:
            name = base64.urlsafe_b64decode(match[1] + "==").decode(errors="replace")
            tenant = await self._look_up(name)
            if tenant and (record := tenant.keys.get(hash_key(key.encode()))):
                return name, tenant, record
        raise Unauthorized("the key is not known")

    async def _look_up(self, name: str) -> Tenant | None:
        """Requests that wait together share a read, which begins after they all arrived."""

        async def read(waiting: list[None]) -> list[Tenant | None]:
            return [await self.documents.find(name)] * len(waiting)

        lookups = self._lookups.setdefault(name, Grouper())
        try:
            return await lookups.submit(None, read)
        finally:
            if lookups.is_idle:
                self._lookups.pop(name, None)
