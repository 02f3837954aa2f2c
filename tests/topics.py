"""Topics and subscriptions on a real broker, for tests and benchmarks."""

import json
import uuid
from contextlib import closing

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer

from tests.processes import wait_until


class Topic:
    def __init__(self, address, partitions=1, create=True, **settings):
        self.name, self.address = f"topic-{uuid.uuid4().hex[:8]}", address
        if create:
            self.create(partitions, **settings)

    def admin(self):
        return closing(KafkaAdminClient(bootstrap_servers=self.address))

    def create(self, partitions=1, **settings):
        configs = {name.replace("_", "."): str(value) for name, value in settings.items()}
        layout = {"num_partitions": partitions, "replication_factor": 1, "configs": configs}
        with self.admin() as admin:
            admin.create_topics({self.name: layout}, wait_for_metadata=True)

    def count(self):
        options = {"auto_offset_reset": "earliest", "consumer_timeout_ms": 1000}
        with closing(KafkaConsumer(self.name, bootstrap_servers=self.address, **options)) as reader:
            return len(list(reader))

    def producer(self, **options):
        options = {"batch_size": 500_000, "linger_ms": 5, "metrics_enabled": False} | options
        return closing(KafkaProducer(bootstrap_servers=self.address, **options))

    def send(self, *messages, **options):
        """A message is bytes, None, something to send as JSON, or `Message`."""
        with self.producer(**options) as producer:
            for sent in [self.send_with(producer, message) for message in messages]:
                sent.get(60)

    def send_with(self, producer, message):
        value, details = message if isinstance(message, Message) else (message, {})
        value = value if isinstance(value, bytes | None) else json.dumps(value).encode()
        return producer.send(self.name, value, **details)


class Message(tuple):
    def __new__(cls, value, **details):
        return super().__new__(cls, (value, details))


class Subscribed:
    """Named, as is its summary by default, after the topic."""

    def __init__(self, http, topic, name=None, headers=None, **spec):
        self._http, self._headers, self.name = http, headers, name or topic.name
        self._path = f"/v1/subscriptions/{self.name}"
        default = {} if "route" in spec else {"summary": topic.name}
        self._call("PUT", {"topic": topic.name} | default | spec)

    def _call(self, method, body=None):
        reply = self._http.request(method, self._path, json=body, headers=self._headers)
        assert reply.is_success, reply.text
        return reply

    def status(self):
        return self._call("GET").json()

    def patch(self, **changes):
        return self._call("PATCH", changes).json()

    def delete(self):
        self._call("DELETE")

    def reason_with(self, words):
        return wait_until(lambda: words in (reason := self.status()["reason"] or "") and reason, 40)

    def reaches(self, seconds=40, **expected):
        statuses = []

        def arrived():
            statuses[:] = [self.status()]
            return statuses[0].items() >= expected.items()

        try:
            wait_until(arrived, seconds, pause=0.1)
        except AssertionError:
            raise AssertionError(f"waited for {expected} in {statuses}") from None
        return statuses[0]
