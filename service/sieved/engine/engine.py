"""What the service can do with reducers, whatever the protocol."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial

import msgspec

from sieved import metrics
from sieved.engine import receipts
from sieved.engine.cache import HostCache
from sieved.engine.host import Host
from sieved.engine.offsets import Origin
from sieved.engine.quotas import QuotaKeeper
from sieved.engine.rates import RateLimiter
from sieved.engine.receipts import Reply, Write
from sieved.engine.revision import Revision, first_revision
from sieved.engine.tenants import Tenants
from sieved.engine.threads import QUICK_BYTES, Threads
from sieved.engine.update import Recreated
from sieved.errors import InvalidInput, NotFound, QuotaExceeded
from sieved.options import check_same
from sieved.state.reducer import Items, Json, Reducer
from sieved.store.base import Key, Store


class Engine:
    def __init__(self, store: Store, kinds: Sequence[type[Reducer]], cache_bytes: int) -> None:
        self.store, self.threads, self.cache = store, Threads(), HostCache(cache_bytes)
        self._kinds = {kind.kind: kind for kind in kinds}
        self.tenants, self.rates = Tenants(store), RateLimiter(store)
        self.quotas = QuotaKeeper(store, self.tenants, list(self._kinds))

    def _host(self, key: Key) -> AbstractContextManager[Host]:
        make = partial(Host, key, self._kinds[key.kind], self.store, self.threads, self.quotas)
        return self.cache.using(key, make)

    async def create(self, key: Key, spec: bytes) -> tuple[Revision, bool]:
        """Also says whether it is new. It may exist already with this very spec."""
        new, commit = first_revision(self._kinds[key.kind].from_spec(spec))
        while True:
            with suppress(NotFound):
                existing = await self.latest(key)
                break
            try:
                async with self.quotas.room_for_another(key.tenant):
                    await self.quotas.admit_growth(key.tenant, new.state_bytes)
                    if await self.store.create(key, commit):
                        return new, True
            except QuotaExceeded:
                if not await self.store.head(key):  # unless the last place went to this very name
                    raise
        wanted, found = (each.snapshot.outline()["spec"] for each in (new, existing))
        check_same(key.name, wanted, found, "delete it first, or choose another name")
        return existing, False

    async def delete(self, key: Key) -> None:
        deleted = await self.store.delete(key)
        self.cache.forget(key)
        self.quotas.forget(key.tenant)
        if not deleted:
            raise NotFound.named(key.kind, key.name)

    async def outlines(self, tenant: str, kind: str, after: str) -> AsyncIterator[Json]:
        async for name, version, outline in self.store.listing(tenant, kind, after):
            yield {"name": name, "version": version, **msgspec.json.decode(outline)}

    async def latest(self, key: Key) -> Revision:
        with self._host(key) as host:
            return await host.latest()

    async def view(self, key: Key, revision: Revision, **options: bool) -> bytes:
        """As JSON. All readers of one revision share the work."""

        def render() -> bytes:
            identity = {
                "name": key.name,
                "version": revision.head.version,
                "bytes": revision.state_bytes,
            }
            return msgspec.json.encode(identity | revision.snapshot.view(**options))

        variant = frozenset(options.items())
        if variant not in revision.views:
            revision.views[variant] = asyncio.ensure_future(self.threads.run(render))
        return await asyncio.shield(revision.views[variant])

    async def ingest(
        self, key: Key, body: bytearray, media_type: str, idempotency_key: str | None = None
    ) -> Reply:
        """Returns once the items are committed."""

        def decode(revision: Revision) -> Write:
            fingerprint = receipts.fingerprint(body, media_type) if idempotency_key else b""
            batch = revision.snapshot.reader.read(body, media_type)
            return Write(batch, revision.head.incarnation, idempotency_key, fingerprint)

        with self._host(key) as host:
            revision = host.revision or await host.latest()
            while True:
                try:
                    write = await self.threads.run(
                        partial(decode, revision), len(body) < QUICK_BYTES
                    )
                    return _counted(await host.write(write), "http")
                except (InvalidInput, Recreated) as error:
                    # The body was judged by a cached spec, which may since have been replaced.
                    judged_by, revision = revision.head, await host.latest()
                    same_spec = revision.head.incarnation == judged_by.incarnation
                    if same_spec and isinstance(error, InvalidInput):
                        raise

    async def feed(self, key: Key, incarnation: str, batch: Items, origin: Origin) -> None:
        """Commits those of a log's items that it has not had. May raise Recreated."""
        with self._host(key) as host:
            _counted(await host.write(Write(batch, incarnation, origin=origin)), "kafka")


def _counted(reply: Reply, source: str) -> Reply:
    if not reply.replayed:
        metrics.ITEMS.labels(source).inc(reply.fields["ingested"])
    return reply
