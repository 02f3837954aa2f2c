"""No tenant takes all of a process's room, threads or time."""

import asyncio
import threading
from contextlib import ExitStack, nullcontext, suppress
from types import SimpleNamespace

import pytest

from sieved import limits
from sieved.engine.backlog import Backlog
from sieved.engine.shares import Claim, Room, current_tenant
from sieved.engine.threads import Lane, Threads
from sieved.errors import Overloaded

pytestmark = pytest.mark.anyio


def start(tenant, runner, *arguments):
    async def run():
        current_tenant.set(tenant)
        return await runner.run(*arguments)

    return asyncio.create_task(run())


def test_each_flood_leaves_half_of_the_room_that_it_found():
    room, taken = Room(lambda: 64, "full"), dict.fromkeys("abc", 0)
    with ExitStack() as claims:
        for tenant in taken:
            with suppress(Overloaded):
                while True:
                    claims.enter_context(Claim(room, tenant)).take(1)
                    taken[tenant] += 1
    assert taken == {"a": 32, "b": 16, "c": 8}
    with room.claim() as alone:
        alone.take(64)
        with pytest.raises(Overloaded):
            alone.take(1)


@pytest.mark.parametrize("make", [Threads, lambda: Lane("jobs", 2, 50)], ids=["threads", "lane"])
async def test_one_tenants_long_jobs_leave_a_thread_for_another(make):
    runner, release = make(), threading.Event()
    long = [start("loud", runner, release.wait) for _ in range(40)]
    try:
        assert await asyncio.wait_for(start("quiet", runner, lambda: "done"), 20) == "done"
    finally:
        release.set()
    assert all(await asyncio.gather(*long))


async def test_a_job_on_the_loop_goes_before_the_backlog_of_another_tenant():
    threads, order = Threads(), []
    threads.warm = True
    threads.turns.note("quiet")

    def slow():
        threading.Event().wait(0.006)
        order.append("loud")

    jobs = [start("loud", threads, slow, True) for _ in range(10)]
    await asyncio.gather(*jobs, start("quiet", threads, lambda: order.append("quiet"), True))
    assert order.index("quiet") == 1


@pytest.mark.parametrize(
    ("waiting", "are_overdue", "is_refused"),
    [(63, True, False), (64, True, True), (1999, False, False), (2000, False, True)],
)
async def test_a_tenant_is_refused_while_many_wait_long(
    monkeypatch, waiting, are_overdue, is_refused
):
    monkeypatch.setattr(limits, "WAITING_SECONDS", -1 if are_overdue else 600)
    backlog = Backlog()
    current_tenant.set("loud")
    with ExitStack() as requests:
        for _ in range(waiting):
            requests.enter_context(backlog.holding())
        with pytest.raises(Overloaded) if is_refused else nullcontext():
            await backlog.admit()
        await start("quiet", SimpleNamespace(run=backlog.admit))
    await backlog.admit()
