"""Idempotency: a repeated key gets the first reply."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from xxhash import xxh3_128

from sieved.engine.offsets import Origin
from sieved.errors import IdempotencyKeyReused
from sieved.state.reducer import Items, Json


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
    return msgspec.msgpack.encode((write.fingerprint, reply))


def redeem(write: Write, receipt: bytes) -> Reply | IdempotencyKeyReused:
    first_fingerprint, reply = msgspec.msgpack.decode(receipt)
    if first_fingerprint != write.fingerprint:
        return IdempotencyKeyReused("this Idempotency-Key was already used with another body")
    return Reply(reply, replayed=True)
