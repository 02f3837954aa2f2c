"""gzip, with caps on what it inflates to and on what it wastes.

The standard library's reader passes over padding and names a byte at a time.
"""

import io
import zlib
from collections.abc import Iterator
from typing import Any

from sieved import limits
from sieved.errors import BodyTooLarge, MalformedBody

_CHUNK_BYTES = 4 * limits.MIB
_READ_BYTES = 16_384  # each member's end copies what is left of them
_GZIP = 16 + zlib.MAX_WBITS


def is_gzip(body: bytes | bytearray) -> bool:
    """No format that is read here begins so."""
    return body[:2] == b"\x1f\x8b"


class _Inflated(io.RawIOBase):
    def __init__(self, file: io.RawIOBase | io.BytesIO) -> None:
        self._file, self._member = file, zlib.decompressobj(_GZIP)
        self._unread, self._allowed_bytes = b"", limits.GZIP_WASTE_BYTES

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while data := self._unread or self._more():
            if self._member.eof:
                self._unread = data = data.lstrip(b"\0")
                if not data:
                    continue
                self._member = zlib.decompressobj(_GZIP)
            try:
                plain = self._member.decompress(data, len(buffer))
            except zlib.error as error:
                raise MalformedBody(f"the body is not whole gzip data: {error}") from None
            member = self._member
            self._unread = member.unused_data if member.eof else member.unconsumed_tail
            if plain:
                self._allowed_bytes += 2 * len(plain)
                buffer[: len(plain)] = plain
                return len(plain)
        if not self._member.eof:
            raise MalformedBody("the body is not whole gzip data: it is cut off")
        return 0

    def _more(self) -> bytes:
        if self._allowed_bytes < 0:
            raise MalformedBody("the gzip data is mostly padding, headers or empty blocks")
        self._allowed_bytes -= len(data := self._file.read(_READ_BYTES) or b"")
        return data


def inflated(file: io.RawIOBase | io.BytesIO) -> io.BufferedReader:
    return io.BufferedReader(_Inflated(file))


def inflating(body: bytes | bytearray, limit: int) -> Iterator[bytes]:
    file, size = inflated(io.BytesIO(body)), 0
    while chunk := file.read(_CHUNK_BYTES):
        if (size := size + len(chunk)) > limit:
            raise BodyTooLarge(f"the body inflates to more than the limit of {limit} bytes")
        yield chunk
