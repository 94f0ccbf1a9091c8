"""The real Redis checkpointer, against a stand-in for the Search module."""

import asyncio
from contextlib import closing

import pytest
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from bot.features.cluster.feature import examine
from bot.home import Home
from bot.settings import Settings
from bot.state.redis_checkpoints import in_redis
from tests.standins.redis_search import RedisSearchStandIn

INDEXES = {"checkpoint", "checkpoint_write"}


@pytest.fixture
async def redis():
    async with RedisSearchStandIn() as stand_in:
        yield stand_in


def home_with(folder, url):
    return closing(Home(Settings.of({"SALESCOACH_HOME": str(folder), "REDIS_URL": url})))


@pytest.mark.parametrize("database", ["/3", "?db=3"])
async def test_with_a_database_other_than_0_checkpoints_stay_in_sql_and_doctor_says_so(
    redis, tmp_path, database
):
    with home_with(tmp_path, redis.url + database) as home:
        async with home.checkpoints() as saver:
            assert isinstance(saver, AsyncSqliteSaver)
        assert "checkpoints stay in SQL without database 0" in str((await examine(home))[-1])


@pytest.mark.parametrize(
    ("denied", "verdict"), [((), "ok"), (["FT.CREATE"], "FAIL"), (["FT.SEARCH"], "FAIL")]
)
async def test_doctor_opens_the_checkpoints_as_serve_does(redis, tmp_path, denied, verdict):
    redis.denied = denied
    with home_with(tmp_path, f"{redis.url}/0") as home:
        assert (await examine(home))[-1].verdict == verdict


async def test_workers_that_race_to_make_the_indexes_all_start(redis):
    async def start():
        async with in_redis(redis.url):
            return set(redis.indexes)

    redis.racers = asyncio.Barrier(3)
    assert await asyncio.gather(start(), start(), start()) == [INDEXES] * 3


async def test_indexes_that_a_restart_dropped_are_made_again_and_filled_before_they_are_searched(redis):
    async with in_redis(redis.url) as saver:
        redis.indexes.clear()
        await saver.adelete_thread("thread")
    assert (set(redis.indexes), redis.early_searches) == (INDEXES, 0)
