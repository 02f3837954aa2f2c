"""Cuts a source into batches, and hands them on one at a time and in order.

The source is read in the caller's own thread or task, where a database cursor needs to be and
where Ctrl-C can reach it. While it is silent, a timer beside it sends what is waiting.
"""

import math
import time
from collections import deque
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable
from typing import Any, NamedTuple

from sieved_client._errors import invalid
from sieved_client._modes import Blocking, Mode
from sieved_client._upload import fields, sources
from sieved_client._upload.batches import (
    SERVER_BYTES,
    SERVER_ITEMS,
    Batch,
    Layout,
    Limits,
    Table,
    runs,
)
from sieved_client._upload.items import Frozen, batch_of, frozen, listed_table

FLUSH_SECONDS = 1.0

_NO_TABLES = frozenset({dict, int, tuple})  # the commonest items, which are spared the test

Deliver = Callable[[Batch], Awaitable[None]]


class Source(NamedTuple):
    items: Any
    content_type: str | None
    ask_layout: Callable[[], Awaitable[Layout]]
    may_want_only_fields: bool = False
    """Then only the layout tells whether a run of numbers is so many keys, or one vector."""
    layout: Layout | None = None

    @property
    def length(self) -> int | None:
        are_keys = bool(self.layout and self.layout.wants_only_fields)
        return None if self.content_type else sources.length_of(self.items, are_keys)


async def settled(source: Source) -> Source:
    """With its layout, if the items cannot be told apart without it."""
    if source.layout or source.content_type is not None or not source.may_want_only_fields:
        return source
    if fields.are_few(source.items, {str, dict}):  # as plain JSON they suit any receiver
        return source._replace(layout=Layout.of_fields())
    return source._replace(layout=await source.ask_layout())


async def feed(
    mode: Mode,
    source: Source,
    deliver: Deliver,
    limits: Limits,
    flush_seconds: float = math.inf,
) -> None:
    """Delivers at least one batch, so that even an empty source gets a reply."""
    if source.content_type is not None:
        return await deliver(sources.file_batch(source.items, source.content_type))
    layout = (await settled(source)).layout
    if layout and layout.wants_only_fields:
        pieces = fields.pieces_of(source.items, layout)
    else:
        pieces = sources.pieces_of(source.items)
    if isinstance(mode, Blocking) and not isinstance(pieces, Iterable):
        raise invalid("an async iterable needs AsyncClient")
    layout = layout or (await source.ask_layout() if sources.needs_layout(pieces) else Layout())
    if isinstance(pieces, list | tuple) and not layout.wants_only_fields:
        pieces = [table] if (table := listed_table(pieces, layout)) else pieces
    if isinstance(pieces, list | tuple) or flush_seconds == math.inf:
        return await _Feeder(mode, deliver, limits, layout, math.inf).drain(pieces)
    feeder = _Feeder(mode, deliver, limits, layout, flush_seconds)
    async with mode.meanwhile(feeder.flush_when_due):
        return await feeder.drain(pieces)


async def whole(mode: Mode, source: Source) -> Batch:
    """For the calls that take all their items in one body."""
    batches: list[Batch] = []

    async def keep(batch: Batch) -> None:
        if batches:
            raise invalid("this call takes one body; join the parts, or use `upload`")
        batches.append(batch)

    await feed(mode, source, keep, Limits(SERVER_ITEMS, SERVER_BYTES, adapts=False))
    return batches[0]


class _Feeder:
    def __init__(
        self, mode: Mode, deliver: Deliver, limits: Limits, layout: Layout, flush_seconds: float
    ) -> None:
        self._mode, self._deliver, self._limits, self._layout = mode, deliver, limits, layout
        self._frozen, self._batch_of, self._table_of = frozen, batch_of, sources.table_of
        if layout.wants_only_fields:
            self._frozen, self._table_of = fields.frozen, fields.table_of
            self._batch_of = lambda items: fields.batch_of(items, layout)
        self._flush_seconds, self._due = flush_seconds, time.monotonic() + flush_seconds
        # A deque's ends are safe across threads, so that an item costs no lock.
        self._waiting: deque[Frozen] = deque()
        self._waiting_bytes = 0  # at most: the timer takes items and leaves this as it is
        self._enough_bytes = int(0.9 * limits.bytes)  # so that the last item seldom overshoots
        self._sending = mode.lock()
        self._delivered: int | None = None
        self._failure: Exception | None = None

    async def drain(self, pieces: Iterable[Any] | AsyncIterable[Any]) -> None:
        try:
            await self._take_all(pieces)
        except Exception:
            if not self._failure:  # the source broke, and may not be able to give those again
                await self._flush()
            raise
        await self._flush()
        if self._delivered is None:
            await self._send(batch_of([]))

    async def flush_when_due(self) -> None:
        while True:
            await self._mode.sleep(max(self._due - time.monotonic(), self._flush_seconds / 10))
            if time.monotonic() >= self._due:
                await self._flush()

    async def _take_all(self, pieces: Iterable[Any] | AsyncIterable[Any]) -> None:
        if isinstance(pieces, AsyncIterable) and not isinstance(self._mode, Blocking):
            async for piece in pieces:
                if not self._gather(piece):
                    await self._make_way(piece)
        else:
            assert isinstance(pieces, Iterable)
            for piece in pieces:
                if not self._gather(piece):
                    await self._make_way(piece)

    def _gather(self, piece: Any) -> bool:
        """The path of nearly every item, which awaits nothing. False if it is time to send."""
        if type(piece) is str:
            item: Frozen = piece
        elif type(piece) not in _NO_TABLES and sources.is_table(piece):
            return False
        else:
            item = self._frozen(piece, self._layout)
        self._waiting.append(item)
        self._waiting_bytes += len(item) + 1
        return (
            self._waiting_bytes < self._enough_bytes
            and len(self._waiting) < self._limits.items
            and time.monotonic() < self._due
        )

    async def _make_way(self, piece: Any) -> None:
        if not sources.is_table(piece):
            self._waiting_bytes = 0
            await self._flush()
        elif (rows := sources.few_rows_of(piece, self._layout)) is not None:
            await self._take_all(rows)
        else:
            await self._flush(self._table_of(piece, self._layout))

    async def _flush(self, *then: Table) -> None:
        async with self._sending:
            if self._failure:  # the timer's, and nothing may be sent past a gap
                raise self._failure
            try:
                items = [self._waiting.popleft() for _ in range(len(self._waiting))]
                gathered = Table(len(items), lambda start, stop: self._batch_of(items[start:stop]))
                for table in (gathered, *then):
                    for batch in runs(table, self._limits):
                        await self._send(batch)
            except Exception as failure:
                self._failure = failure
                raise
            self._due = time.monotonic() + self._flush_seconds

    async def _send(self, batch: Batch) -> None:
        batch.start, started = self._delivered or 0, time.monotonic()
        await self._deliver(batch)
        self._delivered = batch.start + (batch.count or 0)
        self._limits.note(batch.count or 0, time.monotonic() - started)
