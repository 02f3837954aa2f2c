"""One reducer in this process. The store is the authority, and this is a cache of it.

A write is: catch up; update; commit if the head has not moved; only then show and acknowledge.
"""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from sieved import metrics
from sieved.engine.patience import attempts
from sieved.engine.quotas import QuotaKeeper
from sieved.engine.receipts import Edit, Reply, Write
from sieved.engine.revision import Revision, replay
from sieved.engine.threads import QUICK_BYTES, Threads
from sieved.engine.update import Outcome, Update, apply_writes
from sieved.errors import (
    CorruptState,
    LimitExceeded,
    NotFound,
    PluginFailed,
    QuotaExceeded,
    StoreUnavailable,
)
from sieved.state.reducer import Reducer
from sieved.store.base import Commit, Journal, Key, Store, new_id
from sieved.store.grouping import Grouper

_CONTENTION_SECONDS = 60


class Host:
    def __init__(
        self, key: Key, kind: type[Reducer], store: Store, threads: Threads, quotas: QuotaKeeper
    ) -> None:
        self._quotas, self._has_turn = quotas, False
        self._key, self._kind, self._store, self._threads = key, kind, store, threads
        self._writer, self.is_secret = new_id(), kind.is_secret
        self.revision: Revision | None = None
        self._reducer: Reducer | None = None
        self._uncommitted = False  # whether the reducer has moved past the revision
        self._alone = False  # whether no other process has been seen to write lately
        self._lock = asyncio.Lock()  # guards the reducer; readers of a revision need none
        self._writes = Grouper[Write, Reply]()
        self._reducer_bytes = 0

    @property
    def memory_bytes(self) -> int:
        return self._reducer_bytes + self.revision.memory_bytes if self.revision else 0

    def write(self, write: Write) -> Awaitable[Reply]:
        return self._writes.submit(write, self._write_group)

    async def latest(self) -> Revision:
        if self.revision and await self._store.head(self._key) == self.revision.head:
            return self.revision
        async with self._lock:
            return (await self._catch_up([]))[0]

    async def _catch_up(self, receipt_keys: list[str]) -> tuple[Revision, dict[str, bytes]]:
        try:
            return await self._read_journal(receipt_keys)
        except CorruptState as error:
            raise self._named(error) from None

    def _named(self, error: CorruptState) -> CorruptState:
        return CorruptState(f"{self._key.kind} {self._key.name!r}: {error}")

    async def _read_journal(self, receipt_keys: list[str]) -> tuple[Revision, dict[str, bytes]]:
        known = self.revision.head if self.revision else None
        journal = await self._store.read(self._key, known, receipt_keys, time.time())
        if journal is None:
            self.revision = self._reducer = None
            raise NotFound.named(self._key.kind, self._key.name)
        self._alone = journal.head == known
        if journal.head != known or self._uncommitted or self._reducer is None:
            small = journal.base is None and sum(map(len, journal.deltas)) < QUICK_BYTES
            quick = small and self._reducer is not None and self._reducer.is_quick([])
            self.revision = await self._threads.run(lambda: self._load(journal), quick)
        assert self.revision is not None
        return self.revision, journal.receipts

    def _load(self, journal: Journal) -> Revision:
        reducer, self._reducer = self._reducer, None  # not to be trusted if this fails midway
        known = self.revision
        state, state_bytes, log_bytes = replay(known, journal)
        if reducer and known and known.head.incarnation == journal.head.incarnation:
            reducer.restore(state)
        else:
            reducer = self._kind.from_state(state)
        revision = Revision(journal.head, state, reducer.snapshot(), state_bytes, log_bytes)
        self._reducer, self._uncommitted, self._reducer_bytes = reducer, False, reducer.memory_bytes
        return revision

    async def _write_group(self, writes: list[Write]) -> Sequence[Outcome]:
        """A key or a source that repeats within the group waits for the next commit."""
        if all(write.identity is None for write in writes):
            return await self._write_or_fail(writes)
        outcomes: dict[int, Outcome] = {}
        waiting = list(enumerate(writes))
        while waiting:
            firsts = {write.identity: index for index, write in reversed(waiting)}
            now = {
                index: w
                for index, w in waiting
                if w.identity is None or firsts[w.identity] == index
            }
            outcomes |= zip(now, await self._write_or_fail(list(now.values())), strict=True)
            waiting = [(index, write) for index, write in waiting if index not in now]
        return [outcomes[index] for index in range(len(writes))]

    async def _write_or_fail(self, writes: list[Write]) -> Sequence[Outcome]:
        try:
            return await self._write_in_turn(writes)
        except Exception as error:
            if isinstance(error, LimitExceeded | QuotaExceeded | PluginFailed) and len(writes) > 1:
                return [(await self._write_or_fail([write]))[0] for write in writes]  # whose fault?
            return [error] * len(writes)

    async def _write_in_turn(self, writes: list[Write]) -> Sequence[Outcome]:
        deadline = time.monotonic() + _CONTENTION_SECONDS
        try:
            while True:
                started = time.monotonic()
                async with self._lock:
                    outcomes = await self._attempt(writes)
                if outcomes is not None:
                    return [self._named(o) if isinstance(o, CorruptState) else o for o in outcomes]
                await self._wait_for_turn(3 * (time.monotonic() - started) + 0.25, deadline)
        finally:
            if self._has_turn:  # no commit used it up
                self._has_turn = False
                with suppress(StoreUnavailable):
                    await self._store.claim_turn(self._key, self._writer, 0)

    async def _wait_for_turn(self, seconds: float, deadline: float) -> None:
        async for _ in attempts(deadline, f"other processes keep {self._key.name!r} busy"):
            if await self._store.claim_turn(self._key, self._writer, seconds):
                break
        self._has_turn = True

    async def _attempt(self, writes: list[Write]) -> Sequence[Outcome] | None:
        """None if another process committed first."""
        keys, stored = [write.key for write in writes if write.key], dict[str, bytes]()
        # A sole writer need not ask the store first: if it is wrong, its commit is refused.
        presumed = self._alone and not keys and self._reducer and not self._uncommitted
        if presumed and self.revision:
            parent = self.revision
        else:
            parent, stored = await self._catch_up(keys)
        assert self._reducer is not None
        changes = [write.change for write in writes]
        quick = not any(isinstance(each, Edit) for each in changes) and self._reducer.is_quick(
            changes
        )
        update = await self._threads.run(lambda: self._apply(parent, writes, stored), quick)
        if update.commit is None:
            self._uncommitted = False
            if presumed and await self._store.head(self._key) != parent.head:
                self._alone = False
                return await self._attempt(writes)
            return update.outcomes
        growth = update.revision.billed_bytes - parent.billed_bytes
        await self._quotas.admit_growth(self._key.tenant, growth)
        done = await self._store.commit(
            self._key, parent.head, update.commit, self._writer, time.time()
        )
        if not self.is_secret:
            _measure(writes, update.outcomes, update.commit if done else None)
        if not done:
            self._quotas.give_back(self._key.tenant, growth)
            return None
        self.revision, self._uncommitted, self._has_turn = update.revision, False, False
        return update.outcomes

    def _apply(self, parent: Revision, writes: list[Write], stored: dict[str, bytes]) -> Update:
        reducer, self._reducer = self._reducer, None  # not to be trusted if this fails midway
        assert reducer is not None
        update = apply_writes(parent, reducer, writes, stored, time.time())
        self._reducer, self._uncommitted, self._reducer_bytes = reducer, True, reducer.memory_bytes
        return update


def _measure(writes: list[Write], outcomes: list[Outcome], committed: Commit | None) -> None:
    metrics.series(metrics.COMMITS, "committed" if committed else "conflict").inc()
    if committed:
        metrics.COMMIT_BYTES.inc(len(committed.image))
        for write, outcome in zip(writes, outcomes, strict=True):
            if isinstance(outcome, Reply) and not outcome.replayed and "ingested" in outcome.fields:
                source = "kafka" if write.origin else "http"
                metrics.series(metrics.ITEMS, source).inc(outcome.fields["ingested"])
