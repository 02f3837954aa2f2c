"""A subscription as it is stored. Its resume points and counters change together."""

import time

from pydantic import BaseModel, Field

from sieved.kafka.spec import SubscriptionSpec

KEPT_ERRORS = 20


class Cursor(BaseModel):
    offset: int = 0  # the next to read
    consumed: int = 0
    ingested: int = 0
    skipped: int = 0
    tombstones: int = 0


class Partition(BaseModel):
    cursor: Cursor = Cursor()
    end: int | None = None  # as last seen
    lost: int = 0
    epoch: int = 0  # rises when the broker has cut its log back, and will use offsets again
    misfits: int = 0  # how many the latest run has, and the cursor before its first
    before_misfits: Cursor | None = None
    held: bool = False  # by a long run of misfits
    blocked: str | None = None


class BadMessage(BaseModel):
    partition: int
    offset: int
    code: str
    cause: str
    time: float = Field(description="Seconds since 1970.")


class Notice(BaseModel):
    code: str = Field(examples=["offsets_lost", "topic_recreated", "log_truncated"])
    detail: str
    time: float = Field(description="Seconds since 1970.")


class Subscription(BaseModel):
    spec: SubscriptionSpec
    incarnation: str
    by_admin: bool
    created: float
    started: bool = False  # whether `start` has been turned into offsets
    topic_id: str | None = None
    partitions: dict[int, Partition] = {}
    errors: list[BadMessage] = []
    notices: list[Notice] = []
    reported: float = 0.0  # when a worker last did, and what kept it from working
    trouble: str | None = None

    def notify(self, code: str, detail: str) -> None:
        notice = Notice(code=code, detail=detail, time=time.time())
        self.notices = [*self.notices, notice][-KEPT_ERRORS:]
