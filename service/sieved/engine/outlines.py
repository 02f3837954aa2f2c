"""What the store keeps beside each head, so that lists and quotas need load no state."""

import msgspec

from sieved.errors import CorruptState
from sieved.state import image
from sieved.state.reducer import STATE_FAULTS, Json, Snapshot
from sieved.store.base import Listed


def encode_outline(snapshot: Snapshot, billed_bytes: int) -> bytes:
    expiry = {} if snapshot.expiry is None else {"expiry": snapshot.expiry}
    return image.framed(msgspec.json.encode(snapshot.outline() | {"bytes": billed_bytes} | expiry))


def stored_outline(kind: str, listed: Listed) -> Json:
    """Bare JSON is from a release that kept no checksum."""
    try:
        text = image.unframed(listed.outline, unless_begun_by=b"{")
        outline: Json = msgspec.json.decode(text, type=dict)
        if isinstance(outline["spec"], dict) and isinstance(outline["bytes"], int):
            return outline
    except STATE_FAULTS:
        pass
    raise CorruptState(f"{kind} {listed.name!r}: its stored outline is damaged")
