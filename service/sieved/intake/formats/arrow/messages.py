"""Weighs Arrow's messages before pyarrow unpacks them, as it sets no limit of its own."""

import struct
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from sieved import limits
from sieved.errors import BodyTooLarge, LimitExceeded, MalformedBody

FILE_MAGIC = b"ARROW1"
_MOST_PARTS, _PARTS_PER_MESSAGE = 1_000_000, 20  # each takes time and memory, however small


def check_unpacked(size: float) -> None:
    if size > limits.BODY_BYTES:
        raise BodyTooLarge(
            f"the Arrow data unpacks to more than the limit of {limits.BODY_BYTES} bytes; "
            "send it in parts"
        )


class _Flat:
    """A FlatBuffers table. Fields are numbered as in Arrow's Message.fbs and File.fbs."""

    def __init__(self, data: bytes, pointer: int = 0) -> None:
        self._data = data
        self._start = pointer + self._number("<I", pointer)

    def _number(self, form: str, at: int) -> int:
        return int(struct.unpack_from(form, self._data, at)[0])

    def place(self, field: int) -> int:
        """0 if the field is absent."""
        index, entry = self._start - self._number("<i", self._start), 4 + 2 * field
        offset = self._number("<H", index + entry) if entry < self._number("<H", index) else 0
        return offset and self._start + offset

    def table(self, field: int) -> "_Flat":
        return _Flat(self._data, self.place(field))

    def structs(self, field: int, form: str) -> Iterator[tuple[int, ...]]:
        if pointer := self.place(field):
            start = pointer + self._number("<I", pointer) + 4
            size = self._number("<I", start - 4) * struct.calcsize(form)
            yield from struct.iter_unpack(form, self._data[start : start + size])


def check_messages(buffer: Any) -> None:
    size = values = parts = dictionaries = 0
    for message in _messages(buffer):
        parts += _PARTS_PER_MESSAGE
        metadata, before = message.metadata.to_pybytes(), size
        if message.type != "schema":
            if b"ARROW:experimental_compression" in metadata:
                raise MalformedBody("the compression is that of Arrow 0.17; use a newer writer")
            header = _Flat(metadata).table(2)
            batch = header.table(1) if message.type == "dictionary" else header
            packed, body = batch.place(3), message.body
            for offset, length in batch.structs(2, "<QQ"):
                unpacked = struct.unpack_from("<q", body, offset)[0] if packed and length else -1
                size, parts = size + (length if unpacked < 0 else unpacked), parts + 1
                _check_parts(parts)
            for length, _ in batch.structs(1, "<QQ"):  # nulls take no bytes at all
                values, parts = values + length, parts + 1
                _check_parts(parts)
            if message.type == "dictionary":
                adds = header.place(2) and metadata[header.place(2)]
                # To add to a dictionary copies it.
                size, dictionaries = size + bool(adds) * dictionaries, dictionaries + size - before
        _check_parts(parts)
        check_unpacked(max(size, values))


def _check_parts(parts: int) -> None:
    if parts > _MOST_PARTS:
        raise LimitExceeded("the Arrow data has too many record batches; write larger ones")


def _messages(buffer: Any) -> Iterator[Any]:
    if buffer[: len(FILE_MAGIC)].to_pybytes() != FILE_MAGIC:
        yield from pa.ipc.MessageReader.open_stream(buffer)
        return
    end = len(buffer) - len(FILE_MAGIC) - 4
    footer = _Flat(buffer[end - struct.unpack_from("<I", buffer, end)[0] : end].to_pybytes())
    for field in (2, 3):
        for offset, _, _ in footer.structs(field, "<QQQ"):
            yield pa.ipc.read_message(buffer[offset:])
