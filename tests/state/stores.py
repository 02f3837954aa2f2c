import sqlite3
from contextlib import asynccontextmanager, closing

from sieved.api.service import Service
from sieved.api.settings import Settings


def laid_out(dump, folder):
    """Gives the address of a store with those contents."""
    with closing(sqlite3.connect(folder / "store.db")) as database:
        database.executescript(dump.read_text())
    return f"sqlite:///{folder}/store.db"


@asynccontextmanager
async def opened(dump, folder):
    service = Service(Settings(laid_out(dump, folder)))
    try:
        yield service
    finally:
        await service.engine.store.close()
