"""Holds tenants to their quotas on reducers and bytes."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sieved.engine.damage import passed_over_if_damaged
from sieved.engine.outlines import stored_outline
from sieved.engine.tenants import Quotas, Tenants
from sieved.errors import QuotaExceeded
from sieved.store.base import Store

_FRESH_SECONDS = 1.0
_REMEMBERED_TENANTS = 100_000


@dataclass
class Usage:
    summaries: int = 0
    bytes: int = 0


@dataclass(slots=True)
class _Allowance:
    creating: asyncio.Lock = field(default_factory=asyncio.Lock)
    measuring: asyncio.Lock = field(default_factory=asyncio.Lock)
    expires: float = 0.0
    quota: int | None = None
    used: int = 0


class QuotaKeeper:
    def __init__(self, store: Store, tenants: Tenants, kinds: Sequence[str]) -> None:
        self._store, self._tenants, self.kinds = store, tenants, kinds
        self._allowances: dict[str, _Allowance] = {}

    async def usage(self, tenant: str) -> Usage:
        usage = Usage()
        for kind in self.kinds:
            async for listed in self._store.listing(tenant, kind):
                usage.summaries += 1
                with passed_over_if_damaged():
                    usage.bytes += stored_outline(kind, listed)["bytes"]
        return usage

    async def _quotas(self, tenant: str) -> Quotas:
        found = await self._tenants.documents.find(tenant)
        return found.spec.quotas if found else Quotas()

    @asynccontextmanager
    async def room_for_another(self, tenant: str) -> AsyncIterator[None]:
        """Exact, as a tenant with this quota creates one at a time."""
        if (quota := (await self._quotas(tenant)).summaries) is None:
            yield
            return
        async with self._allowance(tenant).creating, self._tenants.documents.locked(tenant):
            if (await self.usage(tenant)).summaries >= quota:
                raise QuotaExceeded(f"the tenant {tenant!r} is at its quota of {quota} summaries")
            yield

    def _allowance(self, tenant: str) -> _Allowance:
        if tenant not in self._allowances:
            if len(self._allowances) >= _REMEMBERED_TENANTS:
                self._allowances.clear()
            self._allowances[tenant] = _Allowance()
        return self._allowances[tenant]

    async def admit_growth(self, tenant: str, growth: int) -> None:
        """What other processes add is seen a second or so late, so they can overshoot by that."""
        if growth <= 0:
            return
        allowance = self._allowance(tenant)
        if time.monotonic() > allowance.expires:
            await self._measure(tenant, allowance)
        if allowance.quota is not None and allowance.used + growth > allowance.quota:
            raise QuotaExceeded(
                f"the tenant {tenant!r} holds {allowance.used} bytes, and {growth} more would pass "
                f"its quota of {allowance.quota}"
            )
        allowance.used += growth

    def give_back(self, tenant: str, growth: int) -> None:
        """The commit that it was admitted for did not happen."""
        self._allowance(tenant).used -= max(growth, 0)

    async def _measure(self, tenant: str, allowance: _Allowance) -> None:
        async with allowance.measuring:
            if (start := time.monotonic()) > allowance.expires:
                quota = (await self._quotas(tenant)).bytes
                used = 0 if quota is None else (await self.usage(tenant)).bytes
                allowance.quota, allowance.used = quota, used
                # Measuring a large tenant must not take up most of the time.
                allowance.expires = start + max(_FRESH_SECONDS, 10 * (time.monotonic() - start))

    def forget(self, tenant: str) -> None:
        """Its quota or its use has just changed."""
        self._allowance(tenant).expires = 0.0
