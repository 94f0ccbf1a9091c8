import random

import pytest

from adapters.chat.rates import RESERVATION_SECONDS, Rate, RateBudget

pytestmark = pytest.mark.quick


RATE = Rate("update", calls=3, seconds=60)


class Time:
    now = 0.0

    async def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def time():
    return Time()


@pytest.fixture
def budget(time):
    return RateBudget(lambda: time.now, time.sleep)


@pytest.mark.parametrize("seed", range(10))
async def test_no_window_ever_holds_more_calls_than_the_rate(budget, time, seed):
    chance, made = random.Random(seed), []
    for _ in range(300):
        time.now += chance.choice([0, 0, 1, 25, 200])
        await budget.take(Rate(f"message {time.now}", 1, 0))
        if chance.random() < 0.5:
            await budget.take(RATE)
        elif not await budget.try_take(RATE):
            continue
        made.append(time.now)
    assert all(later - earlier >= 60 for earlier, later in zip(made, made[3:], strict=False))


async def test_edits_cannot_use_the_call_reserved_for_finishing(budget, time):
    assert await budget.reserve(RATE, "reply")
    assert [await budget.try_take(RATE) for _ in range(3)] == [True, True, False]
    assert not await budget.reserve(RATE, "another reply")
    await budget.take(RATE)
    assert time.now == 0


async def test_a_reservation_that_was_never_released_lapses(budget, time):
    for holder in "abc":
        await budget.reserve(RATE, holder)
    time.now += RESERVATION_SECONDS + 1
    assert await budget.try_take(RATE)


async def test_the_platforms_word_outranks_our_own_count(budget, time):
    await budget.back_off(RATE, 30)
    assert not await budget.try_take(RATE)
    await budget.take(RATE)
    assert time.now == 30
