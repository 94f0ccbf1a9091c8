import asyncio
import gc

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import FakeListChatModel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import main
from langgraph.pregel._loop import AsyncPregelLoop

from agent.finished_runs import free_runs_when_finished


def runs():
    return sum(AsyncPregelLoop in type(each).__mro__ for each in gc.get_objects())


@pytest.mark.parametrize(("freeing", "left"), [(True, 0), (False, 1)])
async def test_a_finished_run_waits_for_no_garbage_collection(monkeypatch, freeing, left):
    """When the second case fails, LangGraph frees its runs by itself, and the module can go."""
    monkeypatch.setattr(main, "AsyncPregelLoop", AsyncPregelLoop)
    if freeing:
        free_runs_when_finished()
    graph = create_agent(FakeListChatModel(responses=["Call Acme."]), checkpointer=InMemorySaver())
    gc.collect()
    gc.disable()
    try:
        before = runs()
        await graph.ainvoke({"messages": ["Whom?"]}, {"configurable": {"thread_id": "1"}}, durability="exit")
        await asyncio.sleep(0)
        assert runs() - before == left
    finally:
        gc.enable()
