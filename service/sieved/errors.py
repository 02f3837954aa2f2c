"""Every error that sieved raises on purpose. `code` is stable, and is part of the REST API.

SievedError
├── InvalidInput (also a ValueError)
│   ├── InvalidSpec
│   ├── InvalidItem
│   ├── MalformedBody
│   ├── UnsupportedMediaType
│   ├── LimitExceeded
│   │   └── BodyTooLarge
│   └── IdempotencyKeyReused
├── CorruptState (also a ValueError)
├── NotFound
├── SpecConflict
├── Unauthorized
├── Forbidden
├── Overloaded
└── StoreUnavailable
"""


class SievedError(Exception):
    code = "error"


class InvalidInput(SievedError, ValueError):
    """The caller's input was refused, and nothing changed."""

    code = "invalid_request"

    def __init__(self, cause: str, *, item: int | None = None, field: str | None = None) -> None:
        self.cause, self.item, self.field = cause, item, field
        place = [] if item is None else [f"item {item}"]
        place += [] if field is None else [f"field {field!r}"]
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)


class InvalidSpec(InvalidInput):
    code = "invalid_spec"


class InvalidItem(InvalidInput):
    code = "invalid_item"


class MalformedBody(InvalidInput):
    code = "malformed_body"


class UnsupportedMediaType(InvalidInput):
    code = "unsupported_media_type"


class LimitExceeded(InvalidInput):
    code = "limit_exceeded"


class BodyTooLarge(LimitExceeded):
    code = "body_too_large"


class IdempotencyKeyReused(InvalidInput):
    code = "idempotency_key_reused"


class CorruptState(SievedError, ValueError):
    """Saved bytes are damaged, or come from a newer release."""

    code = "corrupt_state"


class NotFound(SievedError):
    code = "not_found"


class SpecConflict(SievedError):
    code = "spec_conflict"


class Unauthorized(SievedError):
    code = "unauthorized"


class Forbidden(SievedError):
    code = "forbidden"


class Overloaded(SievedError):
    code = "overloaded"


class StoreUnavailable(SievedError):
    code = "store_unavailable"
