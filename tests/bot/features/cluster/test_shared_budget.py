import asyncio
import random
import time

import pytest

from adapters.chat.rates import Rate, RateBudget
from bot.features.cluster.budget import SharedBudget
from bot.features.cluster.feature import open_redis
from bot.inbox.streams import WorkStream
from tests.servers import free_port

RATE = Rate("update", calls=10, seconds=3600)


@pytest.fixture
async def redis(server_for):
    async with open_redis(server_for("redis").new_database()) as client:
        yield client


async def test_workers_together_spend_no_more_than_the_rate(redis):
    budgets = [SharedBudget(redis) for _ in range(4)]
    assert sum(await asyncio.gather(*(each.try_take(RATE) for each in budgets * 10))) == 10


@pytest.mark.parametrize("seed", range(5))
async def test_it_decides_as_one_process_would(redis, seed):
    chance, alone, shared = random.Random(seed), RateBudget(), [SharedBudget(redis), SharedBudget(redis)]
    for _ in range(40):
        holder, keep = chance.choice("abcdef"), chance.randrange(4)
        action, arguments, options = chance.choice(
            [("try_take", [], {"keep": keep}), ("reserve", [holder], {}), ("release", [holder], {})]
        )
        both = [getattr(each, action) for each in (alone, chance.choice(shared))]
        assert len({await each(RATE, *arguments, **options) for each in both}) == 1


async def test_retry_after_closes_the_rate_for_every_worker(redis):
    began = time.monotonic()
    await SharedBudget(redis).back_off(RATE, 0.3)
    await SharedBudget(redis).take(RATE)
    assert time.monotonic() - began >= 0.29


async def test_without_redis_answers_go_out_whole_and_within_the_workers_own_count():
    async with open_redis(f"redis://127.0.0.1:{free_port()}") as nothing:
        budget = SharedBudget(nothing)
        assert not await budget.reserve(RATE, "reply")
        await budget.take(RATE)
        assert sum([await budget.try_take(RATE) for _ in range(20)]) == 9


async def test_the_stream_wakes_a_worker_also_after_redis_has_lost_everything(redis):
    stream, woken = WorkStream(redis, "default"), asyncio.Event()
    tasks = [
        asyncio.create_task(each) for each in (stream.keep_announcing(), stream.keep_listening(woken.set))
    ]
    for _ in range(2):
        while not woken.is_set():
            stream.announce()
            await asyncio.sleep(0.05)
        await redis.flushall()
        woken.clear()
    assert not any(task.done() for task in tasks)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
