"""Applies a group of writes to a reducer, each at most once. No I/O."""

from typing import NamedTuple

from sieved.engine import offsets, receipts
from sieved.engine.receipts import Edit, Reply, Write
from sieved.engine.revision import Revision, next_revision
from sieved.errors import SievedError
from sieved.state import tables
from sieved.state.reducer import Items, Json, Reducer
from sieved.store.base import Commit

Outcome = Reply | Exception


class Recreated(Exception):
    """The name has a new spec since the batch was checked."""


class Update(NamedTuple):
    outcomes: list[Outcome]
    revision: Revision
    commit: Commit | None  # None if nothing changed


def apply_writes(
    parent: Revision,
    reducer: Reducer,
    writes: list[Write],
    stored_receipts: dict[str, bytes],
    now: float,
) -> Update:
    """No two of the writes have the same idempotency key, or come from the same source."""
    applied = parent.state.get(offsets.TABLE, {})
    outcomes: dict[int, Outcome] = {}
    batches: dict[int, Items] = {}
    edits: dict[int, Edit] = {}
    for index, write in enumerate(writes):
        if write.key in stored_receipts:
            outcomes[index] = receipts.redeem(write, stored_receipts[write.key])
        elif write.incarnation != parent.head.incarnation:
            outcomes[index] = Recreated()
        elif isinstance(write.change, Edit):
            edits[index] = write.change
        elif write.origin:
            batches[index] = offsets.unapplied(write.change, write.origin, applied)
        else:
            batches[index] = write.change
    changes, replies = reducer.advance(now), dict[int, Json]()
    for index, result in zip(batches, reducer.ingest(list(batches.values()), now), strict=True):
        if isinstance(result, Exception):
            outcomes[index] = result
        else:
            replies[index], changes = result, changes or len(batches[index]) > 0
    for index, edit in edits.items():
        before = reducer.state()
        try:
            replies[index] = edit.apply(reducer, now)
        except SievedError as error:
            outcomes[index] = error
        else:
            changes |= edit.purges or tables.differ(before, reducer.state())
    changes |= any(writes[index].key for index in replies)
    version = {} if reducer.is_secret else {"version": parent.head.version + changes}
    common = reducer.conclude(now, changes) | version
    marks, new_receipts = {}, {}
    for index, fields in replies.items():
        write, reply = writes[index], common | fields
        outcomes[index] = Reply(reply, replayed=False)
        if write.key:
            new_receipts[write.key] = receipts.issue(write, reply)
        if write.origin and len(batches[index]):
            marks.update(offsets.mark(write.origin))
    in_order = [outcomes[index] for index in range(len(writes))]
    if not changes:
        return Update(in_order, parent, None)
    applied = tables.updated(applied, marks) if marks else applied
    purge = any(edit.purges for edit in edits.values())
    revision, commit = next_revision(parent, reducer, applied, as_base=purge)
    return Update(in_order, revision, commit._replace(receipts=new_receipts))
