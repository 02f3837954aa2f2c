"""Reading requests: bodies within the limits, and no option passed over in silence."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, Request

from sieved import limits
from sieved.errors import BodyTooLarge, InvalidInput, Overloaded, UnsupportedMediaType
from sieved.intake.bodies import bare_media_type
from sieved.names import check_name

_REQUEST_BYTES = 16_384  # what a request costs beside its body


class BodyReader:
    """Counts bodies from their first byte until their reply, so overload cannot exhaust memory."""

    def __init__(self) -> None:
        self._in_flight = 0

    async def spec(self, request: Request) -> bytes:
        async with self.read(request, limits.SPEC_BYTES) as body:
            return bytes(body)

    @asynccontextmanager
    async def read(self, request: Request, limit: int) -> AsyncIterator[bytearray]:
        if request.headers.get("content-encoding", "identity").lower() != "identity":
            raise UnsupportedMediaType("Content-Encoding is not supported; send the body as it is")
        _check_size(int(request.headers.get("content-length", 0)), limit)
        chunks, size = [], 0
        self._in_flight += _REQUEST_BYTES
        try:
            async for chunk in request.stream():
                chunks.append(chunk)
                size += len(chunk)
                self._in_flight += len(chunk)
                _check_size(size, limit)
                if self._in_flight > limits.BYTES_IN_FLIGHT:
                    raise Overloaded("too much data is waiting to be ingested; try again shortly")
            body = bytearray().join(chunks)
            chunks.clear()
            yield body
        finally:
            self._in_flight -= size + _REQUEST_BYTES


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BodyTooLarge(f"the body is larger than the limit of {limit} bytes")


def refuse_other_parameters(request: Request, *known: str) -> None:
    if request.scope["query_string"]:
        for name in request.query_params:
            if name not in known:
                takes = ", ".join(known) or "none"
                raise InvalidInput(f"unknown query parameter; this call takes {takes}", field=name)


def media_type_of(request: Request) -> str:
    return bare_media_type(request.headers.get("content-type", ""))


async def _name(request: Request, name: str) -> str:
    refuse_other_parameters(request)
    return check_name(name, "name")


Name = Annotated[str, Depends(_name)]
"""The name in the path of a call that takes no query parameters."""


def idempotency_key_of(request: Request) -> str | None:
    key = request.headers.get("idempotency-key")
    if key is not None and not 0 < len(key) <= limits.IDEMPOTENCY_KEY_CHARACTERS:
        cause = f"a key has 1 to {limits.IDEMPOTENCY_KEY_CHARACTERS} characters"
        raise InvalidInput(cause, field="Idempotency-Key")
    return key
