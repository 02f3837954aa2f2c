"""One committed version of a reducer, and how the next comes from it."""

import asyncio
import time
from dataclasses import dataclass, field

from sieved import limits
from sieved.engine import offsets
from sieved.engine.outlines import encode_outline
from sieved.errors import LimitExceeded
from sieved.state import image, tables
from sieved.state.reducer import Reducer, Snapshot
from sieved.state.tables import State, Table
from sieved.store.base import Commit, Head, Journal

_DELTA_OVERHEAD_BYTES = 256  # so that a long run of tiny deltas also ends in a new base
_LEAST_LOG_BYTES = 32_768


@dataclass(frozen=True, slots=True)
class Revision:
    head: Head
    state: State
    snapshot: Snapshot
    state_bytes: int
    log_bytes: int  # of the deltas since the base
    views: dict[frozenset[str], asyncio.Future[bytes]] = field(default_factory=dict)

    @property
    def has_expired(self) -> bool:
        return (expiry := self.snapshot.expiry) is not None and expiry <= time.time()

    @property
    def billed_bytes(self) -> int:
        reserved = self.snapshot.reserved_bytes
        return self.state_bytes if reserved is None else reserved

    @property
    def own_state(self) -> State:
        """The reducer's, less the engine's table."""
        return {name: table for name, table in self.state.items() if name != offsets.TABLE}

    @property
    def memory_bytes(self) -> int:
        rows = sum(map(len, self.state.values()))
        views = [view for view in self.views.values() if view.done() and not view.exception()]
        return self.state_bytes + 150 * rows + sum(len(view.result()) for view in views)


def _checked(state_bytes: int) -> int:
    if state_bytes > limits.STATE_BYTES:
        raise LimitExceeded(
            f"keeping these items would take the state to {state_bytes} bytes, past the limit of "
            f"{limits.STATE_BYTES}; send smaller items, or choose a smaller k or sample_size"
        )
    return state_bytes


def first_revision(reducer: Reducer) -> tuple[Revision, Commit]:
    head, state, snapshot = Head.first(), reducer.state(), reducer.snapshot()
    size = _checked(tables.size_of(state))
    revision = Revision(head, state, snapshot, size, 0)
    return revision, _commit_of(revision, image.encode_state(state), is_base=True)


def next_revision(
    parent: Revision, reducer: Reducer, applied: Table, as_base: bool
) -> tuple[Revision, Commit]:
    """What the reducer has become, and the commit, as yet with no receipts, that stores it."""
    state, snapshot = reducer.state() | {offsets.TABLE: applied}, reducer.snapshot()
    delta = tables.diff(parent.state, state)
    state_bytes = _checked(parent.state_bytes + tables.growth(parent.state, delta))
    encoded = image.encode_delta(delta)
    log_bytes = parent.log_bytes + _cost(encoded)
    if is_base := as_base or log_bytes > max(state_bytes, _LEAST_LOG_BYTES):
        encoded, log_bytes = image.encode_state(state), 0
    revision = Revision(parent.head.next(), state, snapshot, state_bytes, log_bytes)
    return revision, _commit_of(revision, encoded, is_base)


def _commit_of(revision: Revision, encoded: bytes, is_base: bool) -> Commit:
    outline = encode_outline(revision.snapshot, revision.billed_bytes)
    return Commit(revision.head, encoded, is_base, outline, {})


def replay(known: Revision | None, journal: Journal) -> tuple[State, int, int]:
    """The state at the journal's head, its size, and the size of its log."""
    if journal.base is None and known:
        state, state_bytes, log_bytes = known.state, known.state_bytes, known.log_bytes
    else:
        state = image.decode(journal.base or b"").changed
        state_bytes, log_bytes = tables.size_of(state), 0
    now = tables.apply(state, [image.decode(delta) for delta in journal.deltas])
    state_bytes += tables.growth(state, tables.diff(state, now))
    return now, state_bytes, log_bytes + sum(map(_cost, journal.deltas))


def _cost(delta: bytes) -> int:
    return len(delta) + _DELTA_OVERHEAD_BYTES
