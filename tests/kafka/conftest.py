from functools import partial

import pytest

from tests.processes import RedisServer, sieved_server
from tests.topics import Subscribed, Topic


@pytest.fixture(scope="session")
def server(kafka_broker):
    with (
        RedisServer() as redis,
        sieved_server(redis.url, "--kafka", kafka_broker.address) as server,
    ):
        yield server
        assert server.unexpected_errors == []


@pytest.fixture
def new_topic(kafka_broker):
    return partial(Topic, kafka_broker.address)


@pytest.fixture
def subscribe(server):
    made = []

    def subscribe(topic, **spec):
        made.append(Subscribed(server.http, topic, **{"template": {"k": 9}} | spec))
        return made[-1]

    yield subscribe
    for subscription in made:
        subscription.delete()


@pytest.fixture
def summary(server):
    """Its `seen` and its ids, or None."""

    def read(name, tenant="default"):
        view = server.http.get(f"/v1/summaries/{name}", headers={"X-Tenant": tenant}).json()
        return (view["seen"], {item["id"] for item in view["items"]}) if "seen" in view else None

    return read
