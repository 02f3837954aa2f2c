"""Lists come in pages, in the order of their names."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Query, Request

from sieved.api.requests import refuse_other_parameters
from sieved.errors import InvalidInput

Entry = TypeVar("Entry")


class _Paging(NamedTuple):
    after: str
    limit: int

    async def take(
        self, entries: AsyncIterator[Entry], name_of: Callable[[Entry], str]
    ) -> tuple[list[Entry], str | None]:
        """The page, and the cursor of the next."""
        page: list[Entry] = []
        async for entry in entries:
            if len(page) == self.limit:
                return page, name_of(page[-1]).encode().hex()
            page.append(entry)
        return page, None


async def _paging(
    request: Request, cursor: str = "", limit: Annotated[int, Query(ge=1, le=1000)] = 100
) -> _Paging:
    refuse_other_parameters(request, "cursor", "limit")
    try:
        return _Paging(bytes.fromhex(cursor).decode(), limit)
    except ValueError:
        raise InvalidInput("it must be the `next` of an earlier page", field="cursor") from None


Paging = Annotated[_Paging, Depends(_paging)]
