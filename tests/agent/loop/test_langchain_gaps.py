"""Why CompatibleModel extends ChatOpenAI's private methods. When one of these fails, that part can go."""

import pytest
from langchain_core.messages import AIMessage
from langchain_openai import ChatOpenAI

from tests.standins.model import Chunks


@pytest.fixture
def plain(model):
    return ChatOpenAI(model="any", base_url=model.url, api_key="none", streaming=True, max_retries=0)


async def test_chat_openai_drops_the_reasoning_that_deepseek_wants_back(plain, model):
    model.will(Chunks([{"reasoning_content": "Add it up."}, {"content": "Five."}]))
    reply = await plain.ainvoke("How many?")
    assert reply.text == "Five." and "Add it up." not in reply.model_dump_json()


async def test_chat_openai_sends_no_reasoning_back(plain, model):
    model.will("Six.")
    earlier = AIMessage("Five.", additional_kwargs={"reasoning_content": "Add it up."})
    await plain.ainvoke(["How many?", earlier, "And now?"])
    assert model.requests[0]["messages"][1] == {"role": "assistant", "content": "Five."}
