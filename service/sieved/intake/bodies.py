"""The body formats, by media type."""

from collections.abc import Callable

from sieved.errors import UnsupportedMediaType
from sieved.intake.batch import Batch, Shape
from sieved.intake.json_bodies import read_json, read_ndjson
from sieved.intake.npy import read_npy

READERS: dict[str, Callable[[bytearray, Shape], Batch]] = {
    "application/json": read_json,
    "application/x-ndjson": read_ndjson,
    "application/x-npy": read_npy,
}
_OTHER_NAMES = dict.fromkeys(["application/jsonl", "application/ndjson"], "application/x-ndjson")


def read_body(body: bytearray, media_type: str, shape: Shape) -> Batch:
    reader = READERS.get(_OTHER_NAMES.get(media_type, media_type))
    if reader is None:
        sent = repr(media_type[:100]) if media_type else "missing"
        raise UnsupportedMediaType(f"Content-Type is {sent}; send one of {', '.join(READERS)}")
    return reader(body, shape)
