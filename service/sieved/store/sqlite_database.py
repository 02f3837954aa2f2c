"""One SQLite file, used from asyncio. Writes that wait together share a transaction and a flush."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from sieved.errors import StoreUnavailable
from sieved.store.grouping import Grouper

Result = TypeVar("Result")
Operation = Callable[[sqlite3.Connection], Result]

_BUSY_SECONDS = 10


class Database:
    def __init__(self, path: Path, schema: str) -> None:
        try:
            if not path.exists():  # closing a second handle on it would drop this process's locks
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            self._writer = _connect(path)
            _prepare(self._writer, schema)
            self._reader, self._glancer = _connect(path), _connect(path)
        except (OSError, sqlite3.Error) as error:
            raise StoreUnavailable(f"cannot open the SQLite store {path}: {error}") from None
        self._writing = ThreadPoolExecutor(1, "sqlite-writer")
        self._reading = ThreadPoolExecutor(1, "sqlite-reader")
        self._writes = Grouper[Operation[Any], Any]()

    def glance(self, operation: Operation[Result]) -> Result:
        """A read of a few rows, which is quicker here than a hand-off to a thread."""
        return _transact(self._glancer, "BEGIN", [operation])[0]

    async def read(self, operation: Operation[Result]) -> Result:
        job = self._reading.submit(_transact, self._reader, "BEGIN", [operation])
        return (await asyncio.wrap_future(job))[0]

    async def write(self, operation: Operation[Result]) -> Result:
        """Returns once the change is flushed to disk."""
        result: Result = await self._writes.submit(operation, self._write_all)
        return result

    async def _write_all(self, operations: list[Operation[Any]]) -> list[Any]:
        job = self._writing.submit(_transact, self._writer, "BEGIN IMMEDIATE", operations)
        return await asyncio.wrap_future(job)

    async def empty_log(self) -> None:
        """A long read in another process can prevent it. Later writes then go over the log."""

        def checkpoint() -> None:
            with suppress(sqlite3.OperationalError):
                self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

        await asyncio.wrap_future(self._writing.submit(checkpoint))

    def close(self) -> None:
        self._writing.shutdown()
        self._reading.shutdown()
        for connection in (self._glancer, self._reader, self._writer):
            connection.close()


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def _prepare(connection: sqlite3.Connection, schema: str) -> None:
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # When two processes make the file at once, this one pragma does not wait for the lock.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.executescript(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
        "PRAGMA secure_delete = ON;"
        f"PRAGMA journal_size_limit = {64 << 20}; BEGIN IMMEDIATE; {schema} COMMIT;"
    )


def _transact(
    connection: sqlite3.Connection, begin: str, operations: list[Operation[Result]]
) -> list[Result]:
    try:
        with connection:
            connection.execute(begin)
            return [operation(connection) for operation in operations]
    except sqlite3.DatabaseError as error:
        raise StoreUnavailable(f"the SQLite store failed: {error}") from error
