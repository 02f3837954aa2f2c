"""What the service can do with reducers, whatever the protocol."""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

import msgspec

from sieved import limits
from sieved.engine import receipts
from sieved.engine.cache import HostCache
from sieved.engine.host import Host, Recreated
from sieved.engine.receipts import Reply, Write
from sieved.engine.revision import Revision, first_commit
from sieved.engine.threads import QUICK_BYTES, Threads
from sieved.errors import InvalidInput, NotFound, SpecConflict
from sieved.state.reducer import Json, Reducer
from sieved.store.base import Key, Store


def check_name(name: str, what: str) -> str:
    # U+FFFD is what bytes that are not UTF-8 turn into, so two such names would be one.
    plain = name.isprintable() and "/" not in name and "\ufffd" not in name
    if not plain or not 0 < len(name) <= limits.NAME_CHARACTERS or name in (".", ".."):
        rule = f"1 to {limits.NAME_CHARACTERS} printable characters, with no slash"
        raise InvalidInput(f"a name is {rule}", field=what)
    return name


class Engine:
    def __init__(self, store: Store, kinds: Sequence[type[Reducer]], cache_bytes: int) -> None:
        self.store, self.threads, self.cache = store, Threads(), HostCache(cache_bytes)
        self._kinds = {kind.kind: kind for kind in kinds}

    def _host(self, key: Key) -> AbstractContextManager[Host]:
        make = partial(Host, key, self._kinds[key.kind], self.store, self.threads)
        return self.cache.using(key, make)

    async def create(self, key: Key, spec: bytes) -> bool:
        """False if it exists with this very spec."""
        reducer = self._kinds[key.kind].from_spec(spec)
        while True:
            try:
                existing = (await self.latest(key)).snapshot.outline()["spec"]
                break
            except NotFound:
                if await self.store.create(key, first_commit(reducer)):
                    return True
        wanted = reducer.snapshot().outline()["spec"]
        if differing := [name for name in wanted if wanted[name] != existing[name]]:
            raise SpecConflict(
                f"{key.name!r} exists with another {' and '.join(differing)}; "
                "delete it first, or choose another name"
            )
        return False

    async def delete(self, key: Key) -> None:
        deleted = await self.store.delete(key)
        self.cache.forget(key)
        if not deleted:
            raise NotFound(f"there is no {key.kind} named {key.name!r}")

    async def page(self, tenant: str, kind: str, after: str, limit: int) -> list[Json]:
        return [
            {"name": name, "version": version, **msgspec.json.decode(outline)}
            for name, version, outline in await self.store.page(tenant, kind, after, limit)
        ]

    async def latest(self, key: Key) -> Revision:
        with self._host(key) as host:
            return await host.latest()

    async def view(self, key: Key, revision: Revision, **options: bool) -> bytes:
        """As JSON. All readers of one revision share the work."""

        def render() -> bytes:
            identity = {"name": key.name, "version": revision.head.version}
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
            batch = revision.snapshot.read(body, media_type)
            return Write(batch, revision.head.incarnation, idempotency_key, fingerprint)

        with self._host(key) as host:
            revision = host.revision or await host.latest()
            while True:
                try:
                    write = await self.threads.run(
                        partial(decode, revision), len(body) < QUICK_BYTES
                    )
                    return await host.write(write)
                except (InvalidInput, Recreated) as error:
                    # The body was judged by a cached spec, which may since have been replaced.
                    judged_by, revision = revision.head, await host.latest()
                    same_spec = revision.head.incarnation == judged_by.incarnation
                    if same_spec and isinstance(error, InvalidInput):
                        raise
