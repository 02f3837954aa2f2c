"""Journals of opaque bytes, in SQLite or Redis."""

from pathlib import Path

from sieved.errors import InvalidInput
from sieved.store.base import Store


def open_store(url: str) -> Store:
    scheme, _, rest = url.partition("://")
    if scheme == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        from sieved.store.sqlite import SqliteStore

        return SqliteStore(Path(rest[1:]).expanduser())
    if scheme in ("redis", "rediss", "redis+cluster", "rediss+cluster"):
        from sieved.store.redis import RedisStore

        return RedisStore(url)
    raise InvalidInput(  # without the URL, which may hold a password
        "a store is sqlite:///relative/file, sqlite:////absolute/file, redis://HOST, "
        "rediss://HOST, redis+cluster://HOST or rediss+cluster://HOST"
    )
