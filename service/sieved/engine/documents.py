"""Small records, such as tenants and subscriptions, in the journal: each commit is a whole base."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from sieved.engine.patience import attempts
from sieved.errors import CorruptState, NotFound
from sieved.state import image
from sieved.store.base import Commit, Head, Key, Store, new_id

Document = TypeVar("Document", bound=BaseModel)

_NO_TENANT = ""  # which no tenant can be named
_PATIENCE_SECONDS = 30
_LOCK_SECONDS = 10


def path_of(tenant: str, name: str = "") -> str:
    """Names what a tenant owns. With no name, it is the prefix of them all."""
    return f"{tenant}/{name}"


def tenant_and_name(path: str) -> tuple[str, str]:
    tenant, _, name = path.rpartition("/")
    return tenant, name


class Documents(Generic[Document]):
    def __init__(self, store: Store, kind: str, model: type[Document]) -> None:
        self._store, self._kind, self._model = store, kind, model

    def _key(self, name: str) -> Key:
        return Key(_NO_TENANT, self._kind, name)

    async def _read(self, name: str) -> tuple[Head, bytes, Document]:
        try:
            journal = await self._store.read(self._key(name), None, [], 0)
            if journal is None or journal.base is None:
                raise self.not_found(name)
            return journal.head, journal.base, self._decoded(journal.base)
        except CorruptState as error:
            raise CorruptState(f"{self._kind} {name!r}: {error}") from None

    def _decoded(self, stored: bytes) -> Document:
        """Bare JSON is from a release that kept no checksum."""
        try:
            text = stored if stored.startswith(b"{") else image.decode(stored).changed["json"][0]
            return self._model.model_validate_json(text)
        except (KeyError, ValidationError):
            raise CorruptState("the stored document is damaged") from None

    def not_found(self, name: str) -> NotFound:
        return NotFound.named(self._kind, tenant_and_name(name)[1])

    async def get(self, name: str) -> Document:
        return (await self._read(name))[2]

    async def find(self, name: str) -> Document | None:
        try:
            return await self.get(name)
        except NotFound:
            return None

    async def create(self, name: str, document: Document) -> Document | None:
        """Returns the document that was there already, if any."""
        commit = Commit(Head.first(), _encoded(document), True, b"", {})
        while not await self._store.create(self._key(name), commit):
            if existing := await self.find(name):
                return existing
        return None

    async def update(self, name: str, change: Callable[[Document], object]) -> Document:
        """Compare-and-set: `change` edits the latest version in place, and may be called again."""
        async for _ in self._attempts():
            head, stored, document = await self._read(name)
            change(document)
            if (encoded := _encoded(document)) == stored:
                break
            commit = Commit(head.next(), encoded, True, b"", {})
            if await self._store.commit(self._key(name), head, commit, "", 0):
                break
        return document

    @asynccontextmanager
    async def locked(self, name: str) -> AsyncIterator[None]:
        """Among all processes, for some seconds at most."""
        writer = new_id()
        async for _ in self._attempts():
            if await self._store.claim_turn(self._key(name), writer, _LOCK_SECONDS):
                break
        try:
            yield
        finally:
            await self._store.claim_turn(self._key(name), writer, 0)

    def _attempts(self) -> AsyncIterator[None]:
        return attempts(time.monotonic() + _PATIENCE_SECONDS, f"the {self._kind} is too busy")

    async def delete(self, name: str) -> bool:
        return await self._store.delete(self._key(name))

    async def names(self, prefix: str = "", after: str = "") -> AsyncIterator[str]:
        async for listed in self._store.listing(_NO_TENANT, self._kind, prefix + after):
            if not listed.name.startswith(prefix):
                return
            yield listed.name.removeprefix(prefix)


def _encoded(document: BaseModel) -> bytes:
    return image.encode_state({"json": {0: document.model_dump_json().encode()}})
