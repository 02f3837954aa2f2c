"""Keeps a subscription's offsets true to its topic: where to start, and what has gone."""

from collections.abc import Callable

from sieved.kafka.broker import EARLIEST, LATEST, Broker, TopicInfo
from sieved.kafka.record import Cursor, Partition, Subscription

Change = Callable[[Subscription], None]


async def first_offsets(
    broker: Broker, topic: TopicInfo, subscription: Subscription, now: bool
) -> Change:
    """Turns `start` into offsets. Later than on subscribing, `latest` goes by timestamps."""
    at = LATEST if subscription.spec.start == "latest" else EARLIEST
    offsets = await broker.offsets(topic.name, topic.partitions, at)
    if at == LATEST and not now:
        since = await broker.offsets(
            topic.name, topic.partitions, int(subscription.created * 1000) + 1
        )
        offsets |= {number: offset for number, offset in since.items() if offset >= 0}

    def begin(subscription: Subscription) -> None:
        if not subscription.started:
            subscription.started, subscription.topic_id = True, topic.id
            subscription.partitions = {
                n: Partition(cursor=Cursor(offset=at)) for n, at in offsets.items()
            }

    return begin


def follows(subscription: Subscription, topic: TopicInfo) -> bool:
    return subscription.topic_id == topic.id and subscription.partitions.keys() >= {
        *topic.partitions
    }


def follow(topic: TopicInfo, former_id: str | None) -> Change:
    """Added partitions, and all those of a topic that is new, are read from their beginning."""

    def change(subscription: Subscription) -> None:
        if subscription.topic_id == former_id != topic.id:  # unless another worker was quicker
            if former_id:
                detail = "the topic was deleted and made again, and is read from its beginning"
                subscription.notify("topic_recreated", f"{detail}; what was unread before is gone")
            subscription.topic_id = topic.id
            for partition in subscription.partitions.values():
                _jump(partition, 0)
                partition.end = None
        if subscription.topic_id == topic.id:
            for number in topic.partitions:
                subscription.partitions.setdefault(number, Partition())

    return change


async def within_the_log(broker: Broker, subscription: Subscription, numbers: set[int]) -> Change:
    topic = subscription.spec.topic
    firsts = await broker.offsets(topic, numbers, EARLIEST)
    ends = await broker.offsets(topic, numbers, LATEST, committed=False)
    # Read before the broker was asked, so one that lies past the end cannot be merely newer.
    offsets = {number: subscription.partitions[number].cursor.offset for number in numbers}
    cut_back = truncate(
        {number: ends[number] for number in numbers if offsets[number] > ends[number]}
    )

    def change(subscription: Subscription) -> None:
        for number, first in firsts.items():
            partition = subscription.partitions[number]
            if (offset := partition.cursor.offset) < first:
                subscription.notify(
                    "offsets_lost",
                    f"partition {number}: offsets {offset} to {first - 1} were deleted, by "
                    "retention or by hand, before they were read",
                )
                partition.lost += first - offset
                _jump(partition, first)
        if all(
            subscription.partitions[n].cursor.offset == at
            for n, at in offsets.items()
            if at > ends[n]
        ):
            cut_back(subscription)

    return change


def truncate(ends: dict[int, int]) -> Change:
    def change(subscription: Subscription) -> None:
        for number, end in ends.items():
            partition = subscription.partitions[number]
            if partition.cursor.offset > end:
                subscription.notify(
                    "log_truncated",
                    f"partition {number}: the broker has lost offsets from {end} on, which were "
                    "already counted; what it now holds there is read as new",
                )
                partition.epoch += 1
                _jump(partition, end)

    return change


def _jump(partition: Partition, offset: int) -> None:
    partition.cursor.offset = offset
    partition.misfits, partition.before_misfits = 0, None
    partition.held, partition.blocked = False, None
