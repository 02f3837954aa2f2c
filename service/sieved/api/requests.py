"""Reading requests: bodies within the limits, and no option passed over in silence."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import iterate_in_threadpool

from sieved import limits
from sieved.engine.shares import Claim, Room
from sieved.engine.turns import Turns
from sieved.errors import BodyTooLarge, InvalidInput, MalformedBody, UnsupportedMediaType
from sieved.intake.formats.gzipped import inflating, is_gzip
from sieved.intake.media_types import normal_media_type
from sieved.names import check_name

_REQUEST_BYTES = 16_384  # what a request costs, with a small body
# So much is set aside before it comes, so that a flood is refused unread and not midway. No more
# is, or a client could hold all the room with bytes that it never sends.
_TRUSTED_BYTES = 16 * limits.MIB
_SECONDS_PER_BYTE = 3e-9  # about what receiving costs the loop


class BodyReader:
    """Counts bodies from their first byte until their reply, so overload cannot exhaust memory."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._room = Room(lambda: limits.BYTES_IN_FLIGHT, "too much data is waiting to be ingested")

    async def spec(self, request: Request) -> bytes:
        async with self.read(request, limits.SPEC_BYTES) as body:
            return bytes(body)

    @asynccontextmanager
    async def read(self, request: Request, limit: int) -> AsyncIterator[bytearray]:
        """Inflated, if it is gzip."""
        encoding = request.headers.get("content-encoding", "identity").strip().lower()
        if encoding not in ("identity", "gzip", "x-gzip"):
            raise UnsupportedMediaType("the only Content-Encoding that is supported is gzip")
        with self._room.claim() as claim:
            claim.take(_REQUEST_BYTES)
            declared = check_declared_size(request, limit, claim)
            claim.reach(min(declared, _TRUSTED_BYTES))
            body = await self._gathered(request.stream(), limit, claim)
            if encoding != "identity" or is_gzip(body):
                inflated = iterate_in_threadpool(inflating(body, limit))
                body = await self._gathered(inflated, limit, claim, beside=len(body))
            if is_gzip(body):
                raise MalformedBody("the body is gzipped twice")
            yield body

    async def _gathered(
        self, source: AsyncIterator[bytes], limit: int, claim: Claim, beside: int = 0
    ) -> bytearray:
        body = bytearray()
        async for chunk in source:
            check_size(len(body) + len(chunk), limit)
            body += chunk
            if len(body) > _REQUEST_BYTES:  # a small body is paid for already
                claim.reach(beside + len(body))
                await pay_for(chunk, self._turns)
        return body


async def pay_for(chunk: bytes, turns: Turns) -> None:
    """While this waits the socket is not read, so many large bodies cannot fill the loop."""
    await turns.spend(len(chunk) * _SECONDS_PER_BYTE)


def check_declared_size(request: Request, limit: int, claim: Claim) -> int:
    check_size(size := int(request.headers.get("content-length", 0)), limit)
    claim.check(size)
    return size


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BodyTooLarge(f"the body is larger than the limit of {limit} bytes")


def refuse_other_parameters(request: Request, *known: str) -> None:
    if request.scope["query_string"]:
        for name in request.query_params:
            if name not in known:
                takes = ", ".join(known) or "none"
                raise InvalidInput(f"unknown query parameter; this call takes {takes}", field=name)


def media_type_of(request: Request) -> str:
    return normal_media_type(request.headers.get("content-type", ""))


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


def skips_bad_items(request: Request) -> bool:
    choice = (
        request.query_params.get("on_error", "fail") if request.scope["query_string"] else "fail"
    )
    if choice not in ("fail", "skip"):
        raise InvalidInput("it is 'fail' or 'skip'", field="on_error")
    return choice == "skip"
