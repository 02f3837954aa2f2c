"""Every error that sieved raises on purpose. `code` is stable, and is part of the REST API.

SievedError
├── InvalidInput (also a ValueError)
│   ├── InvalidSpec
│   ├── InvalidItem
│   │   └── WrongShape
│   │       └── ReadBeforeReset
│   ├── MalformedBody
│   ├── UnsupportedMediaType
│   ├── LimitExceeded
│   │   └── BodyTooLarge
│   ├── IdempotencyKeyReused
│   └── PluginFailed
├── CorruptState (also a ValueError)
├── NotFound
├── SpecConflict
├── NotReady
├── NotEmpty
├── Unauthorized
├── Forbidden
│   ├── QuotaExceeded
│   └── BudgetExhausted
├── Overloaded
│   └── RateLimited
└── StoreUnavailable
    └── UnsafeStore
"""

from typing import Self


class SievedError(Exception):
    code = "error"
    ingested: int | None = None  # of a file that failed after some of its pieces were committed


class InvalidInput(SievedError, ValueError):
    """The caller's input was refused, and nothing changed."""

    code = "invalid_request"

    def __init__(self, cause: str, *, item: int | None = None, field: str | None = None) -> None:
        self.cause, self.item, self.field = cause, item, field
        place = [] if item is None else [f"item {item}"]
        place += [] if field is None else [f"field {field!r}"]
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)

    def at(self, item: int | None) -> Self:
        """A copy for that item, with no traceback to keep a whole body alive."""
        return type(self)(self.cause, item=item, field=self.field)


class InvalidSpec(InvalidInput):
    code = "invalid_spec"


class InvalidItem(InvalidInput):
    code = "invalid_item"


class WrongShape(InvalidItem):
    """The item might be good under another spec."""


class ReadBeforeReset(WrongShape):
    """The items may be good, but must be read again."""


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


class PluginFailed(InvalidInput):
    """A user's own objective, algorithm or solver raised an exception, or broke its rules."""

    code = "plugin_failed"


class CorruptState(SievedError, ValueError):
    """Saved bytes are damaged, or come from a newer release."""

    code = "corrupt_state"


class NotFound(SievedError):
    code = "not_found"

    @classmethod
    def named(cls, kind: str, name: str) -> "NotFound":
        return cls(f"there is no {kind} named {name!r}")


class SpecConflict(SievedError):
    code = "spec_conflict"


class NotReady(SievedError):
    """A learner has no model yet."""

    code = "not_ready"


class NotEmpty(SievedError):
    code = "not_empty"


class Unauthorized(SievedError):
    code = "unauthorized"


class Forbidden(SievedError):
    code = "forbidden"


class QuotaExceeded(Forbidden):
    code = "quota_exceeded"


class BudgetExhausted(Forbidden):
    """A release would spend more privacy than is left."""

    code = "budget_exhausted"


class Overloaded(SievedError):
    code = "overloaded"


class RateLimited(Overloaded):
    code = "rate_limited"


class StoreUnavailable(SievedError):
    code = "store_unavailable"


class UnsafeStore(StoreUnavailable):
    """It is set up in a way that could lose data."""
