"""The hosts that this process keeps, within a budget of bytes. The least recently used go first."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sieved import metrics
from sieved.engine.host import Host
from sieved.store.base import Key

_HOST_BYTES = 16_384  # the Python objects around even an empty reducer


@dataclass(slots=True)
class _Entry:
    host: Host
    users: int = 0
    counted_bytes: int = 0
    shown_bytes: int = 0  # in the metrics


class HostCache:
    def __init__(self, budget_bytes: int) -> None:
        self._budget_bytes = budget_bytes
        self._entries: OrderedDict[Key, _Entry] = OrderedDict()
        self.used_bytes = self._shown_bytes = 0

    @contextmanager
    def using(self, key: Key, make: Callable[[], Host]) -> Iterator[Host]:
        """A host that is in use stays, so a process never has two for one key."""
        entry = self._entries.get(key) or self._entries.setdefault(key, _Entry(make()))
        self._entries.move_to_end(key)
        entry.users += 1
        try:
            yield entry.host
        finally:
            entry.users -= 1
            size = entry.host.memory_bytes + _HOST_BYTES
            self.used_bytes += size - entry.counted_bytes
            shown = 0 if entry.host.is_secret else size
            self._shown_bytes += shown - entry.shown_bytes
            entry.counted_bytes, entry.shown_bytes = size, shown
            if entry.host.revision is None:
                self.forget(key)
            self._shrink()
            metrics.CACHE_BYTES.set(self._shown_bytes)

    def forget(self, key: Key) -> None:
        if (entry := self._entries.get(key)) and not entry.users:
            self.used_bytes -= self._entries.pop(key).counted_bytes
            self._shown_bytes -= entry.shown_bytes

    def _shrink(self) -> None:
        # The last one stays even if it alone is too large, or each request would load it again.
        while self.used_bytes > self._budget_bytes and len(self._entries) > 1:
            idle = next((key for key, entry in self._entries.items() if not entry.users), None)
            if idle is None:
                return
            self.forget(idle)
