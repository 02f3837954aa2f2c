"""The intake as a reducer offers it to the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from sieved.intake.batch import Batch, Shape
from sieved.intake.bodies import read_body
from sieved.intake.messages import read_messages
from sieved.state.reducer import ReadMessages


@dataclass(frozen=True, slots=True)
class VectorReader:
    shape: Shape

    @property
    def is_settled(self) -> bool:
        return self.shape.dimension is not None

    def read(self, body: bytes | bytearray, media_type: str) -> Batch:
        return read_body(body, media_type, self.shape)

    def read_messages(self, bodies: Sequence[bytes], media_types: Sequence[str]) -> ReadMessages:
        return read_messages(bodies, media_types, self.shape)
