"""The byte format of a delta. A whole state is a delta against nothing.

| 6 bytes  | 2 bytes        | 8 bytes          | the rest                           |
| "SIEVED" | format version | XXH3 of the rest | MessagePack [changed, removed]     |

Integers in the header are little-endian. Receipts and outlines have the same header.
"""

import struct
from typing import Annotated, TypeVar

import msgspec
from xxhash import xxh3_64_intdigest

from sieved import limits
from sieved.errors import CorruptState
from sieved.state.tables import Delta, State

FORMAT_VERSION = 3
MAGIC = b"SIEVED"
_HEADER = struct.Struct("<6sHQ")
_decoder = msgspec.msgpack.Decoder(Delta)
_Tables = Annotated[dict[str, msgspec.Raw], msgspec.Meta(max_length=1_000_000)]
_NoneRemoved = Annotated[dict[str, None], msgspec.Meta(max_length=0)]
_tables_decoder = msgspec.msgpack.Decoder(tuple[_Tables, _NoneRemoved])
_MAP_16 = 0xDE

Value = TypeVar("Value")


def _checksum(body: bytes | memoryview, version: int) -> int:
    """From format 3 on the version is its seed, so a damaged version cannot pass for another."""
    return xxh3_64_intdigest(body, version if version >= 3 else 0)


def framed(body: bytes) -> bytes:
    return _HEADER.pack(MAGIC, FORMAT_VERSION, _checksum(body, FORMAT_VERSION)) + body


def unframed(stored: bytes, unless_begun_by: bytes) -> bytes | memoryview:
    """For records that older releases stored bare, which their first byte tells."""
    return stored if stored[:1] == unless_begun_by else _body_of(stored)


def encode_delta(delta: Delta) -> bytes:
    return framed(msgspec.msgpack.encode(delta))


def encode_state(state: State) -> bytes:
    """Equal states give equal bytes."""
    ordered = {name: dict(sorted(state[name].items())) for name in sorted(state) if state[name]}
    return encode_delta(Delta(ordered, {}))


def decode(image: bytes | bytearray) -> Delta:
    return _decoded(_decoder, _body_of(image))


def decode_state(image: bytes | bytearray) -> State:
    """Of one from outside. Its rows are counted first, as each takes far more room than it says."""
    tables, _ = _decoded(_tables_decoder, body := _body_of(image))
    if sum(map(_rows_in, tables.values())) > limits.STATE_ROWS:
        raise CorruptState(f"the saved state has more than the limit of {limits.STATE_ROWS} rows")
    return _decoded(_decoder, body).changed


def _rows_in(table: msgspec.Raw) -> int:
    """A MessagePack map begins with its length."""
    form, *length = memoryview(table)[:5]
    return int.from_bytes(length[: 2 if form == _MAP_16 else 4]) if form >= _MAP_16 else form % 16


def _body_of(image: bytes | bytearray) -> memoryview:
    if len(image) < _HEADER.size or image[: len(MAGIC)] != MAGIC:
        raise CorruptState("these bytes are not a saved sieved state")
    _, version, checksum = _HEADER.unpack_from(image)
    if not 1 <= version <= FORMAT_VERSION:
        raise CorruptState(
            f"the saved state has format {version}, and this release reads up to {FORMAT_VERSION}"
        )
    body = memoryview(image)[_HEADER.size :]
    if _checksum(body, version) != checksum:
        raise CorruptState("the saved state is cut off or damaged: its checksum does not match")
    return body


def _decoded(decoder: "msgspec.msgpack.Decoder[Value]", body: memoryview) -> Value:
    try:
        return decoder.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise CorruptState(f"the saved state is malformed: {error}") from None
