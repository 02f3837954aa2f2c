"""Prometheus metrics. No label holds a name that users choose, so there are few series."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)
from prometheus_client.metrics import MetricWrapperBase

REQUESTS = Counter("sieved_http_requests", "HTTP requests", ["operation", "status"])
REQUEST_SECONDS = Histogram("sieved_http_request_seconds", "Time to answer", ["operation"])
ITEMS = Counter("sieved_items_ingested", "Items committed", ["source"])
COMMITS = Counter("sieved_commits", "Attempts to commit a summary", ["outcome"])
COMMIT_BYTES = Counter("sieved_commit_bytes", "Bytes of committed bases and deltas")
CACHE_BYTES = Gauge("sieved_cache_bytes", "Summaries in memory", multiprocess_mode="livesum")
MESSAGES = Counter("sieved_kafka_messages", "Kafka messages passed", ["outcome"])
LAG = Gauge("sieved_kafka_lag", "Offsets behind, on partitions held", multiprocess_mode="livesum")
STALLED = Gauge(
    "sieved_kafka_stalled_subscriptions",
    "Subscriptions that wait for the broker, the store, a quota or a fix",
    multiprocess_mode="livemax",
)


@cache
def series(metric: MetricWrapperBase, *labels: object) -> Any:
    """Finding one by its labels costs more than adding to it."""
    return metric.labels(*labels)


def exposition() -> bytes:
    """Of all the processes of this server."""
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if not folder:
        return generate_latest(REGISTRY)
    for file in Path(folder).glob("gauge_live*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except ProcessLookupError:
            file.unlink(missing_ok=True)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
