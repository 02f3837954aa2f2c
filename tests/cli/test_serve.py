import os
import re
import signal
import stat
import sys

import pytest
import uvicorn
from click.testing import CliRunner

from sieved.api.settings import Settings, hash_key
from sieved.cli import main
from tests.processes import HttpServer, clean_environment, sieved_server


@pytest.fixture
def serve(monkeypatch):
    """Runs the command up to the point where it would listen."""
    monkeypatch.setattr(os, "environ", clean_environment())
    monkeypatch.setattr(uvicorn, "run", lambda app, **options: print(options))
    return lambda *options: CliRunner().invoke(main, ["serve", *options])


def test_off_loopback_the_first_start_makes_a_key_and_prints_it_once(serve, store_url):
    options = ("--store", store_url, "--host", "0.0.0.0")
    key = re.search(r"Admin key .*: (\S+)", serve(*options).output)[1]
    assert "key" not in serve(*options).output
    assert Settings.of_this_worker().admin_key_hash == hash_key(key.encode())


def test_options_come_from_variables(serve, store_url):
    os.environ |= {"SIEVED_STORE": store_url, "SIEVED_PORT": "9001", "SIEVED_CACHE_MB": "1"}
    assert "'host': '127.0.0.1', 'port': 9001" in serve().output
    assert Settings.of_this_worker() == Settings(store_url, None, 1 << 20)


@pytest.mark.parametrize(
    ("store", "message"),
    [
        ("postgres://me:secret@localhost/db", "a store is sqlite:///"),
        ("redis://:secret@localhost:port", "a Redis URL is"),
        (f"sqlite:///{__file__}", "cannot open the SQLite store"),
    ],
)
def test_a_bad_store_is_a_one_line_error(serve, store, message):
    result = serve("--store", store)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert message in result.output
    assert "secret" not in result.output


def test_every_worker_asks_for_the_admin_key(store_url):
    with sieved_server(store_url, "--workers", "2", SIEVED_ADMIN_KEY="secret") as server:
        for _ in range(10):
            assert (
                server.http.get("/v1/summaries", headers={"Connection": "close"}).status_code == 401
            )
        assert server.http.get(
            "/v1/summaries", headers={"Authorization": "Bearer secret"}
        ).is_success
        assert "secret" not in server.output


def test_the_default_store_is_a_private_file_that_outlives_a_stop(tmp_path):
    variables = clean_environment() | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with HttpServer([sys.executable, "-m", "sieved", "serve"], "/readyz", env=variables) as server:
        server.http.put("/v1/summaries/a", json={"k": 1})
        server.stop(signal.SIGTERM)
        assert "Traceback" not in server.output
        (store,) = tmp_path.rglob("sieved.db")
        assert stat.S_IMODE(store.stat().st_mode) == 0o600
        assert server.start().http.get("/v1/summaries/a").status_code == 200
