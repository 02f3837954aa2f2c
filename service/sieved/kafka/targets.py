"""The summaries that a subscription feeds: how to read for each, and making those that are new."""

import asyncio
from typing import NamedTuple

import msgspec
from pydantic import BaseModel

from sieved.engine.documents import Documents, path_of, tenant_and_name
from sieved.engine.engine import Engine
from sieved.errors import NotFound, QuotaExceeded, SpecConflict
from sieved.kafka.record import Subscription
from sieved.state.reducer import Reader
from sieved.store.base import Key
from sieved.store.grouping import Grouper

_REMEMBERED = 200_000


class Made(BaseModel):
    """The summaries that count against a subscription's cap, by their paths."""

    summaries: list[str] = []


def _key(path: str, kind: str) -> Key:
    tenant, name = tenant_and_name(path)
    return Key(tenant, kind, name)


def made_summaries(engine: Engine) -> Documents[Made]:
    return Documents(engine.store, "route list", Made)


class Target(NamedTuple):
    incarnation: str | None  # None if it is yet to be made
    reader: Reader


class Targets:
    def __init__(self, engine: Engine, subscription: Subscription) -> None:
        self._engine, self._made = engine, made_summaries(engine)
        self._subscription_id, spec = subscription.incarnation, subscription.spec
        self._cap, self._kind = spec.max_summaries, spec.reducer.kind
        self._template = spec.template and msgspec.json.encode(spec.template.model_dump())
        self._unmade = spec.template and Target(None, spec.reducer(spec.template).snapshot().reader)
        self._known: dict[Key, Target] = {}  # far smaller than the summaries, which may not all fit
        self._reserving = Grouper[Key, None]()

    def remembered(self, key: Key) -> Target | None:
        """Perhaps out of date, which a write will show."""
        return self._known.get(key)

    def forget(self, key: Key) -> None:
        self._known.pop(key, None)

    async def look_up(self, key: Key) -> Target:
        self.forget(key)
        try:
            revision = await self._engine.latest(key)
        except NotFound:
            if self._unmade:
                return self._unmade
            raise
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        self._known[key] = Target(revision.head.incarnation, revision.snapshot.reader)
        return self._known[key]

    async def make(self, key: Key) -> str | None:
        """Its incarnation, or None if someone has meanwhile made it otherwise."""
        assert self._template
        await self._reserving.submit(key, self._reserve_all)
        try:
            revision, _ = await self._engine.create(key, self._template)
        except SpecConflict:
            return None
        self._known[key] = Target(revision.head.incarnation, revision.snapshot.reader)
        return revision.head.incarnation

    async def _reserve_all(self, keys: list[Key]) -> list[Exception | None]:
        wanted = [path_of(key.tenant, key.name) for key in keys]
        before = await self._made.find(self._subscription_id)
        if before is None:
            before = await self._made.create(self._subscription_id, Made()) or Made()
        gone = set()
        if len({*before.summaries, *wanted}) > self._cap:
            gone = await self._deleted(before.summaries)

        def reserve(made: Made) -> None:
            kept = dict.fromkeys(name for name in made.summaries if name not in gone)
            new = [name for name in dict.fromkeys(wanted) if name not in kept]
            made.summaries = [*kept, *new[: max(0, self._cap - len(kept))]]

        reserved = set((await self._made.update(self._subscription_id, reserve)).summaries)
        full = QuotaExceeded(f"{self._cap} are made already; raise `max_summaries`")
        return [None if name in reserved else full for name in wanted]

    async def _deleted(self, names: list[str]) -> set[str]:
        """Summaries that users have deleted give their places back."""

        async def absent(names: list[str]) -> list[str]:
            found = [await self._engine.store.head(_key(name, self._kind)) for name in names]
            return [name for name, head in zip(names, found, strict=True) if not head]

        if suspects := await absent(names):
            await asyncio.sleep(1)  # another worker may be about to make one that it has reserved
        return set(await absent(suspects))
