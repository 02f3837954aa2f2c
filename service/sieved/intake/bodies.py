"""The body formats, by media type."""

from collections.abc import Callable

from sieved import limits
from sieved.errors import LimitExceeded, UnsupportedMediaType
from sieved.intake.batch import Batch, Shape
from sieved.intake.json_bodies import read_json, read_ndjson
from sieved.intake.npy import read_npy

JSON, NDJSON = "application/json", "application/x-ndjson"
READERS: dict[str, Callable[[bytes | bytearray, Shape], Batch]] = {
    JSON: read_json,
    NDJSON: read_ndjson,
    "application/x-npy": read_npy,
}
_OTHER_NAMES = {"application/jsonl": NDJSON, "application/ndjson": NDJSON}


def bare_media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def check_media_type(media_type: str) -> str:
    """Returns its usual name."""
    if (usual := _OTHER_NAMES.get(media_type, media_type)) not in READERS:
        sent = repr(media_type[:100]) if media_type else "missing"
        raise UnsupportedMediaType(f"Content-Type is {sent}; send one of {', '.join(READERS)}")
    return usual


def read_body(body: bytes | bytearray, media_type: str, shape: Shape) -> Batch:
    if len(body) > limits.BODY_BYTES:
        raise LimitExceeded(f"the body is larger than the limit of {limits.BODY_BYTES} bytes")
    return READERS[check_media_type(media_type)](body, shape)
