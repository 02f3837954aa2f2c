"""Private summaries in the engine: the records in one reducer, and the ledger in another.

A release is: choose from a snapshot of the records; charge and store it in one commit of the
ledger; flush the store; note that; and only then show it. A choice that cannot be paid for is
dropped unseen.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import NamedTuple, cast

import msgspec
from xxhash import xxh3_128_hexdigest

from sieved import limits
from sieved.engine.damage import passed_over_if_damaged
from sieved.engine.engine import Engine
from sieved.engine.outlines import stored_outline
from sieved.engine.receipts import Edit, Reply
from sieved.engine.revision import Revision
from sieved.engine.threads import Lane
from sieved.engine.watching import Watch
from sieved.errors import NotFound, Overloaded, StoreUnavailable
from sieved.privacy.choosing import choose
from sieved.privacy.ledger import Book, Ledger
from sieved.privacy.records import PrivateSnapshot
from sieved.privacy.request import ReleaseRequest
from sieved.privacy.spec import PrivacyBudget, PrivateSpec
from sieved.state.reducer import Json
from sieved.store.base import Key, Listed

_SHOWN_RELEASES = 10


class Standing(NamedTuple):
    """All that may be known of a private summary."""

    name: str
    incarnation: str
    snapshot: PrivateSnapshot
    book: Book

    @property
    def figures(self) -> Json:
        return self.book.figures(self.snapshot.spec.budget, self.incarnation)

    @property
    def tag(self) -> str:
        return xxh3_128_hexdigest(msgspec.json.encode((self.incarnation, self.figures)))

    @property
    def released(self) -> int:
        return self.book.count(self.incarnation)

    def release(self, number: int) -> Json:
        return self.book.release(self.snapshot.spec, self.incarnation, number)

    def outline(self) -> Json:
        return {"name": self.name} | self.snapshot.outline() | self.figures

    def view(self) -> bytes:
        latest = [self.release(number + 1) for number in range(self.released)[-_SHOWN_RELEASES:]]
        return msgspec.json.encode(self.outline() | self.snapshot.view() | {"releases": latest})


def _ledger_key(key: Key) -> Key:
    return key._replace(kind=Ledger.kind)


class PrivateSummaries:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        engine.host_outside_quotas(Ledger)
        self._lane = Lane("releases", limits.RELEASES_AT_ONCE, limits.RELEASES_WAITING)

    async def _book(self, key: Key) -> Book:
        try:
            return cast(Book, (await self._engine.latest(_ledger_key(key))).snapshot)
        except NotFound:
            return Book()

    async def _edit(self, key: Key, change: Callable[[Ledger], Json]) -> Json:
        edit = Edit(lambda ledger, now: change(ledger))
        return (await self._engine.edit(_ledger_key(key), lambda _: edit)).fields

    async def _flushed_book(self, key: Key) -> Book:
        while (book := await self._book(key)).awaits_flush:
            await self._engine.store.flush(_ledger_key(key))
            if (await self._edit(key, partial(Ledger.note_flush, flushed=book)))["noted"]:
                return await self._book(key)
        return book

    async def standing(self, key: Key, revision: Revision | None = None) -> Standing:
        revision = revision or await self._engine.latest(key)
        book = await self._book(key)
        if book.awaits_flush:  # perhaps its maker crashed
            with suppress(StoreUnavailable):
                book = await self._flushed_book(key)
        snapshot = cast(PrivateSnapshot, revision.snapshot)
        return Standing(key.name, revision.head.incarnation, snapshot, book)

    async def create(self, key: Key, spec: bytes) -> tuple[Revision, bool]:
        if (book := await self._book(key)).account.charges:
            book.check_spec(await self._engine.threads.run(partial(PrivateSpec.parse, spec)))
        return await self._engine.create(key, spec)

    async def view(self, key: Key, revision: Revision) -> bytes:
        return await self._engine.threads.run((await self.standing(key, revision)).view)

    async def delete(self, key: Key) -> None:
        head = await self._engine.store.head(key)
        await self._engine.delete(key)
        await self._engine.store.scrub()
        with suppress(NotFound), passed_over_if_damaged():
            await self._edit(
                key, lambda ledger: ledger.drop_releases(head.incarnation if head else "")
            )
        self._engine.cache.forget(_ledger_key(key))

    async def outlines(self, tenant: str, kind: str, after: str) -> AsyncIterator[Json]:
        async for listed in self._engine.store.listing(tenant, kind, after):
            with suppress(NotFound), passed_over_if_damaged():
                yield await self._outline(Key(tenant, kind, listed.name), listed)

    async def _outline(self, key: Key, listed: Listed) -> Json:
        """Without loading the records, if it can."""
        if head := await self._engine.store.head(key):
            book = await self._book(key)
            with passed_over_if_damaged():
                outline = stored_outline(key.kind, listed)
                figures = book.figures(PrivacyBudget(**outline["spec"]["budget"]), head.incarnation)
                return {
                    "name": key.name,
                    "spec": outline["spec"],
                    "unit": outline["unit"],
                } | figures
        return (await self.standing(key)).outline()

    def watch(self, key: Key) -> AbstractContextManager[Watch]:
        async def look() -> tuple[str, Json]:
            standing = await self.standing(key)
            return standing.tag, standing.outline()

        return self._engine.watches.joining(key, look)

    async def release(
        self, key: Key, request: ReleaseRequest, idempotency_key: str | None
    ) -> Reply:
        _, incarnation, snapshot, _ = standing = await self.standing(key)
        own_key = idempotency_key and f"{incarnation} {idempotency_key}"
        # Asked after the book was read, so a retry is never refused for its own charge.
        is_retry = own_key and await self._engine.remembers(_ledger_key(key), own_key)
        picks = None if is_retry else await self._chosen(key, standing, request)

        def charge(ledger: Ledger, now: float) -> Json:
            if picks is None:
                raise Overloaded("this Idempotency-Key has just expired, and nothing was spent")
            return ledger.charge(snapshot.spec, incarnation, request, picks, now) | {"time": now}

        fingerprint = request.model_dump_json().encode()
        reply = await self._engine.edit(
            _ledger_key(key), lambda _: Edit(charge), own_key, fingerprint
        )
        standing = standing._replace(book=await self._flushed_book(key))
        with suppress(NotFound):
            release = standing.release(reply.fields["number"])
            if release["time"] == reply.fields.get("time"):  # or it is another's
                return reply._replace(fields=release)
        if await self._is_deleted(key, incarnation):
            raise NotFound(f"{key.name!r} was deleted meanwhile")
        raise StoreUnavailable("the store lost its last writes during the release; try again")

    async def _is_deleted(self, key: Key, incarnation: str) -> bool:
        head = await self._engine.store.head(key)
        return not head or head.incarnation != incarnation

    async def _chosen(self, key: Key, standing: Standing, request: ReleaseRequest) -> list[int]:
        _, incarnation, snapshot, book = standing
        plan = request.plan(snapshot.spec)
        book.check_charge(snapshot.spec, incarnation, request)
        if not book.account.charges or book.awaits_flush:
            await self._engine.create(_ledger_key(key), b"")
            await self._engine.store.flush(_ledger_key(key))  # no charge if it cannot be shown
        picks = await self._lane.run(lambda: choose(snapshot.spec, snapshot.records(), plan))
        if await self._is_deleted(key, incarnation):  # nobody could read what it paid for
            raise NotFound(f"{key.name!r} was deleted meanwhile, and nothing was spent")
        return picks
