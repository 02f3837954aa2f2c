"""A reducer is a pure, bounded state machine. The engine hosts any that fits this protocol."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, Self

from sieved.errors import InvalidInput
from sieved.state.tables import State

Json = dict[str, Any]


class Snapshot(Protocol):
    """A reducer at one moment. It stays valid, in any thread, while the reducer moves on."""

    def read(self, body: bytearray, media_type: str) -> Any:
        """Decodes and checks a body, and gives a batch for `ingest`."""

    def outline(self) -> Json:
        """The `spec` and a few figures, for lists."""

    def view(self, **options: bool) -> Json: ...


class Reducer(Protocol):
    kind: ClassVar[str]

    @classmethod
    def from_spec(cls, spec: bytes) -> Self: ...

    @classmethod
    def from_state(cls, state: State) -> Self: ...

    def ingest(self, batches: Sequence[Any]) -> list[Json | InvalidInput]:
        """For each batch in turn, a reply, or the reason why it changed nothing."""

    def state(self) -> State: ...

    def restore(self, state: State) -> None:
        """Moves to an earlier or later state of the same spec, redoing only what differs."""

    def snapshot(self) -> Snapshot: ...

    def is_quick(self, batches: Sequence[Any]) -> bool:
        """Whether ingesting these is so brief that a thread is not worth the hand-off."""

    @property
    def memory_bytes(self) -> int:
        """Roughly, and beside its state."""
