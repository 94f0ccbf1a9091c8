import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import FakeListChatModel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import main
from langgraph.pregel._loop import AsyncPregelLoop

from agent.loop.finished_runs import free_runs_when_finished

THREAD = {"configurable": {"thread_id": "1"}}


def runs_of(graph):
    runs = (each for each in gc.get_objects() if AsyncPregelLoop in type(each).__mro__)
    return sum(run.checkpointer is graph.checkpointer for run in runs)


@pytest.mark.parametrize(("freeing", "left"), [(True, 0), (False, 1)])
async def test_a_finished_run_waits_for_no_garbage_collection(monkeypatch, freeing, left):
    """When the second case fails, LangGraph frees its runs by itself, and the module can go."""
    monkeypatch.setattr(main, "AsyncPregelLoop", AsyncPregelLoop)
    if freeing:
        free_runs_when_finished()
    graph = create_agent(FakeListChatModel(responses=["Call Acme."]), checkpointer=InMemorySaver())
    gc.disable()
    try:
        with ThreadPoolExecutor() as threads:  # joined, since a thread holds the run a moment after its work
            asyncio.get_running_loop().set_default_executor(threads)
            await graph.ainvoke({"messages": ["Whom?"]}, THREAD, durability="exit")
        await asyncio.sleep(0)
        assert runs_of(graph) == left
    finally:
        gc.enable()
