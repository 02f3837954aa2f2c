"""Copies of skipped messages. They are sent before the resume point moves, so at least once."""

from kafka import KafkaProducer
from kafka import errors as kafka_errors

from sieved import limits
from sieved.errors import InvalidInput
from sieved.kafka.broker import close_quietly, in_thread
from sieved.kafka.consumer import Record
from sieved.kafka.progress import Verdict
from sieved.kafka.settings import KafkaSettings

_SEND_SECONDS = 5


class DeadLetters:
    def __init__(self, settings: KafkaSettings) -> None:
        self._settings = settings
        self._producer: KafkaProducer | None = None

    async def send(self, topic: str, verdicts: list[Verdict]) -> None:
        """If that fails, no verdict goes past its first bad message."""
        letters = [
            (record, skipped[record.offset])
            for verdict in verdicts
            if (skipped := verdict.skipped)
            for record in verdict.chunk.records
            # One that has been in that topic before would go round for ever.
            if record.offset in skipped and ("sieved-topic", topic.encode()) not in record.headers
        ]
        try:
            if letters:
                await in_thread(lambda: self._send(topic, letters))
        except (kafka_errors.KafkaError, OSError) as error:
            self.close()
            reason = f"cannot write to the dead-letter topic {topic!r}; does it exist?"
            for verdict in filter(lambda verdict: verdict.skipped, verdicts):
                verdict.block_at(min(verdict.skipped), f"{reason} ({type(error).__name__})")

    def _send(self, topic: str, letters: list[tuple[Record, InvalidInput]]) -> None:
        producer = self._producer = self._producer or KafkaProducer(
            **self._settings.client_options(),
            enable_idempotence=False,  # with it, one refused message fails all that follow
            compression_type="lz4",
            max_request_size=limits.BODY_BYTES,
            max_block_ms=_SEND_SECONDS * 1000,
            metrics_enabled=False,
        )
        sent = [
            producer.send(
                topic, record.value, record.key, _own_headers(record) + _story(record, error)
            )
            for record, error in letters
        ]
        for outcome, (record, error) in zip(sent, letters, strict=True):
            try:
                outcome.get(_SEND_SECONDS)
            except kafka_errors.MessageSizeTooLargeError:  # which must not stall the partition
                headers = [*_story(record, error), ("sieved-omitted", b"too large")]
                producer.send(topic, b"", headers=headers).get(_SEND_SECONDS)

    def close(self) -> None:
        if producer := self._producer:
            close_quietly(lambda: producer.close(timeout=1))
        self._producer = None


def _own_headers(record: Record) -> list[tuple[str, bytes]]:
    return [(name, value or b"") for name, value in record.headers]  # the producer takes no null


def _story(record: Record, error: InvalidInput) -> list[tuple[str, bytes]]:
    facts = {"topic": record.topic, "partition": record.partition, "offset": record.offset}
    facts |= {"code": error.code, "cause": error}
    return [(f"sieved-{name}", str(fact).encode(errors="replace")) for name, fact in facts.items()]
