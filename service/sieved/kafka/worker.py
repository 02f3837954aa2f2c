"""Runs every stored subscription. Kafka's consumer groups share their partitions among workers."""

import asyncio
import logging
from contextlib import suppress

from sieved import metrics
from sieved.engine.engine import Engine
from sieved.errors import StoreUnavailable
from sieved.kafka.broker import Broker
from sieved.kafka.runner import Runner
from sieved.kafka.subscriptions import Subscriptions

_LOOK_SECONDS = 0.5
_STOP_SECONDS = 25


async def run_subscriptions(
    engine: Engine, subscriptions: Subscriptions, broker: Broker, stop: asyncio.Event
) -> None:
    """Once `stop` is set, each finishes the poll in hand and leaves its group."""
    running: dict[str, tuple[Runner, asyncio.Task[None]]] = {}
    logging.getLogger("sieved.kafka").info("consuming", extra={"kafka": broker.settings.servers})
    while not stop.is_set():
        running = {path: pair for path, pair in running.items() if not pair[1].done()}
        with suppress(StoreUnavailable):
            async for path in subscriptions.documents.names():
                if path not in running:
                    runner = Runner(path, engine, subscriptions, broker, stop)
                    running[path] = runner, asyncio.create_task(runner.run())
        metrics.LAG.set(sum(runner.lag for runner, _ in running.values()))
        metrics.STALLED.set(sum(runner.is_stalled for runner, _ in running.values()))
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), _LOOK_SECONDS)
    if tasks := [task for _, task in running.values()]:
        for late in (await asyncio.wait(tasks, timeout=_STOP_SECONDS))[1]:
            late.cancel()
