"""Feeds two workers while faults strike them, the broker and Redis, then checks every count."""

import json
import random
import signal
import time
from collections import Counter
from contextlib import ExitStack

from tests.processes import KafkaBroker, RedisServer, Worker, sieved_server, wait_until
from tests.streams import blobs, summarize
from tests.topics import Message, Subscribed, Topic

PARTITIONS, SESSION_SECONDS, BAD_ONE_IN = 8, 3, 997
SPEC = {"k": 10, "sample_size": 500}


class Audit(ExitStack):
    def __init__(self, messages, tenants):
        super().__init__()
        self.rng, self.tenants = random.Random(0), [f"tenant-{n}" for n in range(tenants)]
        self.stream, self.in_order = blobs(messages, 32), blobs(messages // 10, 32, seed=1)
        self.sent, self.bad = Counter(), 0

    def __enter__(self):
        self.broker = self.enter_context(KafkaBroker())
        self.redis = self.enter_context(
            RedisServer("--appendonly", "yes", "--appendfsync", "always")
        )
        self.api = self.enter_context(sieved_server(self.redis.url))
        self.workers = [self.enter_context(self._worker()) for _ in range(2)]
        self.many, self.single = Topic(self.broker.address, PARTITIONS), Topic(self.broker.address)
        route = {"type": "header", "name": "tenant", "to": "tenants"}
        self.routed = Subscribed(self.api.http, self.many, route=route, template=SPEC)
        self.ordered = Subscribed(self.api.http, self.single, template=SPEC)
        return self

    def _worker(self):
        session = {"SIEVED_KAFKA_SESSION_TIMEOUT_MS": f"{SESSION_SECONDS}000"}
        return Worker(self.redis.url, self.broker.address, **session)

    def produce(self, part, parts):
        """Every tenant is in every partition, so both workers write every summary."""
        with self.many.producer() as producer:
            sent = []
            for number in range(
                len(self.stream) * part // parts, len(self.stream) * (part + 1) // parts
            ):
                tenant = self.tenants[number * 7919 // PARTITIONS % len(self.tenants)]
                is_bad = number % BAD_ONE_IN == 0
                self.sent[tenant] += not is_bad
                self.bad += is_bad
                body = (
                    b"{"
                    if is_bad
                    else json.dumps({"vector": self.stream[number].tolist()}).encode()
                )
                details = {
                    "partition": number % PARTITIONS,
                    "headers": [("tenant", tenant.encode())],
                }
                sent.append(self.many.send_with(producer, Message(body, **details)))
                if number % 10 == 9:
                    sent.append(
                        self.single.send_with(producer, self.in_order[number // 10].tolist())
                    )
            for each in sent:
                each.get(120)

    def kill_the_workers(self):
        for worker in self.workers:
            worker.stop()
        for worker in self.workers:
            worker.start()

    def kill_a_worker(self):
        worker = self.rng.choice(self.workers)
        worker.stop()
        worker.start()

    def freeze_a_worker(self):
        process = self.rng.choice(self.workers).process
        process.send_signal(signal.SIGSTOP)
        time.sleep(SESSION_SECONDS + 3)
        process.send_signal(signal.SIGCONT)

    def rebalance(self):
        worker = self.rng.choice(self.workers)
        worker.stop(signal.SIGTERM)
        assert (worker.process.returncode, worker.unexpected_errors) == (0, [])
        worker.start()

    def restart_the_broker(self):
        self.broker.stop(self.rng.choice([signal.SIGKILL, signal.SIGTERM]))
        self.broker.start()

    def restart_redis(self):
        self.redis.stop()
        time.sleep(0.5)
        self.redis.start()
        wait_until(self.api.is_ready)

    FAULTS = (
        kill_the_workers,
        kill_a_worker,
        freeze_a_worker,
        rebalance,
        restart_redis,
        restart_the_broker,
    )

    def _version(self):
        """Of the first tenant's summary, which each poll reaches early."""
        listed = self.api.http.get("/v1/summaries", headers={"X-Tenant": self.tenants[0]}).json()
        return [each["version"] for each in listed.get("summaries", []) if each["version"]]

    def run(self, faults, log=lambda line: None):
        """Each fault strikes within a large poll, which some summaries have and no cursor has."""
        for number in range(faults):
            self.routed.reaches(180, consumed=len(self.stream) * number // faults)
            for subscription in (self.routed, self.ordered):
                subscription.patch(paused=True)
            self.produce(number, faults)
            before = self._version()
            for subscription in (self.ordered, self.routed):
                subscription.patch(paused=False)
            wait_until(lambda before=before: self._version() != before, pause=0.005)
            fault = self.FAULTS[number % len(self.FAULTS)]
            log(f"{fault.__name__} at {self.routed.status()['consumed']:,} messages")
            fault(self)

    def check(self):
        status = self.routed.reaches(180, consumed=len(self.stream), lag=0)
        assert (status["skipped"], status["ingested"]) == (self.bad, self.sent.total())
        assert (status["lost"], status["notices"]) == (0, [])
        path = f"/v1/summaries/{self.many.name}"
        seen = {
            name: self.api.http.get(path, headers={"X-Tenant": name}).json()["seen"]
            for name in self.tenants
        }
        assert seen == self.sent
        self.ordered.reaches(180, consumed=len(self.in_order), lag=0)
        view = self.api.http.get(f"/v1/summaries/{self.single.name}").json()
        expected = summarize(self.in_order, **SPEC)
        assert (view["seen"], view["value"]) == (expected.seen, expected.value)
        assert [item["position"] for item in view["items"]] == [
            item.position for item in expected.items
        ]
        for worker in self.workers:
            assert worker.unexpected_errors == []
