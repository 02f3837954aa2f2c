"""What a server or a worker runs, whether or not it listens."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sieved import demo, memory
from sieved.api.access import DEFAULT_TENANT
from sieved.api.resources import RESOURCES
from sieved.api.settings import Settings
from sieved.engine.engine import Engine
from sieved.kafka.broker import Broker
from sieved.kafka.subscriptions import Subscriptions
from sieved.kafka.worker import run_subscriptions
from sieved.store import open_store
from sieved.warm_up import warm_up_steps


class Service:
    def __init__(self, settings: Settings) -> None:
        kinds = [resource.reducer for resource in RESOURCES]
        self.engine = Engine(open_store(settings.store), kinds, settings.cache_bytes)
        self._broker = Broker(settings.kafka) if settings.kafka else None
        self.subscriptions = Subscriptions(self.engine, self._broker)
        self._is_demo = settings.is_demo

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        engine, broker, stop = self.engine, self._broker, asyncio.Event()
        tidying = asyncio.create_task(memory.keep_tidy())
        warming = asyncio.create_task(engine.threads.warm_up(warm_up_steps()))
        feeds = [run_subscriptions(engine, self.subscriptions, broker, stop)] if broker else []
        if self._is_demo:
            feeds += [demo.feed(engine, await demo.create_reducers(engine, DEFAULT_TENANT), stop)]
        feeding = asyncio.gather(*feeds)
        try:
            yield
        finally:
            stop.set()
            tidying.cancel()
            warming.cancel()
            await feeding
            if broker:
                broker.close()
            await engine.store.close()
