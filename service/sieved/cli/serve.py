"""`sieved serve`"""

import asyncio
import os
import secrets
from collections.abc import Callable
from typing import Any

import click

from sieved import limits
from sieved.api.settings import Settings, hash_key, is_loopback
from sieved.cli.folders import default_store, keep_compiled_kernels
from sieved.errors import SievedError
from sieved.store import open_store

Command = Callable[..., None]


def _option(name: str, **details: Any) -> Callable[[Command], Command]:
    variable = f"SIEVED_{name.upper().replace('-', '_')}"
    return click.option(
        f"--{name}", envvar=variable, show_envvar=True, show_default=True, **details
    )


@click.command()
@_option("host", default="127.0.0.1", help="Any address but loopback needs an admin key.")
@_option("port", default=8000, type=click.IntRange(0, 65535))
@_option("workers", default=1, type=click.IntRange(1), help="Processes; at most one a core.")
@_option(
    "store",
    metavar="URL",
    help="sqlite:///PATH, redis://HOST or rediss://HOST. By default a file in your data folder.",
)
@_option("cache-mb", default=512, type=click.IntRange(1), help="For summaries, in each worker.")
@_option("access-log", is_flag=True, help="Log each request.")
def serve(
    host: str, port: int, workers: int, store: str | None, cache_mb: int, access_log: bool
) -> None:
    """Serve the REST API.

    SIEVED_ADMIN_KEY sets the admin's key. Without it a loopback server is open to local programs,
    and on any other address the first start makes a key and prints it once.
    """
    store = store or default_store()
    try:
        admin_key_hash = asyncio.run(_check_store_and_find_key(store, host))
    except SievedError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Store: {store if store.startswith('sqlite') else 'Redis'}", err=True)
    Settings(store, admin_key_hash, cache_mb * limits.MIB).pass_to_workers()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would fight the workers
    keep_compiled_kernels()

    import uvicorn

    uvicorn.run(
        "sieved.api.app:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        access_log=access_log,
        ws="none",
        proxy_headers=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=30,
        timeout_worker_healthcheck=60,  # decoding the largest body holds the GIL for seconds
    )


async def _check_store_and_find_key(url: str, host: str) -> str | None:
    """The hash of the admin's key, or None for an open server."""
    store = open_store(url)
    try:
        if given := os.environ.get("SIEVED_ADMIN_KEY", "").strip():
            return hash_key(os.fsencode(given))
        if is_loopback(host):
            return None
        key = f"sieved_{secrets.token_urlsafe(32)}"
        stored = await store.setting("admin_key_hash", hash_key(key.encode()))
        if stored == hash_key(key.encode()):
            click.echo(f"Admin key (shown only this once): {key}")
        return stored
    finally:
        await store.close()
