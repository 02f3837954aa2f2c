"""Group commit: requests that arrive while one group is handled make up the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Request = TypeVar("Request")
Reply = TypeVar("Reply")


Handle = Callable[[list[Request]], Awaitable[Sequence[Reply | Exception]]]
"""Gives a reply or an error for each request. If it raises, all get that error."""


class Grouper(Generic[Request, Reply]):
    """It keeps no handler while it is idle, so its owner is freed without the cycle collector."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Request, asyncio.Future[Reply]]] = []
        self._task: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        return self._task is None

    def submit(self, request: Request, handle: Handle[Request, Reply]) -> asyncio.Future[Reply]:
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, reply))
        if self._task is None:
            self._task = asyncio.create_task(self._drain(handle))
        return reply

    async def _drain(self, handle: Handle[Request, Reply]) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                try:
                    outcomes = await handle([request for request, _ in group])
                except Exception as error:
                    outcomes = [error] * len(group)
                for (_, reply), outcome in zip(group, outcomes, strict=True):
                    if reply.cancelled():
                        continue
                    if isinstance(outcome, Exception):
                        reply.set_exception(outcome)
                    else:
                        reply.set_result(outcome)
        finally:
            self._task = None
