"""Room in one process, such as bytes or places in a queue, of which no tenant can take all."""

from collections.abc import Callable
from contextvars import ContextVar

from sieved.errors import Overloaded

current_tenant = ContextVar("current_tenant", default="")
"""Whose request this is. Work for no request, such as a subscription's, counts as one tenant's."""


class Room:
    def __init__(self, size: Callable[[], float], refusal: str) -> None:
        self._size, self._refusal = size, refusal
        self._used = 0
        self._by_tenant: dict[str, int] = {}

    def claim(self) -> "Claim":
        return Claim(self, current_tenant.get())

    def check(self, tenant: str, more: int, own: int = 0) -> None:
        """Beside `own`, a tenant may hold as much as would stay free. So one that floods stops at
        half and two at a third each, while a single large claim may still have it all."""
        if self._by_tenant.get(tenant, 0) - own > self._size() - self._used - more:
            raise Overloaded(f"{self._refusal}; try again shortly")

    def add(self, tenant: str, amount: int) -> None:
        self._used += amount
        if held := self._by_tenant.pop(tenant, 0) + amount:
            self._by_tenant[tenant] = held


class Claim:
    """What one request holds, until the end of its `with` block."""

    __slots__ = ("_held", "_room", "_tenant")

    def __init__(self, room: Room, tenant: str) -> None:
        self._room, self._tenant, self._held = room, tenant, 0

    def check(self, more: int) -> None:
        self._room.check(self._tenant, more, self._held)

    def take(self, more: int) -> None:
        self.check(more)
        self._room.add(self._tenant, more)
        self._held += more

    def reach(self, total: int) -> None:
        if total > self._held:
            self.take(total - self._held)

    def __enter__(self) -> "Claim":
        return self

    def __exit__(self, *error: object) -> None:
        self._room.add(self._tenant, -self._held)
