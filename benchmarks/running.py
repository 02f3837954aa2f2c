"""Running ours as a user would, and finding the peers."""

from importlib import import_module
from importlib.util import find_spec

from benchmarks.data import K
from sieved import Summarizer

BATCH = 10_000


def optional(name):
    """A peer's module, or None if it is not installed."""
    return import_module(name) if find_spec(name) else None


def streamed(items, k=K, batch=BATCH, **spec):
    summarizer = Summarizer(k, **spec)
    for start in range(0, items.shape[0] if hasattr(items, "shape") else len(items), batch):
        summarizer.update(items[start : start + batch])
    return summarizer
