"""Questions to the Kafka cluster, from asyncio."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from kafka import KafkaAdminClient, OffsetSpec, TopicPartition
from kafka import errors as kafka_errors

from sieved.kafka.clients import connected
from sieved.kafka.settings import KafkaSettings

Result = TypeVar("Result")

EARLIEST, LATEST = OffsetSpec.EARLIEST, OffsetSpec.LATEST
_ANSWER_SECONDS = 8
_RETRY_SECONDS = 1


class KafkaTrouble(Exception):
    """In words for a subscription's status. Tenants read them, so they hold no addresses."""


class MissingTopic(KafkaTrouble):
    pass


class TopicInfo(NamedTuple):
    name: str
    id: str
    partitions: list[int]


def in_thread(job: Callable[[], Result]) -> asyncio.Future[Result]:
    """In a thread of its own, so a silent broker can neither use up a pool nor hold up an exit."""
    result: Future[Result] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(job())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(result)


def close_quietly(close: Callable[[], object]) -> asyncio.Future[None]:
    def job() -> None:
        with suppress(Exception):
            close()

    return in_thread(job)


def trouble_from(error: Exception, topic: str) -> KafkaTrouble:
    kind = type(error).__name__
    if isinstance(error, kafka_errors.UnknownTopicOrPartitionError):
        return MissingTopic(f"the topic {topic!r} does not exist")
    if "Authorization" in kind:
        return KafkaTrouble(f"Kafka does not let sieved use {topic!r} or its group ({kind})")
    if isinstance(error, kafka_errors.BrokerResponseError):
        return KafkaTrouble(f"Kafka answered {kind} for the topic {topic!r}")
    return KafkaTrouble(
        f"the Kafka broker is unreachable, or refuses sieved's TLS or SASL settings ({kind})"
    )


class Broker:
    def __init__(self, settings: KafkaSettings) -> None:
        self.settings = settings
        self._connecting: asyncio.Future[KafkaAdminClient] | None = None
        self._retry_at = 0.0

    async def _ask(self, topic: str, question: Callable[[KafkaAdminClient], Result]) -> Result:
        if self._connecting is None or (self._retry_at and time.monotonic() > self._retry_at):
            self.close()
            options = self.settings.client_options() | {"request_timeout_ms": 5000}
            self._connecting, self._retry_at = (
                in_thread(lambda: connected(KafkaAdminClient, **options)),
                0.0,
            )
        connecting = self._connecting
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                admin = await asyncio.shield(connecting)
                return await in_thread(lambda: question(admin))
        except (kafka_errors.KafkaError, OSError) as error:
            if (
                not isinstance(error, kafka_errors.BrokerResponseError)
                and connecting is self._connecting
            ):
                self._retry_at = self._retry_at or time.monotonic() + _RETRY_SECONDS
            raise trouble_from(error, topic) from error

    async def describe(self, topic: str) -> TopicInfo:
        def question(admin: KafkaAdminClient) -> TopicInfo:
            (found,) = admin.describe_topics([topic])
            if found["error_code"]:
                raise kafka_errors.for_code(found["error_code"])()
            partitions = sorted(each["partition_index"] for each in found["partitions"])
            return TopicInfo(topic, str(found.get("topic_id")), partitions)

        return await self._ask(topic, question)

    async def offsets(
        self, topic: str, partitions: Iterable[int], at: int, committed: bool = True
    ) -> dict[int, int]:
        """At EARLIEST, LATEST or a time in milliseconds; -1 if no message is that late."""
        wanted: dict[Any, int] = {TopicPartition(topic, partition): at for partition in partitions}
        isolation = "read_committed" if committed else "read_uncommitted"
        found = await self._ask(
            topic, lambda admin: admin.list_partition_offsets(wanted, isolation)
        )
        return {place.partition: answer.offset for place, answer in found.items()}

    def close(self) -> None:
        def close_when_connected(connecting: asyncio.Future[KafkaAdminClient]) -> None:
            if not connecting.exception():
                close_quietly(connecting.result().close)

        if self._connecting:
            self._connecting.add_done_callback(close_when_connected)
        self._connecting = None
