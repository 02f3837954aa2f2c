"""Where a chunk takes a partition's resume point and counters. No I/O."""

import time
from dataclasses import dataclass, field

import numpy as np

from sieved.core.jit import Integers
from sieved.errors import InvalidInput, LimitExceeded, UnsupportedMediaType, WrongShape
from sieved.kafka.consumer import Chunk
from sieved.kafka.record import KEPT_ERRORS, BadMessage, Cursor, Partition, Subscription

_CAUSE_CHARACTERS = 500
_MISFITS = (WrongShape, UnsupportedMediaType, LimitExceeded)


@dataclass(slots=True)
class Verdict:
    """What became of a chunk's messages. Those from `stop` on are left for later."""

    chunk: Chunk
    items: Integers  # the offset of each good item, ascending
    errors: dict[int, InvalidInput]  # by offset, ascending
    stop: int
    blocked: str | None = None
    held: bool = False
    refused_by: dict[int, str] = field(default_factory=dict)  # the summary, where it is known

    def block_at(self, offset: int, reason: str | None) -> None:
        """With no reason, the rest is read again at once."""
        if offset < self.stop:
            self.stop, self.blocked, self.held = offset, reason, False

    @property
    def skipped(self) -> dict[int, InvalidInput]:
        return {offset: error for offset, error in self.errors.items() if offset < self.stop}

    def runs_of_misfits(self) -> dict[int, list[int]]:
        """Their offsets, by how many good items precede the run.

        A misfit is well formed but of the wrong shape, so the fault may be the spec's.
        """
        misfits = [offset for offset, error in self.skipped.items() if isinstance(error, _MISFITS)]
        runs: dict[int, list[int]] = {}
        for run, offset in zip(np.searchsorted(self.items, misfits).tolist(), misfits, strict=True):
            runs.setdefault(run, []).append(offset)
        return runs


def hold_before_a_long_run(verdict: Verdict, partition: Partition, limit: int) -> None:
    for run, offsets in verdict.runs_of_misfits().items() if limit else ():
        continued = run == 0
        # Once held, only a good message shows that something was mended.
        still_held = partition.held and not len(verdict.items)
        if still_held or len(offsets) + continued * partition.misfits >= limit:
            verdict.block_at(
                verdict.chunk.start if continued else offsets[0],
                f"{limit} messages in a row do not fit, so the spec is the likelier fault "
                f"(offset {offsets[0]}: {_cause(verdict, offsets[0])}). Mend the summary or "
                "the subscription, or set `pause_after_misfits` to 0 to skip them",
            )
            verdict.held = verdict.blocked is not None
            return


def advance(subscription: Subscription, verdict: Verdict) -> None:
    number = verdict.chunk.partition
    partition, start = subscription.partitions[number], subscription.partitions[number].cursor
    partition.cursor = _moved(start, verdict, verdict.stop)
    partition.blocked, partition.held = verdict.blocked, verdict.held
    if good_items := int(np.searchsorted(verdict.items, verdict.stop)):
        partition.misfits, partition.before_misfits = 0, None
    if last_run := verdict.runs_of_misfits().get(good_items):
        partition.misfits += len(last_run)
        partition.before_misfits = partition.before_misfits or _moved(start, verdict, last_run[0])
    subscription.errors += [
        BadMessage(
            partition=number,
            offset=offset,
            code=error.code,
            cause=_cause(verdict, offset),
            time=time.time(),
        )
        for offset, error in list(verdict.skipped.items())[-KEPT_ERRORS:]
    ]
    if verdict.held and partition.before_misfits:
        # The run began in earlier chunks. No item has been applied since, so it can be read again.
        partition.cursor, partition.misfits, partition.before_misfits = (
            partition.before_misfits,
            0,
            None,
        )
        subscription.errors = [
            error
            for error in subscription.errors
            if error.partition != number or error.offset < partition.cursor.offset
        ]
    del subscription.errors[:-KEPT_ERRORS]


def _moved(cursor: Cursor, verdict: Verdict, stop: int) -> Cursor:
    records = verdict.chunk.records_before(stop)
    return Cursor(
        offset=stop,
        consumed=cursor.consumed + len(records),
        ingested=cursor.ingested + int(np.searchsorted(verdict.items, stop)),
        skipped=cursor.skipped + sum(offset < stop for offset in verdict.errors),
        tombstones=cursor.tombstones + [record.value for record in records].count(None),
    )


def _cause(verdict: Verdict, offset: int) -> str:
    cause = str(verdict.errors[offset])[:_CAUSE_CHARACTERS].encode(errors="replace").decode()
    return f"{verdict.refused_by[offset]}: {cause}" if offset in verdict.refused_by else cause
