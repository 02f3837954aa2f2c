"""A reducer is a pure, bounded state machine. The engine hosts any that fits this protocol."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from sieved import limits
from sieved.errors import InvalidInput, LimitExceeded
from sieved.state.tables import State, Table

Json = dict[str, Any]

STATE_FAULTS = (LookupError, ValueError, TypeError, ArithmeticError, RecursionError)
"""What reading a damaged state may raise."""


def identity_table(kind: str, spec: Json) -> Table:
    return {0: kind.encode(), 1: msgspec.json.encode(spec)}


def spec_in(state: State, kind: str) -> bytes:
    if (found := state["identity"][0]) != kind.encode():
        raise ValueError(f"it is a {found[:40].decode()}")
    return state["identity"][1]


def check_seen(seen: int) -> None:
    """No stream is so long, but each merge may double a count, and a snapshot may claim any."""
    if seen > limits.MERGED_ITEMS:
        raise LimitExceeded(
            f"it would have seen more than the limit of {limits.MERGED_ITEMS} items"
        )


class Items(Protocol):
    """A batch. Only its own kind of reducer looks inside."""

    def __len__(self) -> int: ...

    def where(self, keep: NDArray[np.bool_]) -> Self: ...


class Messages(NamedTuple):
    bodies: list[bytes]
    media_types: list[str]
    timestamps_ms: list[int]  # below 0 where there is none


class ReadMessages(NamedTuple):
    batch: Items
    counts: NDArray[np.int64]  # of each body's good items
    errors: dict[int, InvalidInput]  # by the body's index


class Reader(Protocol):
    """Decodes and checks bodies. Small, and equal to another that would judge them alike."""

    @property
    def is_settled(self) -> bool:
        """False while the first good item has yet to fix the shape of the rest."""

    def read(self, body: bytes | bytearray, media_type: str, skip: bool = False) -> Items:
        """With `skip`, bad items are left out, and the reducer's reply tells of them."""

    def read_messages(self, messages: Messages, skip: bool = False) -> ReadMessages: ...


@dataclass(frozen=True)
class NoReader:
    """Of a reducer that is only edited."""

    is_settled = True

    def read(self, body: bytes | bytearray, media_type: str, skip: bool = False) -> Items:
        raise InvalidInput("it takes no items")

    def read_messages(self, messages: Messages, skip: bool = False) -> ReadMessages:
        raise InvalidInput("it takes no items")


class OnlyEdited:
    """The parts of a reducer that have to do with items and time, for one that has neither."""

    timed_tables: ClassVar[tuple[str, ...]] = ()

    def advance(self, now: float) -> bool:
        return False

    def ingest(self, batches: Sequence[Any], now: float) -> list[Json | InvalidInput]:
        return []

    def conclude(self, now: float, changed: bool) -> Json:
        return {}

    def is_quick(self, batches: Sequence[Any]) -> bool:
        return False


class Snapshot(Protocol):
    """A reducer at one moment. It stays valid, in any thread, while the reducer moves on."""

    @property
    def reader(self) -> Reader: ...

    @property
    def expiry(self) -> float | None:
        """From this time on it must not be shown, and the reducer must `advance` first."""

    @property
    def reserved_bytes(self) -> int | None:
        """What quotas count in place of its size, where that is a secret."""

    def outline(self) -> Json:
        """The `spec` and a few figures, for lists."""

    def view(self, **options: bool) -> Json: ...


class Reducer(Protocol):
    kind: ClassVar[str]
    is_secret: ClassVar[bool]
    """If so, no reply or metric may tell of its size, its version or the writes to it."""
    timed_tables: ClassVar[tuple[str, ...]]
    """Those that say when things happened, and so may differ between two that are alike."""

    @classmethod
    def from_spec(cls, spec: bytes) -> Self: ...

    @classmethod
    def from_state(cls, state: State, trusted: bool = True) -> Self: ...

    def advance(self, now: float) -> bool:
        """Whether the passing of time has changed it. `now` is seconds since 1970."""

    def ingest(self, batches: Sequence[Any], now: float) -> list[Json | InvalidInput]:
        """For each batch in turn, a reply, or the reason why it changed nothing."""

    def conclude(self, now: float, changed: bool) -> Json:
        """Ends a group of writes, and gives what each reply is to say unless it does already."""

    def state(self) -> State: ...

    def restore(self, state: State) -> None:
        """Moves to an earlier or later state of the same spec, redoing only what differs."""

    def snapshot(self) -> Snapshot: ...

    def is_quick(self, batches: Sequence[Any]) -> bool:
        """Whether ingesting these is so brief that a thread is not worth the hand-off."""

    @property
    def memory_bytes(self) -> int:
        """Roughly, and beside its state."""
