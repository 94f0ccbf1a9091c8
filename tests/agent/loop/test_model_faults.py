import asyncio
import json
from threading import Event

import pytest

from agent.loop.middleware.summarise import AFTER_MESSAGES
from tests.standins.model import HANG_UP, OUT_OF_ROOM, Call, Fault, sql

QUESTION = "what should I make of my deals?"
TOTAL = sql("SELECT SUM(amount) AS total FROM opportunities WHERE status = 'open'")
COUNT = sql("SELECT COUNT(*) AS deals FROM opportunities WHERE status = 'open'")

TOO_LONG = {
    "openai": {"message": "Too many tokens.", "code": "context_length_exceeded"},
    "deepseek, vllm": {"message": "This model's maximum context length is 8192 tokens."},
    "qwen": {"message": "InternalError.Algo.InvalidParameter: Range of input length should be [1, 30720]"},
}


def refusal(error):
    return Fault(400, json.dumps({"error": error}))


@pytest.mark.parametrize(
    "fault",
    [Fault(429), Fault(503), Fault(200, "<html>", "text/html"), ["Half", Fault()], ["Half", HANG_UP], ""],
    ids=["429", "503", "a proxy's page", "dropped", "ended early", "empty"],
)
async def test_a_failed_call_passes_to_the_fallback_and_then_saved_questions_still_work(agent, model, fault):
    ask = await agent(SALESCOACH_FALLBACK_MODEL="spare")
    model.will(fault, "From the spare.", fault, fault)
    assert (await ask(QUESTION)).text == "From the spare."
    assert "isn't answering properly" in (await ask(QUESTION)).text
    assert (await ask("How much did I win in 2025?")).answered_by == "saved question"


async def test_a_model_that_falls_silent_is_given_up_on(agent, model):
    model.will(["Half", asyncio.Event()])
    assert "isn't answering properly" in (await (await agent(SALESCOACH_MODEL_SECONDS="0.5"))(QUESTION)).text


async def test_a_model_that_asks_for_a_long_pause_is_left_alone_by_every_turn(agent, model):
    ask = await agent(SALESCOACH_FALLBACK_MODEL="spare")
    model.will(Fault(429, headers={"Retry-After": "300"}), "One.", "Two.")
    assert [(await ask(QUESTION, person)).text for person in ("ann", "bob")] == ["One.", "Two."]
    assert [request["model"] for request in model.requests] == ["scripted", "spare", "spare"]


async def test_a_tool_call_that_was_cut_off_is_not_run(agent, model):
    half = Call("execute_sql", '{"sql": "SELECT SUM(amount) FROM opportunities')
    model.will([half, OUT_OF_ROOM], TOTAL, "It is $14,400.")
    answer = await (await agent())(QUESTION)
    assert [listing.result.rows for listing in answer.listings] == [((14400,),)]


@pytest.mark.parametrize("provider", TOO_LONG)
async def test_a_context_that_is_too_long_is_sent_again_without_the_older_turns(agent, model, provider):
    ask = await agent()
    model.otherwise = "Noted."
    for word in ("marmalade", "quince"):
        await ask(f"why {word}?")
    model.will(lambda _: refusal(TOO_LONG[provider]), "Because.")
    assert (await ask("and why damson?")).text == "Because."
    assert [word in model.saw(-1) for word in ("marmalade", "quince", "damson")] == [False, True, True]


async def test_a_question_that_can_never_fit_says_so(agent, model):
    model.otherwise = refusal(TOO_LONG["qwen"])
    assert "more than the model can read" in (await (await agent())(QUESTION)).text


async def test_a_long_thread_stays_short_and_a_failed_summary_costs_no_answer(agent, model):
    ask, summaries = await agent(), iter([refusal({"message": "no"})])
    model.otherwise = lambda request: "Noted." if request.get("tools") else next(summaries, "So far so good.")
    assert {(await ask(f"why point {number}?")).text for number in range(45)} == {"Noted."}
    assert max(len(request["messages"]) for request in model.requests) <= AFTER_MESSAGES + 3
    assert "So far so good." in model.saw(-1)


async def cut_short(asking, reached):
    turn = asyncio.ensure_future(asking)
    await reached.wait()
    turn.cancel()
    await asyncio.wait([turn])


async def test_an_interrupted_turn_goes_on_from_its_checkpoint_with_all_that_it_had_gathered(agent, model):
    ask, reached = await agent(), asyncio.Event()
    model.will(TOTAL, [COUNT, COUNT], lambda _: reached.set() or [asyncio.Event()], "It is $14,400.")
    await cut_short(ask(QUESTION, id="same"), reached)
    answer = await ask(QUESTION, id="same")
    assert (answer.text, len(answer.listings), len(model.requests)) == ("It is $14,400.", 3, 4)
    assert [step.kind for step in ask.question.steps] == ["model", "tool", "model", "tool", "tool", "model"]
    assert model.saw(-1).count(QUESTION) == 1


async def test_an_interrupted_turn_that_was_edited_meanwhile_starts_again(agent, model):
    ask, reached = await agent(), asyncio.Event()
    model.will(TOTAL, lambda _: reached.set() or [asyncio.Event()], "Afresh.")
    await cut_short(ask(QUESTION, id="same"), reached)
    assert (await ask("why is it so quiet?", id="same")).listings == ()
    assert QUESTION not in model.saw(-1)


async def test_stop_drops_a_summary_that_is_under_way(agent, model):
    ask, stop = await agent(SALESCOACH_SUMMARISE_AFTER_TOKENS="1"), Event()
    model.otherwise = "Noted."
    for number in range(4):
        await ask(f"why point {number}?")
    model.will(lambda _: stop.set() or "A summary.")
    assert (await ask(QUESTION, stop=stop)).text == "Stopped."
    assert not model.requests[-1].get("tools")
