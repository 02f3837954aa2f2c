"""Refuses a tenant's new requests while its earlier ones have waited long, however small."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from sieved import limits
from sieved.engine.shares import current_tenant
from sieved.errors import Overloaded

_LONG_JOBS = 16  # so many may be slow by nature, as selections are
# A refusal costs half as much as a small request, so a flood of them must not fill the loop.
_REFUSALS_PER_SECOND, _LONGEST_PAUSE_SECONDS = 1000, 5


class Backlog:
    def __init__(self) -> None:
        self._since: dict[str, OrderedDict[object, float]] = {}  # by tenant, the oldest first
        self._refusal_at = 0.0

    async def admit(self) -> None:
        since = self._since.get(current_tenant.get())
        if not since or len(since) < limits.FEW_REQUESTS:
            return
        waited = (now := time.monotonic()) - next(islice(since.values(), _LONG_JOBS, None))
        if waited > limits.WAITING_SECONDS or len(since) >= limits.WAITING_REQUESTS:
            pause = min(max(self._refusal_at - now, 0), _LONGEST_PAUSE_SECONDS)
            self._refusal_at = now + pause + 1 / _REFUSALS_PER_SECOND
            await asyncio.sleep(pause)
            raise Overloaded("too many requests are waiting; try again shortly")

    @contextmanager
    def holding(self) -> Iterator[None]:
        """For as long as a request waits on the server, and not on its client."""
        tenant, request = current_tenant.get(), object()
        if (since := self._since.get(tenant)) is None:
            since = self._since[tenant] = OrderedDict()
        since[request] = time.monotonic()
        try:
            yield
        finally:
            del since[request]
            if not since:
                del self._since[tenant]
