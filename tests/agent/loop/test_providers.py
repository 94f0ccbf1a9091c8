"""Each way in which a provider is known to differ, through the whole loop."""

import asyncio
import json
import random
from contextlib import closing
from itertools import pairwise

import pytest
from langchain_core.exceptions import IncompleteStreamError

from agent.core.model import ModelSettings
from agent.loop.providers import chat_model
from agent.loop.providers.chunks import Mender
from tests.standins.model import HANG_UP, Call, Chunks, Fault, sql

QUESTION = "what should I make of my deals?"
TOTAL = json.dumps({"sql": "SELECT SUM(amount) FROM opportunities WHERE status = 'open'"})
COUNT = json.dumps({"sql": "SELECT COUNT(*) FROM opportunities WHERE status = 'won'"})


def fragment(arguments, name=None, **fields):
    return {"tool_calls": [{**fields, "function": {"name": name, "arguments": arguments}}]}


def refusal(message, status=400, **fields):
    return Fault(status, json.dumps({"error": {"message": message, **fields}}))


def assistant_messages(request):
    return [message for message in request["messages"] if message["role"] == "assistant"]


PARALLEL_CALLS = {
    "openai: interleaved fragments": [
        fragment("", "execute_sql", index=0, id="a"),
        fragment(COUNT[:9], "execute_sql", index=1, id="b"),
        fragment(TOTAL, index=0),
        fragment(COUNT[9:], index=1),
    ],
    "qwen: empty ids, null arguments": [
        fragment(TOTAL[:9], "execute_sql", index=0, id="a"),
        fragment(TOTAL[9:], "", index=0, id=""),
        fragment(None, index=0, id=""),
        fragment(COUNT, "execute_sql", index=1, id="b"),
    ],
    "ollama: index always 0": [
        fragment(TOTAL, "execute_sql", index=0, id="a"),
        fragment(COUNT, "execute_sql", index=0, id="b"),
    ],
    "ollama: no index": [fragment(TOTAL, "execute_sql", id="a"), fragment(COUNT, "execute_sql", id="b")],
    "no id, arguments as an object": [
        fragment(json.loads(TOTAL), "execute_sql", index=0),
        fragment(json.loads(COUNT), "execute_sql", index=1),
    ],
    "the name in every fragment": [
        fragment(TOTAL[:9], "execute_sql", index=0, id="a"),
        fragment(TOTAL[9:], "execute_sql", index=0, id="a"),
        fragment(COUNT, "execute_sql", index=1, id="b"),
    ],
}


@pytest.mark.filterwarnings("ignore:Pydantic serializer")  # the SDK expects no object for arguments
@pytest.mark.parametrize("style", PARALLEL_CALLS)
@pytest.mark.quick
async def test_parallel_tool_calls_run_however_they_are_streamed(agent, model, style):
    model.will(Chunks(PARALLEL_CALLS[style]), "Done.")  # which ends in "stop", as Ollama's has
    answer = await (await agent())(QUESTION)
    assert sorted(each.result.rows for each in answer.listings) == [((1,),), ((14400,),)]


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
async def test_reasoning_is_never_shown_and_goes_back_with_its_tool_call(agent, model, field):
    drafts = []
    model.will(
        Chunks([{field: "Let me "}, {field: "add it up."}, fragment(TOTAL, "execute_sql", index=0, id="a")]),
        Chunks([{field: "Simple.", "content": None}, {"content": "It is $14,400."}]),
    )
    assert (await (await agent())(QUESTION, report=drafts.append)).text == "It is $14,400."
    assert {draft.text for draft in drafts} == {"", "It is $14,400."}
    assert assistant_messages(model.requests[1])[0][field] == "Let me add it up."


async def test_deepseek_is_given_reasoning_on_turns_that_had_none(agent, model):
    def deepseek(request):
        if all("reasoning_content" in each for each in assistant_messages(request)):
            return "Fine."
        return refusal("The reasoning_content in the thinking mode must be passed back to the API.")

    ask, model.otherwise = await agent(), deepseek
    await ask("How much did I win in 2025?")
    assert [(await ask(QUESTION)).text for _ in range(2)] == ["Fine.", "Fine."]
    assert len(model.requests) == 3


@pytest.mark.parametrize(
    ("parameter", "fault"),
    [
        ("temperature", refusal("Unsupported value: 'temperature' does not support 0 with this model.")),
        ("stream_options", refusal("Extra inputs are not permitted", 422, loc=["body", "stream_options"])),
    ],
)
async def test_a_refused_parameter_is_left_out_from_then_on(agent, model, parameter, fault):
    ask, model.otherwise = await agent(), lambda request: fault if parameter in request else "Fine."
    assert [(await ask(QUESTION)).text for _ in range(2)] == ["Fine.", "Fine."]
    assert len(model.requests) == 3


async def test_reasoning_that_a_server_will_not_take_back_is_left_out(agent, model):
    fault = refusal("property 'reasoning' is unsupported")
    model.will(Chunks([{"reasoning": "Hm."}, fragment(TOTAL, "execute_sql", index=0, id="a")]))
    model.otherwise = lambda request: fault if "reasoning" in assistant_messages(request)[0] else "Fine."
    assert (await (await agent())(QUESTION)).text == "Fine."


async def test_any_other_refusal_is_not_tried_again(agent, model):
    model.otherwise = refusal('"auto" tool choice requires --enable-auto-tool-choice')
    assert (await (await agent(SALESCOACH_MODEL_RETRIES="2"))(QUESTION)).answered_by == "none"
    assert len(model.requests) == 1


async def test_arguments_that_did_not_parse_go_back_as_valid_json(agent, model):
    model.will(Call("execute_sql", "}{"), "Sorry.")
    await (await agent())(QUESTION)
    [call] = assistant_messages(model.requests[1])[0]["tool_calls"]
    assert json.loads(call["function"]["arguments"]) == {}


async def test_keep_alive_lines_are_skipped_and_a_chunk_of_usage_alone_is_counted(agent, model):
    usage = {"choices": [], "usage": {"prompt_tokens": 700, "completion_tokens": 7}}
    model.will(Chunks([": keep-alive", {"content": "Fine."}, usage]))
    ask = await agent()
    assert ((await ask(QUESTION)).text, ask.question.tokens) == ("Fine.", 707)


@pytest.mark.parametrize(
    "ending",
    [
        Chunks([{"content": "Ha"}], "insufficient_system_resource"),
        Chunks([{"content": "Ha"}, {"error": "busy"}]),
    ],
)
async def test_a_reply_that_the_provider_abandons_is_no_answer(agent, model, ending):
    model.will(ending, "Whole.")
    assert (await (await agent(SALESCOACH_FALLBACK_MODEL="spare"))(QUESTION)).text == "Whole."


async def test_a_server_that_will_not_stream_is_read_whole(agent, model):
    whole = {"choices": [{"message": {"role": "assistant", "content": "Fine."}, "finish_reason": "stop"}]}
    model.will(Fault(200, json.dumps(whole)))
    assert (await (await agent())(QUESTION)).text == "Fine."


async def test_a_providers_own_options_are_sent(agent, model):
    model.will(sql("SELECT 1"), "Fine.")
    await (await agent(SALESCOACH_MODEL_OPTIONS='{"enable_thinking": false}'))(QUESTION)
    assert [(each["enable_thinking"], each["stream"]) for each in model.requests] == [(False, True)] * 2


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("\n<think>Is 3 < 4?</think>Yes <b>.", "Yes <b>."),
        ("<b> is a tag", "<b> is a tag"),
        ("<think>cut", ""),
        ("<", "<"),
    ],
)
def test_thoughts_in_the_text_are_left_out_wherever_the_stream_is_cut(sent, shown):
    for seed in range(50):
        cuts = sorted(random.Random(seed).choices(range(len(sent) + 1), k=4))
        choices = [{"delta": {"content": sent[start:end]}} for start, end in pairwise([0, *cuts, len(sent)])]
        chunks = map(Mender().mend, ({"choices": [each]} for each in [*choices, {"finish_reason": "stop"}]))
        assert "".join(each["choices"][0]["delta"]["content"] for each in chunks if each) == shown


async def test_the_model_is_reached_through_a_proxy(agent, model, monkeypatch, unused_tcp_port):
    for name in ("NO_PROXY", "no_proxy", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTTP_PROXY", model.url.removesuffix("/v1"))
    ask = await agent(OPENAI_BASE_URL=f"http://127.0.0.1:{unused_tcp_port}/v1")
    model.will("Call Acme.")
    assert (await ask(QUESTION)).text == "Call Acme."


async def test_a_login_in_the_address_is_sent(agent, model):
    ask = await agent(OPENAI_BASE_URL=model.url.replace("://", "://ann:secret@"))
    model.will("Call Acme.")
    assert (await ask(QUESTION)).text == "Call Acme."


async def test_a_header_that_cannot_be_read_stays_out_of_the_log(agent, caplog):
    async def gateway(reader, writer):
        with closing(writer):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\nSet Cookie gate=hunter2\r\n\r\n")
            await reader.read()

    with closing(await asyncio.start_server(gateway, "127.0.0.1", 0)) as server:
        ask = await agent(OPENAI_BASE_URL=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1")
        assert (await ask(QUESTION)).answered_by == "none"
    assert "illegal header line" in caplog.text
    assert "hunter2" not in caplog.text


async def test_the_model_streams_for_a_caller_outside_the_loop(model):
    model.will(["Call", " Acme.", sql("SELECT 1")], ["Cut", HANG_UP])
    chat = chat_model(ModelSettings("any", model.url), "any")
    chunks = [chunk async for chunk in chat.astream("Whom?")]
    assert [each.text for each in chunks if each.text] == ["Call", " Acme."]
    assert [call["args"] for each in chunks for call in each.tool_calls] == [{"sql": "SELECT 1"}]
    with pytest.raises(IncompleteStreamError):
        await chat.ainvoke("Whom?")
