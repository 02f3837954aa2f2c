"""Makes glibc's allocator give back what a long-running process has freed."""

import asyncio
import ctypes
import platform

from sieved import limits

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from malloc.h
_TRIM_SECONDS = 10


async def keep_trimmed() -> None:
    """Until it is cancelled. It must begin before the process starts its threads."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_ARENA_MAX, 1)  # or each thread keeps the most that it has ever needed
    # Between trims large blocks are used again. Faulting in a body costs a third of its time.
    libc.mallopt(_MMAP_THRESHOLD, 32 * limits.MIB)
    libc.mallopt(_TRIM_THRESHOLD, 64 * limits.MIB)
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        await asyncio.to_thread(libc.malloc_trim, 0)  # also the gaps among blocks in use
