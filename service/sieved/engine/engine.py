"""What the service can do with reducers, whatever the protocol."""

import asyncio
import copy
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Protocol

import msgspec

from sieved import limits
from sieved.engine import receipts
from sieved.engine.backlog import Backlog
from sieved.engine.cache import HostCache
from sieved.engine.damage import passed_over_if_damaged
from sieved.engine.host import Host
from sieved.engine.offsets import Origin
from sieved.engine.outlines import stored_outline
from sieved.engine.quotas import QuotaKeeper
from sieved.engine.rates import RateLimiter
from sieved.engine.receipts import Edit, Reply, Write
from sieved.engine.revision import Revision, first_revision
from sieved.engine.tenants import Tenants
from sieved.engine.threads import QUICK_BYTES, Threads
from sieved.engine.update import Recreated
from sieved.engine.watching import Watch, Watches
from sieved.errors import (
    InvalidInput,
    NotFound,
    QuotaExceeded,
    ReadBeforeReset,
    SievedError,
    SpecConflict,
    StoreUnavailable,
)
from sieved.options import check_same, json_object
from sieved.state import tables
from sieved.state.reducer import Items, Json, Reducer
from sieved.state.tables import Table
from sieved.store.base import Commit, Key, Store

_ADDED = ("ingested", "late", "early")
_SHOWN_SPEC_BYTES = 4 * limits.STORED_SPEC_BYTES  # with room for indentation
_REMEDY = "delete it first, or choose another name"


class Front(Protocol):
    """How callers see one kind of reducer. For most kinds that is the engine itself."""

    async def create(self, key: Key, spec: bytes) -> tuple[Revision, bool]: ...

    async def view(self, key: Key, revision: Revision) -> bytes: ...

    async def delete(self, key: Key) -> None: ...

    def outlines(self, tenant: str, kind: str, after: str) -> AsyncIterator[Json]: ...

    def watch(self, key: Key) -> AbstractContextManager[Watch]: ...


class Engine:
    def __init__(self, store: Store, kinds: Sequence[type[Reducer]], cache_bytes: int) -> None:
        self.store, self.threads, self.cache = store, Threads(), HostCache(cache_bytes)
        self._kinds: dict[str, type[Reducer]] = {kind.kind: kind for kind in kinds}
        self.tenants, self.rates = Tenants(store), RateLimiter(store)
        self.watches, self.backlog = Watches(), Backlog()
        self.quotas = QuotaKeeper(store, self.tenants, [kind.kind for kind in kinds])

    def host_outside_quotas(self, kind: type[Reducer]) -> None:
        """For the service's own bookkeeping, which no quota may count or hold up."""
        self._kinds[kind.kind] = kind

    def _host(self, key: Key) -> AbstractContextManager[Host]:
        make = partial(Host, key, self._kinds[key.kind], self.store, self.threads, self.quotas)
        return self.cache.using(key, make)

    async def create(self, key: Key, spec: bytes) -> tuple[Revision, bool]:
        """Also says whether it is new. It may exist already with this very spec."""
        make = partial(self._kinds[key.kind].from_spec, spec)  # which may have to fetch a model
        new, commit = await self.threads.run(lambda: first_revision(make()))
        if (revision := await self._create(key, new, commit)) is not new:
            wanted, found = (each.snapshot.outline()["spec"] for each in (new, revision))
            check_same(key.name, wanted, found, _REMEDY)
        return revision, revision is new

    async def showing(self, key: Key, spec: bytes) -> Revision | None:
        """The latest revision, if its outline has this very spec."""
        if len(spec) <= _SHOWN_SPEC_BYTES:
            with suppress(NotFound, InvalidInput):
                revision = await self.latest(key)
                shown = msgspec.json.encode(revision.snapshot.outline()["spec"])
                if await self.threads.run(lambda: json_object(spec) == json_object(shown)):
                    return revision
        return None

    async def create_from(self, key: Key, make: Callable[[], Reducer]) -> tuple[Revision, bool]:
        """The same for a reducer that has a past. It may exist already in this very state."""

        def made() -> tuple[Revision, Commit]:
            reducer, now = make(), time.time()
            reducer.conclude(now, changed=reducer.advance(now))
            return first_revision(reducer)

        new, commit = await self.threads.run(made)
        revision = await self._create(key, new, commit)
        timeless = dict.fromkeys(self._kinds[key.kind].timed_tables, Table())
        if tables.differ(revision.own_state | timeless, new.state | timeless):
            raise SpecConflict(f"{key.name!r} exists in another state; {_REMEDY}")
        return revision, revision is new

    async def _create(self, key: Key, new: Revision, commit: Commit) -> Revision:
        """The new revision, or the one that has its name."""
        while True:
            with suppress(NotFound):
                return await self.latest(key)
            if key.kind not in self.quotas.kinds:
                await self.store.create(key, commit)
                continue
            try:
                async with self.quotas.room_for_another(key.tenant):
                    await self.quotas.admit_growth(key.tenant, new.billed_bytes)
                    if await self.store.create(key, commit):
                        return new
            except QuotaExceeded:
                if not await self.store.head(key):  # unless the last place went to this very name
                    raise

    async def delete(self, key: Key) -> None:
        deleted = await self.store.delete(key)
        self.cache.forget(key)
        self.quotas.forget(key.tenant)
        if not deleted:
            raise NotFound.named(key.kind, key.name)

    async def outlines(self, tenant: str, kind: str, after: str) -> AsyncIterator[Json]:
        async for listed in self.store.listing(tenant, kind, after):
            name, outline = listed.name, None
            with passed_over_if_damaged():
                outline = {"name": name, "version": listed.version, **stored_outline(kind, listed)}
            if not outline or outline.pop("expiry", math.inf) <= time.time():
                with suppress(NotFound, StoreUnavailable), passed_over_if_damaged():
                    outline = _outline(name, await self.latest(Key(tenant, kind, name)))
            if outline:
                yield outline

    async def latest(self, key: Key) -> Revision:
        """What time has taken out of it is committed first, so all readers and watchers agree."""
        with self._host(key) as host:
            while (revision := await host.latest()).has_expired:
                with suppress(Recreated):
                    await host.write(Write(Edit(lambda *_: {}), revision.head.incarnation))
                if host.revision and host.revision is not revision:
                    return host.revision
            return revision

    def watch(self, key: Key) -> AbstractContextManager[Watch]:
        async def look() -> tuple[str, Json]:
            revision = await self.latest(key)
            return revision.head.commit_id, _outline(key.name, revision)

        return self.watches.joining(key, look)

    async def view(self, key: Key, revision: Revision, **options: bool) -> bytes:
        """As JSON. All readers of one revision share the work."""

        def render() -> bytes:
            return msgspec.json.encode(
                _identity(key.name, revision) | revision.snapshot.view(**options)
            )

        variant = frozenset(name for name, is_on in options.items() if is_on)
        if variant not in revision.views:
            revision.views[variant] = asyncio.ensure_future(self.threads.run(render))
        return await asyncio.shield(revision.views[variant])

    async def ingest(
        self,
        key: Key,
        body: bytearray,
        media_type: str,
        idempotency_key: str | None = None,
        skip: bool = False,
    ) -> Reply:
        """Returns once the items are committed."""

        def decode(revision: Revision) -> Write:
            meaning = f"{media_type} skip" if skip else media_type
            fingerprint = receipts.fingerprint(body, meaning) if idempotency_key else b""
            batch = revision.snapshot.reader.read(body, media_type, skip)
            return Write(batch, revision.head.incarnation, idempotency_key, fingerprint)

        return await self._write(key, decode, len(body) < QUICK_BYTES and not skip)

    async def ingest_pieces(self, key: Key, pieces: Iterator[Items], write: Write) -> Reply:
        """A commit for each, with a key of its own, so that a repeat goes on where it stopped."""
        totals, replayed, number = Counter[str](), True, 0
        with self._host(key) as host:
            while (piece := await self.threads.run(partial(next, pieces, None))) is not None:
                own, number = write.key and f"{write.key}\n{number}", number + 1
                try:
                    reply = await host.write(write._replace(change=piece, key=own))
                except (Recreated, SievedError) as error:
                    raise _after(totals["ingested"], error, key) from None
                totals.update({name: reply.fields[name] for name in _ADDED if name in reply.fields})
                replayed &= reply.replayed
        return Reply(reply.fields | totals, replayed)

    async def remembers(self, key: Key, idempotency_key: str) -> bool:
        """For a caller whose write takes long to prepare."""
        head = await self.store.head(key)
        journal = head and await self.store.read(key, head, [idempotency_key], time.time())
        return bool(journal and journal.receipts)

    async def edit(
        self,
        key: Key,
        prepare: Callable[[Revision], Edit],
        idempotency_key: str | None = None,
        fingerprint: bytes = b"",
    ) -> Reply:
        """`prepare` runs in a thread, before the reducer is locked."""
        edits: list[Edit] = []

        def write(revision: Revision) -> Write:
            edits.append(prepare(revision))
            return Write(edits[-1], revision.head.incarnation, idempotency_key, fingerprint)

        reply = await self._write(key, write, quick=False)
        if edits[-1].purges:
            await self.store.scrub()
        return reply

    async def _write(self, key: Key, prepare: Callable[[Revision], Write], quick: bool) -> Reply:
        with self._host(key) as host:
            revision = host.revision or await host.latest()
            while True:
                try:
                    return await host.write(
                        await self.threads.run(partial(prepare, revision), quick)
                    )
                except ReadBeforeReset:  # even if later items have settled the same shape again
                    revision = await host.latest()
                except (InvalidInput, Recreated) as error:
                    # It was judged by a cached spec and shape, which may since have changed.
                    former, revision = revision, await host.latest()
                    same_spec = revision.head.incarnation == former.head.incarnation
                    same_reader = revision.snapshot.reader == former.snapshot.reader
                    if same_spec and same_reader and isinstance(error, InvalidInput):
                        raise

    async def feed(self, key: Key, incarnation: str, batch: Items, origin: Origin) -> None:
        """Commits those of a log's items that it has not had. May raise Recreated."""
        with self._host(key) as host:
            await host.write(Write(batch, incarnation, origin=origin))


def _after(ingested: int, error: Exception, key: Key) -> SievedError:
    if not isinstance(error, SievedError):
        return NotFound(f"{key.name!r} was deleted while the file was read")
    own = copy.copy(error)  # the writes that shared its commit share the error too
    own.ingested = ingested or None
    return own


def _identity(name: str, revision: Revision) -> Json:
    return {"name": name, "version": revision.head.version, "bytes": revision.state_bytes}


def _outline(name: str, revision: Revision) -> Json:
    return _identity(name, revision) | revision.snapshot.outline()
