import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

from agent.loop.state import TurnContext
from tests.standins.model import sql


async def test_nothing_keeps_a_finished_turn_in_memory(agent, model):
    ask = await agent()
    model.will(sql("SELECT name FROM customers"), "Call Acme.")
    with ThreadPoolExecutor() as threads:  # joined, since a thread holds the run a moment after its work
        asyncio.get_running_loop().set_default_executor(threads)
        assert (await ask("ponder whom to call")).text == "Call Acme."
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())
    await asyncio.sleep(0)
    gc.collect()
    turns = [each for each in gc.get_objects() if type(each) is TurnContext]
    assert not [turn for turn in turns if turn.question is ask.question]
