import json
import logging.config
import os
import re
import signal
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn
from click.testing import CliRunner

from sieved.api.settings import Settings
from sieved.cli import main
from sieved.keys import hash_key
from tests.processes import HttpServer, RedisServer, clean_environment, sieved_server, wait_until


@pytest.fixture
def serve(monkeypatch):
    """Runs the command up to the point where it would listen."""
    monkeypatch.setattr(os, "environ", clean_environment())
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(logging.config, "dictConfig", lambda configuration: None)
    monkeypatch.setattr(
        uvicorn, "run", lambda app, **options: print(options["host"], options["port"])
    )
    return lambda *options: CliRunner().invoke(main, ["serve", *options])


def test_off_loopback_the_first_start_makes_a_key_and_prints_it_once(serve, store_url):
    options = ("--store", store_url, "--host", "0.0.0.0")
    key = re.search(r"Admin key .*: (\S+)", serve(*options).output)[1]
    assert "key" not in serve(*options).output
    assert Settings.of_this_worker().admin_key_hash == hash_key(key.encode())


def test_options_come_from_variables(serve, store_url):
    os.environ |= {"SIEVED_STORE": store_url, "SIEVED_PORT": "9001", "SIEVED_CACHE_MB": "1"}
    assert "127.0.0.1 9001" in serve().output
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


def test_a_redis_that_may_evict_is_refused_at_start(serve):
    with RedisServer("--maxmemory-policy", "allkeys-lru") as redis:
        result = serve("--store", redis.url)
    assert (result.exit_code, "set it to noeviction" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"SIEVED_KAFKA": "kafka://localhost"}, "HOST:PORT"),
        ({"SIEVED_KAFKA_SASL_PASWORD": "secret"}, "unknown field `sasl_pasword`"),
        (
            {"SIEVED_KAFKA_SASL_PASSWORD": "secret"},
            "needs a SIEVED_KAFKA_SECURITY_PROTOCOL with SASL",
        ),
        ({"SIEVED_KAFKA_SECURITY_PROTOCOL": "SASL_SSL"}, "needs SIEVED_KAFKA_SASL_MECHANISM"),
        ({"SIEVED_KAFKA_SECURITY_PROTOCOL": "TLS"}, "must be one of PLAINTEXT, SSL"),
    ],
)
def test_kafka_settings_that_would_be_ignored_are_errors(serve, tmp_path, variables, message):
    os.environ |= {"SIEVED_KAFKA": "localhost:1"} | variables
    result = serve("--store", f"sqlite:///{tmp_path}/store.db")
    assert (result.exit_code, message in result.output, "secret" in result.output) == (
        1,
        True,
        False,
    )


def test_metrics_add_up_over_processes_and_logs_are_json(tmp_path):
    with sieved_server(
        f"sqlite:///{tmp_path}/store.db", "--workers", "2", "--access-log"
    ) as server:
        wait_until(lambda: server.output.count("startup complete") == 2)
        server.http.put("/v1/summaries/secret-name", json={"k": 1})

        def post(number):
            anew = {"Connection": "close"}
            server.http.post("/v1/summaries/secret-name/items", json=[[1], [2]], headers=anew)
            server.http.get(f"/nowhere/{number}%0A", headers=anew)

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(post, range(60)))
        for _ in range(6):
            lines = server.http.get("/metrics", headers={"Connection": "close"}).text
            assert 'sieved_items_ingested_total{source="http"} 120.0' in lines
        assert 'sieved_http_requests_total{operation="ingest",status="200"} 60.0' in lines
        assert 'sieved_http_requests_total{operation="create_summary",status="201"} 1.0' in lines
        assert "secret-name" not in lines
        assert "nowhere" not in lines
        assert {json.loads(line)["level"] for line in server.output.splitlines()} == {"info"}


def test_every_worker_asks_for_the_admin_key(tmp_path):
    store_url = f"sqlite:///{tmp_path}/store.db"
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
        assert (server.process.returncode, server.unexpected_errors) == (0, [])
        (store,) = tmp_path.rglob("sieved.db")
        assert stat.S_IMODE(store.stat().st_mode) == 0o600
        assert server.start().http.get("/v1/summaries/a").status_code == 200
