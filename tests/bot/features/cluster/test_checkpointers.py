"""One suite for every checkpointer. Redis takes part when SALESCOACH_TEST_REDIS_URL is set."""

import asyncio
import operator
import os
import secrets
from functools import partial
from typing import Annotated, TypedDict

import pytest
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from bot.state import checkpoints
from bot.state.redis_checkpoints import in_redis

pytestmark = pytest.mark.quick


class State(TypedDict):
    said: Annotated[list, operator.add]


def echo(state):
    last = state["said"][-1]
    return {"said": [interrupt("sure?") if last == "ask" else last.upper()]}


def graph(saver):
    return StateGraph(State).add_node(echo).add_edge(START, "echo").compile(saver)


@pytest.fixture(params=["sqlite", "postgres", "redis"])
def opened(request, tmp_path, server_for):
    if request.param == "sqlite":
        return partial(checkpoints.in_sqlite, str(tmp_path / "checkpoints.db"))
    if request.param == "postgres":
        return partial(checkpoints.in_postgres, server_for("postgres").new_database())
    if not (url := os.environ.get("SALESCOACH_TEST_REDIS_URL")):
        pytest.skip("needs a Redis with the JSON and Search modules: set SALESCOACH_TEST_REDIS_URL")
    return partial(in_redis, url)


@pytest.fixture
def thread():
    return {"configurable": {"thread_id": f"slack:T1:D1::U1#{secrets.token_hex(4)}"}}


async def test_another_process_goes_on_from_where_a_run_stopped(opened, thread):
    async with opened() as first:
        await graph(first).ainvoke({"said": ["a\0b 你好"]}, thread)
        await graph(first).ainvoke({"said": ["ask"]}, thread)
    async with opened() as second:
        state = await graph(second).ainvoke(Command(resume="yes"), thread)
    assert state["said"] == ["a\0b 你好", "A\0B 你好", "ask", "yes"]


async def test_a_run_from_an_earlier_checkpoint_forgets_what_followed(opened, thread):
    async with opened() as saver:
        await graph(saver).ainvoke({"said": ["a"]}, thread)
        before = (await graph(saver).aget_state(thread)).config
        await graph(saver).ainvoke({"said": ["b"]}, thread)
        assert (await graph(saver).ainvoke({"said": ["c"]}, before))["said"] == ["a", "A", "c", "C"]


async def test_deleting_a_thread_leaves_the_others(opened, thread):
    other = {"configurable": {"thread_id": thread["configurable"]["thread_id"] + "2"}}
    async with opened() as saver:
        for each in (thread, other):
            await graph(saver).ainvoke({"said": ["a"]}, each)
        await saver.adelete_thread(thread["configurable"]["thread_id"])
        assert await saver.aget_tuple(thread) is None
        assert await saver.aget_tuple(other)


async def test_workers_that_start_together_set_up_one_store(opened, thread):
    async def start():
        async with opened() as saver:
            return await saver.aget_tuple(thread)

    assert await asyncio.gather(start(), start(), start()) == [None] * 3


async def test_each_module_that_redis_lacks_is_named(server_for):
    server = server_for("redis")
    loaded = str(server.execute("MODULE", "LIST"))
    lacking = await checkpoints.redis_lacks(server.url)
    assert ("the JSON module" in lacking) == ("ReJSON" not in loaded)
    assert ("the Search module" in lacking) == ("search" not in loaded)
