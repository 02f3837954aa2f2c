"""Making, changing and reading subscriptions."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from sieved import limits
from sieved.engine.damage import passed_over_if_damaged
from sieved.engine.documents import Documents, path_of
from sieved.engine.engine import Engine
from sieved.engine.tenants import Caller, Topics, allows
from sieved.errors import CorruptState, Forbidden, InvalidSpec, NotFound, QuotaExceeded
from sieved.kafka.broker import LATEST, Broker, KafkaTrouble, MissingTopic
from sieved.kafka.positions import first_offsets, follow
from sieved.kafka.record import Subscription
from sieved.kafka.spec import SubscriptionSpec
from sieved.kafka.status import SubscriptionStatus, discreet_status_of, status_of
from sieved.kafka.targets import made_summaries
from sieved.options import check_same
from sieved.store.base import Key, new_id

_BROKER_SECONDS = 2  # a request does not wait longer for Kafka


class Subscriptions:
    def __init__(self, engine: Engine, broker: Broker | None) -> None:
        self._engine, self._broker = engine, broker
        self.documents = Documents(engine.store, "subscription", Subscription)  # by `path_of`

    async def count(self, tenant: str) -> int:
        return len([name async for name in self.documents.names(path_of(tenant))])

    async def forbidden(self, tenant: str, spec: SubscriptionSpec, by_admin: bool) -> str | None:
        if by_admin:
            return None
        found = await self._engine.tenants.documents.find(tenant)
        topics = found.spec.topics if found else Topics()
        if spec.crosses_tenants:
            return "only the admin may route to tenants"
        if not allows(topics.read, spec.topic):
            return f"the tenant may not read the topic {spec.topic!r}"
        if spec.dead_letter_topic and not allows(topics.write, spec.dead_letter_topic):
            return f"the tenant may not write to the topic {spec.dead_letter_topic!r}"
        return None

    async def _check(self, tenant: str, spec: SubscriptionSpec, by_admin: bool) -> None:
        if cause := await self.forbidden(tenant, spec, by_admin):
            raise Forbidden(cause)
        await self._engine.threads.run(spec.check_template)

    async def create(self, caller: Caller, name: str, spec: SubscriptionSpec) -> bool:
        await self._check(caller.tenant, spec, caller.is_admin)
        path = path_of(caller.tenant, name)
        existing = await self.documents.find(path)
        if existing is None:
            count = await self.count(caller.tenant)
            if count >= limits.SUBSCRIPTIONS_PER_TENANT and not caller.is_admin:
                raise QuotaExceeded(
                    f"a tenant may have {limits.SUBSCRIPTIONS_PER_TENANT} subscriptions"
                )
            new = Subscription(
                spec=spec, incarnation=new_id(), by_admin=caller.is_admin, created=time.time()
            )
            await self._start(new)
            existing = await self.documents.create(path, new)
        if existing:
            _check_may_change(caller, existing)
            check_same(name, spec.model_dump(), existing.spec.model_dump(), "PATCH changes it")
        return existing is None

    async def _start(self, new: Subscription) -> None:
        """If Kafka cannot be asked now, a worker does this."""
        if self._broker:
            with suppress(KafkaTrouble, TimeoutError):
                try:
                    async with asyncio.timeout(_BROKER_SECONDS):
                        topic = await self._broker.describe(new.spec.topic)
                        (await first_offsets(self._broker, topic, new, now=True))(new)
                except MissingTopic:
                    new.started = True  # all that it will ever hold is later than now

    async def patch(self, caller: Caller, name: str, patch: bytes) -> None:
        path, settled = path_of(caller.tenant, name), False

        def change(stored: Subscription) -> None:
            nonlocal settled
            if settled := (stored.incarnation, stored.spec) == (before.incarnation, before.spec):
                stored.spec = spec
                for partition in stored.partitions.values():
                    partition.held, partition.blocked = False, None

        while not settled:
            before = await self.documents.get(path)
            _check_may_change(caller, before)
            spec = before.spec.patched(patch)
            for field in ("topic", "start"):
                if getattr(spec, field) != getattr(before.spec, field):
                    raise InvalidSpec("it cannot change; make another subscription", field=field)
            if spec.crosses_tenants != before.spec.crosses_tenants:
                raise InvalidSpec("it cannot change; make another subscription", field="route.to")
            if spec.reducer is not before.spec.reducer:
                cause = "the kind that it feeds cannot change; make another subscription"
                raise InvalidSpec(cause, field=spec.reducer.kind.replace(" ", "_"))
            await self._check(caller.tenant, spec, before.by_admin)
            await self.documents.update(path, change)

    async def delete(self, caller: Caller, name: str) -> None:
        try:
            subscription = await self.documents.get(path := path_of(caller.tenant, name))
        except CorruptState:
            if not caller.is_admin:  # the admin may have made it
                raise
            await self.documents.delete(path)
            return
        _check_may_change(caller, subscription)
        await self.documents.delete(path)
        await made_summaries(self._engine).delete(subscription.incarnation)

    async def status(self, caller: Caller, name: str) -> SubscriptionStatus:
        subscription = await self.documents.get(path := path_of(caller.tenant, name))
        if not _may_see(caller, subscription):
            raise self.documents.not_found(path)
        forbidden = await self.forbidden(caller.tenant, subscription.spec, subscription.by_admin)
        if not forbidden:
            await self._look_at_topic(subscription)
        return await self._status(caller, name, subscription, forbidden)

    async def _status(
        self, caller: Caller, name: str, subscription: Subscription, forbidden: str | None
    ) -> SubscriptionStatus:
        if not (private := subscription.spec.private_summary):
            return status_of(name, subscription, forbidden)
        key = Key(caller.tenant, subscription.spec.reducer.kind, private)
        if not forbidden and not await self._engine.store.head(key):
            forbidden = str(NotFound.named(key.kind, private))
        return discreet_status_of(name, subscription, forbidden)

    async def _look_at_topic(self, copy: Subscription) -> None:
        """Makes the lag exact. Otherwise it is as of a worker's last report."""
        if self._broker and copy.started:
            try:
                async with asyncio.timeout(_BROKER_SECONDS):
                    topic = await self._broker.describe(copy.spec.topic)
                    ends = await self._broker.offsets(topic.name, topic.partitions, LATEST)
            except (KafkaTrouble, TimeoutError) as trouble:
                copy.trouble = str(trouble) or "the Kafka broker is unreachable"
                return
            follow(topic, copy.topic_id)(copy)
            for number, end in ends.items():
                copy.partitions[number].end = end

    async def statuses(self, caller: Caller, after: str) -> AsyncIterator[SubscriptionStatus]:
        async for name in self.documents.names(path_of(caller.tenant), after):
            with passed_over_if_damaged():
                found = await self.documents.find(path_of(caller.tenant, name))
                if found and _may_see(caller, found):
                    forbidden = await self.forbidden(caller.tenant, found.spec, found.by_admin)
                    yield await self._status(caller, name, found, forbidden)


def _may_see(caller: Caller, subscription: Subscription) -> bool:
    """The errors of one that feeds many tenants quote their messages."""
    return caller.is_admin or not subscription.spec.crosses_tenants


def _check_may_change(caller: Caller, subscription: Subscription) -> None:
    if subscription.by_admin and not caller.is_admin:
        raise Forbidden("the admin made this subscription, and only the admin may change it")
