"""One reducer in this process. The store is the authority, and this is a cache of it.

A write is: catch up; update; commit if the head has not moved; only then show and acknowledge.
"""

import asyncio
import random
import secrets
import time
from collections.abc import Sequence

from sieved.engine import receipts
from sieved.engine.receipts import Reply, Write
from sieved.engine.revision import Revision, next_revision, replay
from sieved.engine.threads import QUICK_BYTES, Threads
from sieved.errors import CorruptState, LimitExceeded, NotFound, Overloaded
from sieved.state.reducer import Reducer
from sieved.store.base import Commit, Journal, Key, Store
from sieved.store.grouping import Grouper

_CONTENTION_SECONDS = 60

Outcome = Reply | Exception


class Recreated(Exception):
    """The name has a new spec since the batch was checked."""


class Host:
    def __init__(self, key: Key, kind: type[Reducer], store: Store, threads: Threads) -> None:
        self._key, self._kind, self._store, self._threads = key, kind, store, threads
        self._writer = secrets.token_hex(8)
        self.revision: Revision | None = None
        self._reducer: Reducer | None = None
        self._uncommitted = False  # whether the reducer has moved past the revision
        self._alone = False  # whether no other process has been seen to write lately
        self._lock = asyncio.Lock()  # guards the reducer; readers of a revision need none
        self.write = Grouper(self._write_group).submit
        self._reducer_bytes = 0

    @property
    def memory_bytes(self) -> int:
        return self._reducer_bytes + self.revision.memory_bytes if self.revision else 0

    async def latest(self) -> Revision:
        if self.revision and await self._store.head(self._key) == self.revision.head:
            return self.revision
        async with self._lock:
            return (await self._catch_up([]))[0]

    async def _catch_up(self, receipt_keys: list[str]) -> tuple[Revision, dict[str, bytes]]:
        known = self.revision.head if self.revision else None
        journal = await self._store.read(self._key, known, receipt_keys, time.time())
        if journal is None:
            self.revision = self._reducer = None
            raise NotFound(f"there is no {self._key.kind} named {self._key.name!r}")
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
        try:
            state, state_bytes, log_bytes = replay(known, journal)
            if reducer and known and known.head.incarnation == journal.head.incarnation:
                reducer.restore(state)
            else:
                reducer = self._kind.from_state(state)
        except CorruptState as error:
            raise CorruptState(f"{self._key.kind} {self._key.name!r}: {error}") from None
        revision = Revision(journal.head, state, reducer.snapshot(), state_bytes, log_bytes)
        self._reducer, self._uncommitted, self._reducer_bytes = reducer, False, reducer.memory_bytes
        return revision

    async def _write_group(self, writes: list[Write]) -> Sequence[Outcome]:
        """A key that repeats within the group waits for the next commit, and finds its receipt."""
        outcomes: dict[int, Outcome] = {}
        waiting = list(enumerate(writes))
        while waiting:
            firsts = {write.key: index for index, write in reversed(waiting)}
            now = {index: w for index, w in waiting if w.key is None or firsts[w.key] == index}
            outcomes |= zip(now, await self._write_or_fail(list(now.values())), strict=True)
            waiting = [(index, write) for index, write in waiting if index not in now]
        return [outcomes[index] for index in range(len(writes))]

    async def _write_or_fail(self, writes: list[Write]) -> Sequence[Outcome]:
        try:
            return await self._write_in_turn(writes)
        except Exception as error:
            if isinstance(error, LimitExceeded) and len(writes) > 1:  # whose fault is unknown
                return [(await self._write_or_fail([write]))[0] for write in writes]
            return [error] * len(writes)

    async def _write_in_turn(self, writes: list[Write]) -> Sequence[Outcome]:
        deadline = None
        while True:
            started = time.monotonic()
            async with self._lock:
                outcomes = await self._attempt(writes)
            if outcomes is not None:
                return outcomes
            lost = time.monotonic()
            deadline = deadline or lost + _CONTENTION_SECONDS
            turn_seconds = 3 * (lost - started) + 0.25
            while not await self._store.claim_turn(self._key, self._writer, turn_seconds):
                if time.monotonic() > deadline:
                    raise Overloaded(f"other processes keep {self._key.name!r} busy; try again")
                waited = time.monotonic() - lost
                await asyncio.sleep(random.uniform(0.001, min(0.003 + waited / 20, 0.05)))

    async def _parent_for(self, writes: list[Write]) -> tuple[Revision, dict[str, bytes]]:
        """A sole writer need not ask the store first: if it is wrong, its commit is refused."""
        if self._alone and self.revision and self._reducer and not self._uncommitted:
            incarnation = self.revision.head.incarnation
            if all(len(w.batch) and not w.key and w.incarnation == incarnation for w in writes):
                return self.revision, {}
        return await self._catch_up([write.key for write in writes if write.key])

    async def _attempt(self, writes: list[Write]) -> Sequence[Outcome] | None:
        """None if another process committed first."""
        parent, stored = await self._parent_for(writes)
        outcomes: dict[int, Outcome] = {}
        for index, write in enumerate(writes):
            if write.key in stored:
                outcomes[index] = receipts.redeem(write, stored[write.key])
            elif write.incarnation != parent.head.incarnation:
                outcomes[index] = Recreated()
        fresh = {index: write for index, write in enumerate(writes) if index not in outcomes}
        if fresh:
            assert self._reducer is not None
            quick = self._reducer.is_quick([write.batch for write in fresh.values()])
            applied, revision, commit = await self._threads.run(
                lambda: self._apply(parent, list(fresh.values())), quick
            )
            if commit and not await self._store.commit(
                self._key, parent.head, commit, self._writer, time.time()
            ):
                return None
            self.revision, self._uncommitted = revision, False
            outcomes |= zip(fresh, applied, strict=True)
        return [outcomes[index] for index in range(len(writes))]

    def _apply(
        self, parent: Revision, writes: list[Write]
    ) -> tuple[list[Outcome], Revision, Commit | None]:
        reducer, self._reducer = self._reducer, None  # not to be trusted if this fails midway
        assert reducer is not None
        results = reducer.ingest([write.batch for write in writes])
        self._reducer, self._uncommitted, self._reducer_bytes = reducer, True, reducer.memory_bytes
        taken = [w for w, result in zip(writes, results, strict=True) if isinstance(result, dict)]
        revision, commit = parent, None
        if any(write.key or len(write.batch) for write in taken):
            revision, commit = next_revision(parent, reducer)
        outcomes: list[Outcome] = []
        for write, result in zip(writes, results, strict=True):
            if isinstance(result, Exception):
                outcomes.append(result)
                continue
            outcomes.append(reply := Reply(result | {"version": revision.head.version}, False))
            if commit and write.key:
                commit.receipts[write.key] = receipts.issue(write, reply.fields)
        return outcomes, revision, commit
