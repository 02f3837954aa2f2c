"""Trying again while other processes are in the way."""

import asyncio
import random
import time
from collections.abc import AsyncIterator

from sieved.errors import Overloaded


async def attempts(deadline: float, refusal: str) -> AsyncIterator[None]:
    """The first comes at once. The pauses are random, so that rivals fall out of step."""
    start = time.monotonic()
    while True:
        yield
        if (now := time.monotonic()) > deadline:
            raise Overloaded(f"{refusal}; try again")
        await asyncio.sleep(random.uniform(0.001, min(0.003 + (now - start) / 10, 0.05)))
