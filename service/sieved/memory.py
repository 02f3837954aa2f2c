"""The collector and the allocator, set up for a process that runs for months."""

import asyncio
import ctypes
import gc
import itertools
import platform

from sieved import limits

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at the usual 700, waiting requests are walked over and over
_TIDY_SECONDS, _TIDIES_TO_A_FULL_ONE = 10, 30
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from malloc.h


async def keep_tidy() -> None:
    """Until it is cancelled. It must begin before the process starts its threads."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if glibc := ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None:
        glibc.mallopt(_ARENA_MAX, 1)  # or each thread keeps the most that it has ever needed
        # Between trims large blocks are used again. Faulting in a body costs a third of its time.
        glibc.mallopt(_MMAP_THRESHOLD, 32 * limits.MIB)
        glibc.mallopt(_TRIM_THRESHOLD, 64 * limits.MIB)
    for number in itertools.count(1):
        await asyncio.sleep(_TIDY_SECONDS)
        # The collector goes by the count of objects, and a few in a cycle may hold megabytes.
        gc.collect(1 if number % _TIDIES_TO_A_FULL_ONE else 2)
        if glibc:
            await asyncio.to_thread(glibc.malloc_trim, 0)  # also the gaps among blocks in use
