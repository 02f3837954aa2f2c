"""One subscription in one worker.

Each turn of the loop: poll; check that the topic and the stored resume points are what the poll
assumed; commit the items to their summaries; only then move the resume points and counters. A
crash in between replays the poll, and each summary passes over what it has.
"""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress

from sieved import metrics
from sieved.engine.documents import tenant_and_name
from sieved.engine.engine import Engine
from sieved.errors import CorruptState, InvalidInput, NotFound, StoreUnavailable
from sieved.kafka import positions
from sieved.kafka.broker import LATEST, Broker, KafkaTrouble, in_thread, trouble_from
from sieved.kafka.consumer import Chunk, GroupMember, Truncated
from sieved.kafka.dead_letters import DeadLetters
from sieved.kafka.delivery import Courier
from sieved.kafka.progress import Verdict, advance
from sieved.kafka.record import Notice, Subscription
from sieved.kafka.status import REPORT_SECONDS, group_of
from sieved.kafka.subscriptions import Subscriptions

_log = logging.getLogger("sieved.kafka")
_RETRY_SECONDS = 1
_BLOCKED_SECONDS = 2


class _Restart(Exception):
    """What this worker's consumer was opened for no longer holds."""


def _gist(trouble: InvalidInput | Notice) -> str:
    return trouble.cause if isinstance(trouble, InvalidInput) else trouble.code


class Runner:
    def __init__(
        self,
        path: str,
        engine: Engine,
        subscriptions: Subscriptions,
        broker: Broker,
        stop: asyncio.Event,
    ) -> None:
        self._path, self._engine, self._subscriptions = path, engine, subscriptions
        self._broker, self._stop = broker, stop
        self._tenant, self._name = tenant_and_name(path)
        self._dead_letters = DeadLetters(broker.settings)
        self._retry_at: dict[int, float] = {}  # for blocked partitions
        self._report_at = 0.0
        self._trouble: str | None = None
        self._stored: Subscription
        self._idle_seconds = 2 * broker.settings.session_timeout_ms / 1000 + REPORT_SECONDS
        self._warned: set[str] = set()
        self.lag = 0

    @property
    def is_stalled(self) -> bool:
        return bool(self._trouble or self._retry_at)

    async def run(self) -> None:
        """Until the subscription is deleted or the worker stops."""
        while not self._stop.is_set():
            try:
                self._stored = await self._subscriptions.documents.get(self._path)
                await self._consume()
            except NotFound:
                break
            except _Restart:
                continue
            except Exception as error:
                await self._report_trouble(error)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stop.wait(), _RETRY_SECONDS)
        self._dead_letters.close()

    async def _update(self, change: positions.Change) -> None:
        """Applies to the incarnation and the topic that this worker knows, or not at all."""
        known = self._stored.incarnation, self._stored.topic_id

        def guarded(stored: Subscription) -> None:
            if (stored.incarnation, stored.topic_id) != known:
                raise _Restart
            change(stored)

        self._stored = await self._subscriptions.documents.update(self._path, guarded)

    async def _report_trouble(self, error: Exception) -> None:
        expected = isinstance(error, KafkaTrouble | StoreUnavailable)
        trouble = str(error) if isinstance(error, KafkaTrouble) else "the store refused a write"
        trouble = trouble if expected else "an unexpected error; the worker's log has the cause"
        if trouble != self._trouble:
            details = {"subscription": self._path, "reason": str(error)}
            _log.warning(
                "a subscription is waiting", extra=details, exc_info=None if expected else error
            )
        self._trouble, self._report_at = trouble, 0.0

        def report(stored: Subscription) -> None:
            stored.reported, stored.trouble = time.time(), trouble

        with suppress(StoreUnavailable, NotFound, CorruptState):
            await self._subscriptions.documents.update(self._path, report)

    async def _may_run(self) -> bool:
        spec, by_admin = self._stored.spec, self._stored.by_admin
        return not spec.paused and not await self._subscriptions.forbidden(
            self._tenant, spec, by_admin
        )

    async def _consume(self) -> None:
        if not await self._may_run():
            self._trouble = None
            return
        await self._follow_topic()
        settings, topic, group = (
            self._broker.settings,
            self._stored.spec.topic,
            group_of(self._stored),
        )
        try:
            async with asyncio.timeout(self._idle_seconds):
                member = await in_thread(lambda: GroupMember(settings, topic, group))
        except Exception as error:
            raise trouble_from(error, topic) from error
        courier = Courier(self._engine, self._tenant, self._name, self._stored)
        try:
            while not self._stop.is_set():
                try:
                    if courier.spec != self._stored.spec:
                        courier = Courier(self._engine, self._tenant, self._name, self._stored)
                    await self._turn(member, courier)
                except Truncated as truncated:
                    await self._update(positions.truncate(truncated.offsets))
                    raise _Restart from None
                except StoreUnavailable as error:  # staying in the group spares all a rebalance
                    member.unplace(member.assigned)
                    await self._report_trouble(error)
            self._mirror(member)
        finally:
            self.lag = 0
            self._retry_at.clear()
            await member.close()

    async def _follow_topic(self) -> None:
        topic = await self._broker.describe(self._stored.spec.topic)
        if not self._stored.started:
            await self._update(
                await positions.first_offsets(self._broker, topic, self._stored, now=False)
            )
        if not positions.follows(self._stored, topic):
            await self._update(positions.follow(topic, self._stored.topic_id))

    async def _turn(self, member: GroupMember, courier: Courier) -> None:
        chunks, now = await member.poll(), time.monotonic()
        waiting = {number for number in member.unplaced if self._retry_at.get(number, 0) <= now}
        if not (chunks or waiting or now >= self._report_at):
            return
        opened_for = self._stored.incarnation, self._stored.topic_id
        self._stored = await self._subscriptions.documents.get(self._path)
        # A fetch names its topic but not the topic's id, so that is checked after it.
        await self._follow_topic()
        if (
            opened_for != (self._stored.incarnation, self._stored.topic_id)
            or not await self._may_run()
        ):
            raise _Restart
        current = [
            each for each in chunks if self._is_next(each) and courier.spec == self._stored.spec
        ]
        member.unplace({each.partition for each in chunks} - {each.partition for each in current})
        if current:
            await self._take(member, await courier.deliver(current, self._stored))
        if waiting := waiting & self._stored.partitions.keys():
            await self._update(await positions.within_the_log(self._broker, self._stored, waiting))
            for number in waiting:
                member.place(number, self._stored.partitions[number].cursor.offset)
        if time.monotonic() >= self._report_at:
            await self._report(member)

    def _is_next(self, chunk: Chunk, stored: Subscription | None = None) -> bool:
        return (stored or self._stored).partitions[chunk.partition].cursor.offset == chunk.start

    async def _take(self, member: GroupMember, verdicts: list[Verdict]) -> None:
        if topic := self._stored.spec.dead_letter_topic:
            await self._dead_letters.send(topic, verdicts)
        counted: list[Verdict] = []

        def move(stored: Subscription) -> None:
            counted[:] = [verdict for verdict in verdicts if self._is_next(verdict.chunk, stored)]
            for verdict in counted:
                advance(stored, verdict)

        before = self._stored
        await self._update(move)
        for verdict in verdicts:
            number = verdict.chunk.partition
            self._retry_at.pop(number, None)
            if self._stored.partitions[number].cursor.offset != verdict.chunk.end:
                member.unplace([number])
            if verdict.blocked:
                self._retry_at[number] = time.monotonic() + _BLOCKED_SECONDS
                if verdict.blocked != before.partitions[number].blocked:
                    details = {
                        "subscription": self._path,
                        "partition": number,
                        "reason": verdict.blocked,
                    }
                    _log.warning("a partition is paused", extra=details)
        self._count(counted)

    def _count(self, verdicts: list[Verdict]) -> None:
        if self._stored.spec.private_summary:
            self._warn_once(error for each in verdicts for error in each.skipped.values())
            return
        for verdict in verdicts:
            passed = len(verdict.chunk.records_before(verdict.stop))
            metrics.MESSAGES.labels("skipped").inc(len(verdict.skipped))
            metrics.MESSAGES.labels("taken").inc(passed - len(verdict.skipped))

    def _warn_once(self, troubles: Iterable[InvalidInput | Notice]) -> None:
        """The status of a private summary's subscription hides these, so the operator is told."""
        for trouble in set(map(_gist, troubles)) - self._warned:
            details = {"subscription": self._path, "reason": trouble}
            _log.warning("some private records were not taken", extra=details)
            self._warned.add(trouble)

    async def _report(self, member: GroupMember) -> None:
        held = member.assigned & self._stored.partitions.keys()
        ends = await self._broker.offsets(self._stored.spec.topic, held, LATEST)

        def report(stored: Subscription) -> None:
            stored.reported, stored.trouble = time.time(), None
            for number, end in ends.items():
                stored.partitions[number].end = end

        if held:
            await self._update(report)
            self._mirror(member)
        elif time.time() - max(member.joined, self._stored.reported) > self._idle_seconds:
            _log.warning("no worker has a partition; rejoining", extra={"subscription": self._path})
            raise _Restart
        if self._trouble:
            _log.info("a subscription is running again", extra={"subscription": self._path})
        self._trouble = None
        self._report_at = time.monotonic() + (REPORT_SECONDS if held else 0.5)
        self._retry_at = {number: at for number, at in self._retry_at.items() if number in held}
        offsets = {number: self._stored.partitions[number].cursor.offset for number in held}
        if self._stored.spec.private_summary:
            self._warn_once(self._stored.notices)
        else:
            self.lag = sum(max(0, end - offsets[number]) for number, end in ends.items())

    def _mirror(self, member: GroupMember) -> None:
        member.mirror(
            {number: each.cursor.offset for number, each in self._stored.partitions.items()}
        )
