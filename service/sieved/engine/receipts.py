"""Idempotency: a repeated key gets the first reply."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from xxhash import xxh3_128

from sieved.engine.offsets import Origin
from sieved.errors import CorruptState, IdempotencyKeyReused
from sieved.state import image
from sieved.state.reducer import STATE_FAULTS, Items, Json

_PAIR = b"\x92"  # in MessagePack
_decode = msgspec.msgpack.Decoder(tuple[bytes, Json]).decode


class Edit(NamedTuple):
    """A change other than ingesting. If it raises a SievedError, it has changed nothing."""

    apply: Callable[[Any, float], Json]  # given the reducer and the time
    purges: bool = False  # whether nothing that it removes may stay in the journal


class Write(NamedTuple):
    change: Items | Edit
    incarnation: str  # whose spec it was checked against
    key: str | None = None
    fingerprint: bytes = b""
    origin: Origin | None = None

    @property
    def identity(self) -> str | int | None:
        """What tells that it has been applied already, if anything does."""
        return self.origin.source if self.origin else self.key


class Reply(NamedTuple):
    fields: Json
    replayed: bool


def fingerprint(body: bytes | bytearray, media_type: str) -> bytes:
    digest = xxh3_128(media_type.encode() + b"\n")
    digest.update(body)
    return digest.digest()


def issue(write: Write, reply: Json) -> bytes:
    return image.framed(msgspec.msgpack.encode((write.fingerprint, reply)))


def redeem(write: Write, receipt: bytes) -> Reply | IdempotencyKeyReused | CorruptState:
    """A damaged receipt still shows that the write was applied, so it is not applied again."""
    try:
        first_fingerprint, reply = _decode(image.unframed(receipt, unless_begun_by=_PAIR))
    except STATE_FAULTS:
        return CorruptState("this Idempotency-Key was used already, and its reply is damaged")
    if first_fingerprint != write.fingerprint:
        return IdempotencyKeyReused("this Idempotency-Key was already used with another body")
    return Reply(reply, replayed=True)
