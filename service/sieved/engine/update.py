"""Applies a group of writes to a reducer, each at most once. No I/O."""

from typing import NamedTuple

from sieved.engine import offsets, receipts
from sieved.engine.receipts import Reply, Write
from sieved.engine.revision import Revision, next_revision
from sieved.state.reducer import Items, Reducer
from sieved.state.tables import updated
from sieved.store.base import Commit

Outcome = Reply | Exception


class Recreated(Exception):
    """The name has a new spec since the batch was checked."""


class Update(NamedTuple):
    outcomes: list[Outcome]
    revision: Revision
    commit: Commit | None  # None if nothing changed


def apply_writes(
    parent: Revision, reducer: Reducer, writes: list[Write], stored_receipts: dict[str, bytes]
) -> Update:
    """No two of the writes have the same idempotency key, or come from the same source."""
    applied = parent.state.get(offsets.TABLE, {})
    outcomes: dict[int, Outcome] = {}
    batches: dict[int, Items] = {}
    for index, write in enumerate(writes):
        if write.key in stored_receipts:
            outcomes[index] = receipts.redeem(write, stored_receipts[write.key])
        elif write.incarnation != parent.head.incarnation:
            outcomes[index] = Recreated()
        elif write.origin:
            batches[index] = offsets.unapplied(write.batch, write.origin, applied)
        else:
            batches[index] = write.batch
    replies, marks, new_receipts = {}, {}, {}
    for index, result in zip(batches, reducer.ingest(list(batches.values())), strict=True):
        if isinstance(result, Exception):
            outcomes[index] = result
        else:
            replies[index] = result
    changes = any(writes[index].key or len(batches[index]) for index in replies)
    for index, fields in replies.items():
        write, reply = writes[index], fields | {"version": parent.head.version + changes}
        outcomes[index] = Reply(reply, replayed=False)
        if write.key:
            new_receipts[write.key] = receipts.issue(write, reply)
        if write.origin and len(batches[index]):
            marks.update(offsets.mark(write.origin))
    in_order = [outcomes[index] for index in range(len(writes))]
    if not changes:
        return Update(in_order, parent, None)
    revision, commit = next_revision(parent, reducer, updated(applied, marks) if marks else applied)
    return Update(in_order, revision, commit._replace(receipts=new_receipts))
