"""Who is in a set while a kernel swaps its members, so that only those who stay become items.

A member's *source* is its index among the candidates, or -1 less its index among former members.
"""

import numpy as np

from sieved.core.items import Item
from sieved.core.jit import Integers, inlined
from sieved.core.objectives.selection import Block


@inlined
def former_members(count: int) -> Integers:
    sources = np.empty(count, np.int64)
    for member in range(count):
        sources[member] = -1 - member
    return sources


@inlined
def succeed(entries: Integers, leaving: int, newcomer: int) -> None:
    """Keeps the entries in stream order."""
    for member in range(leaving, len(entries) - 1):
        entries[member] = entries[member + 1]
    entries[-1] = newcomer


def members_from(
    sources: Integers, former: tuple[Item, ...], block: Block, first: int
) -> tuple[Item, ...]:
    """The candidates began at the block's index `first`."""
    stayed = map(former.__getitem__, (-1 - sources[sources < 0]).tolist())
    return (*stayed, *map(block.item, (first + sources[sources >= 0]).tolist()))
