"""Keeps long work off the event loop."""

import asyncio
import gc
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakValueDictionary

from sieved.engine.shares import Room, current_tenant
from sieved.engine.turns import Turns

Result = TypeVar("Result")

QUICK_BYTES = 1_000_000  # a few milliseconds to decode, most of which would hold the GIL anyway
_THREADS, _THREADS_PER_TENANT = 16, 4


class _Pool:
    """A tenant's jobs past its share wait outside the threads' queue, so tenants alternate."""

    def __init__(self, name: str, threads: int, per_tenant: int) -> None:
        self._threads, self._per_tenant = ThreadPoolExecutor(threads, name), per_tenant
        self._shares = WeakValueDictionary[str, asyncio.Semaphore]()

    def share(self) -> asyncio.Semaphore:
        return self._shares.setdefault(current_tenant.get(), asyncio.Semaphore(self._per_tenant))

    async def run(self, job: Callable[[], Result]) -> Result:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, copy_context().run, job)


class Lane:
    """Threads of their own for long jobs, so that other requests never wait for one."""

    def __init__(self, jobs: str, at_once: int, waiting: int) -> None:
        """The limits are one tenant's. There is one more thread, and as many places again."""
        self._room = Room(lambda: 2 * (at_once + waiting), f"too many {jobs} are waiting")
        self._pool = _Pool(jobs, at_once + 1, at_once)

    async def run(self, job: Callable[[], Result]) -> Result:
        with self._room.claim() as place:
            place.take(1)
            async with self._pool.share():
                return await self._pool.run(job)


class Threads:
    def __init__(self) -> None:
        self.warm, self.turns = False, Turns()
        self._pool = _Pool("jobs", _THREADS, _THREADS_PER_TENANT)

    async def run(self, job: Callable[[], Result], quick: bool = False) -> Result:
        tenant = current_tenant.get()
        # Until the kernels are loaded, even a small job may have to wait for the compiler.
        if quick and self.warm:
            return (await self.turns.wait(tenant)).timed(job)
        async with self._pool.share():
            turn = await self.turns.wait(tenant)
            return await self._pool.run(lambda: turn.timed(job))

    async def warm_up(self, steps: Iterable[Callable[[], object]]) -> None:
        try:
            for step in steps:
                await asyncio.to_thread(step)
            gc.freeze()  # or each full collection walks all of numba's objects, for 100 ms
            self.warm = True
        except Exception:
            logging.getLogger("sieved").exception("the kernels did not load")
