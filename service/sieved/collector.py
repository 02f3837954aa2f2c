"""Python's garbage collector, which costs more than the decoding that sets it off."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """While many lists or dicts are made. Among threads, only one that stopped it starts it."""
    if was_collecting := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
