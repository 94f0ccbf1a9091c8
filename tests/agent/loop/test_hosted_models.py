"""Each provider, with an address, a key and a model's name for its only settings."""

import asyncio
import json
from datetime import UTC, datetime
from itertools import permutations

import pytest

from agent.abilities.knowledge.models import Endpoint
from agent.abilities.memory.model_summary import condense
from agent.abilities.memory.summaries import Digest
from agent.text.language import agent_sentences
from bot.app.model_check import try_model
from bot.features.media.settings import speech, vision
from bot.settings import Settings
from tests.standins.model import sql
from tests.standins.providers import PROVIDERS, Gateway
from tests.standins.providers.chat import THOUGHT, Anthropic, DeepSeek, Gemini, Kimi, Ollama, Qwen
from tests.standins.providers.gateway import KEY, Refusal
from tests.standins.providers.responses import Azure, Gpt6, Gpt56

QUESTION, ANSWER = "what should I make of my deals?", "It is $14,400."
SAVED = "How much did I win in 2025?"

each_provider = pytest.mark.parametrize("provider", PROVIDERS)


async def doctor(gateway):
    settings = Settings.of(gateway.settings()).for_model()
    return await try_model(settings, settings.name)


@each_provider
async def test_a_data_question_completes_and_so_does_the_next(agent, provider):
    async with Gateway(provider()) as gateway:
        ask, drafts = await agent(**gateway.settings()), []
        await ask(SAVED)  # so the thread has a reply that no model wrote
        for _ in range(2):
            answer = await ask(QUESTION, report=drafts.append)
            assert (answer.text, answer.notes) == (ANSWER, ())
            assert answer.listings[0].result.rows == ((14400,),)
    assert {draft.text for draft in drafts} == {"", "It is ", ANSWER}
    assert len(gateway.refusals) == {Azure: 2, DeepSeek: 1}.get(provider, 0)  # each is learnt from
    assert {step.name for step in ask.question.steps} == {provider.model, "execute_sql"}
    assert provider is Ollama or ask.question.tokens == 2 * 920


@each_provider
async def test_doctor_runs_a_whole_round_of_tools(provider):
    async with Gateway(provider()) as gateway:
        assert (await doctor(gateway)).verdict == "ok"
    assert '{\\"rows\\": [[1]]}' in json.dumps(gateway.requests)


async def test_doctor_fails_a_model_that_refuses_only_the_second_request():
    provider = Gemini()
    provider.fault = lambda body: body["messages"][-1]["role"] == "tool" and Refusal("Not today.")
    async with Gateway(provider) as gateway:
        finding = await doctor(gateway)
    assert (finding.verdict, "Not today" in str(finding)) == ("FAIL", True)


@pytest.mark.parametrize(("reply", "verdict"), [("Hello.", "warn"), (sql("SELECT 1"), "FAIL")])
async def test_doctor_is_not_content_with_a_model_that_never_calls_or_never_answers(model, reply, verdict):
    model.otherwise = reply
    assert (await doctor(model)).verdict == verdict


async def test_doctor_fails_an_ollama_that_cuts_prompts():
    provider = Ollama()
    provider.context_tokens = 4096
    async with Gateway(provider) as gateway:
        finding = await doctor(gateway)
    assert (finding.verdict, "OLLAMA_CONTEXT_LENGTH" in str(finding)) == ("FAIL", True)


@pytest.mark.parametrize("provider", [Gpt56, Gpt6, Azure])
async def test_openai_keeps_nothing_and_reasoning_goes_back_encrypted_from_the_checkpoint(agent, provider):
    async with Gateway(openai := provider()) as gateway:
        ask = await agent(**gateway.settings())
        assert [(await ask(QUESTION)).text for _ in range(2)] == [ANSWER] * 2
    assert openai.stored == []
    assert sum("encrypted_content" in each for each in gateway.requests[-1]["input"]) == 3


@pytest.mark.parametrize(
    ("provider", "thought"), [(DeepSeek, THOUGHT), (Kimi, THOUGHT), (Gemini, "signed-call_0")]
)
async def test_a_model_gets_its_own_thoughts_back_and_no_placeholder(agent, provider, thought):
    async with Gateway(provider()) as gateway:
        await (await agent(**gateway.settings()))(QUESTION)
    assert (thought in json.dumps(gateway.requests[1]), gateway.refusals) == (True, [])


@pytest.mark.parametrize(
    ("first", "second"), [*permutations([Gpt6, Gemini, Kimi], 2), (Kimi, Anthropic), (Gpt6, DeepSeek)]
)
async def test_another_providers_model_takes_over_between_a_call_and_its_result_and_hands_back(
    agent, first, second
):
    async with Gateway(main := first(), second()) as gateway:
        ask = await agent(**gateway.settings())
        main.fault = lambda body: "14400" in json.dumps(body) and Refusal("Overloaded", 503)
        for names in ([first, second], [second, second], [first, first]):
            assert (await ask(QUESTION)).text == ANSWER
            steps = [step.name for step in ask.question.steps if step.kind == "model"]
            assert steps == [each.model for each in names]
            main.fault = main.fault if names[0] is first else None


async def test_a_thread_outlives_the_key_that_its_reasoning_was_encrypted_under(agent):
    async with Gateway(openai := Gpt6()) as gateway:
        ask = await agent(**gateway.settings())
        await ask(QUESTION)
        openai.secret = "another"
        assert (await ask(QUESTION)).text == ANSWER
        await ask(QUESTION, "bob")
    assert any("encrypted_content" in each for each in gateway.requests[-1]["input"])


async def test_behind_a_gateway_with_no_responses_api_reasoning_is_turned_off_for_tools(agent):
    provider = Gpt56()
    provider.responses = None
    async with Gateway(provider) as gateway:
        ask = await agent(**gateway.settings())
        assert [(await ask(QUESTION)).text for _ in range(2)] == [ANSWER] * 2
    assert len(gateway.refusals) == 2


async def test_a_passing_404_teaches_nothing(agent):
    async with Gateway(provider := Gpt6()) as gateway:
        ask, provider.fault = await agent(**gateway.settings()), lambda _: Refusal("Not found", 404)
        assert (await ask(QUESTION)).answered_by == "none"
        provider.fault = None
        assert (await ask(QUESTION)).text == ANSWER


async def test_questions_that_are_refused_together_are_all_answered(agent):
    async with Gateway(Azure()) as gateway:
        ask = await agent(**gateway.settings())
        answers = await asyncio.gather(*(ask(QUESTION, thread=each) for each in "abc"))
    assert [each.text for each in answers] == [ANSWER] * 3


async def test_options_written_for_chat_completions_work_on_responses(agent):
    options = '{"reasoning_effort": "low", "max_completion_tokens": 900}'
    async with Gateway(Gpt6()) as gateway:
        assert (
            await (await agent(**gateway.settings(), SALESCOACH_MODEL_OPTIONS=options))(QUESTION)
        ).text == ANSWER
    assert (gateway.requests[0]["reasoning"], gateway.requests[0]["max_output_tokens"]) == (
        {"effort": "low"},
        900,
    )


@pytest.mark.parametrize("provider", [each for each in PROVIDERS if each.too_long])
async def test_a_full_context_is_sent_again_without_the_older_turns(agent, provider):
    async with Gateway(model := provider()) as gateway:
        ask = await agent(**gateway.settings())
        await ask("why marmalade?")
        model.context = 4
        assert (await ask(QUESTION)).text == ANSWER
    assert "marmalade" not in json.dumps(gateway.requests[-1])


async def test_an_account_with_no_credit_is_not_tried_again_and_doctor_says_why(agent):
    provider = Gpt6()
    provider.fault = lambda _: Refusal("You exceeded your current quota.", 429, code="insufficient_quota")
    async with Gateway(provider) as gateway:
        ask = await agent(**gateway.settings(), SALESCOACH_MODEL_RETRIES="2")
        assert ((await ask(QUESTION)).answered_by, len(gateway.requests)) == ("none", 1)
        assert "out of credit" in str(await doctor(gateway))


async def test_a_figure_in_a_reply_of_blocks_is_checked(agent, monkeypatch):
    monkeypatch.setattr("tests.standins.providers.responses.words_for", lambda _: ["It is ", "$99,000."])
    async with Gateway(Gpt6()) as gateway:
        answer = await (await agent(**gateway.settings()))(QUESTION)
    assert "$99,000" in gateway.requests[2]["input"][-1]["content"]
    assert answer.notes


async def test_a_response_that_a_filter_ends_is_no_answer(agent):
    async with Gateway(provider := Gpt6()) as gateway:
        provider.ending = "content_filter"
        assert (await (await agent(**gateway.settings()))(QUESTION)).answered_by == "none"


async def test_encrypted_reasoning_neither_brings_on_a_summary_nor_reaches_one(agent):
    async with Gateway(Gpt6()) as gateway:
        ask = await agent(**gateway.settings(), SALESCOACH_SUMMARISE_AFTER_TOKENS="500")
        summaries = []
        for number in range(1, 9):
            assert (await ask(QUESTION)).text == ANSWER
            summaries = summaries or [(number, each) for each in gateway.requests if "tools" not in each]
    [(number, summary)] = summaries
    assert number > 4
    assert (ANSWER in json.dumps(summary), "sealed" in json.dumps(summary)) == (True, False)


@each_provider
async def test_a_finished_thread_is_condensed(provider):
    digest = Digest("thread", [("1", QUESTION, "Call Acme.")], datetime.now(UTC))
    async with Gateway(provider()) as gateway:
        assert await condense(digest, Settings.of(gateway.settings()).for_model()) == "Noted."


@each_provider
async def test_a_photo_is_read(provider):
    async with Gateway(provider()) as gateway:
        settings = Settings.of(gateway.settings() | {"SALESCOACH_VISION_MODEL": provider.model})
        assert await vision(settings).read("card.png", b"\x89PNG") == "Noted."
    assert "data:image/png;base64,iVBORw==" in json.dumps(gateway.requests)


async def test_qwen_hears_speech_on_chat_completions():
    async with Gateway(Qwen()) as gateway:
        settings = Settings.of(gateway.settings() | {"SALESCOACH_SPEECH_MODEL": Qwen.model})
        assert await speech(settings).read("note.opus", b"sound") == "Noted."
    [part] = gateway.requests[-1]["messages"][0]["content"]
    assert part["input_audio"] == {"data": "data:audio/ogg;base64,c291bmQ=", "format": "ogg"}


@pytest.mark.parametrize("path", ["/compatible-mode/v1", "/compatible-api/v1/", "/compatible-api/v1/reranks"])
async def test_qwens_reranker_is_found_from_any_of_its_addresses(path):
    async with Gateway(Qwen()) as gateway:
        reranker = Endpoint(Qwen.model, gateway.url.replace(Qwen.base, path), KEY)
        assert await asyncio.to_thread(reranker.rerank, "price", ["returns", "price list"]) == [0, 1]


async def test_geminis_first_embedding_has_no_index():
    async with Gateway(Gemini()) as gateway:
        embedder = Endpoint(Gemini.model, gateway.url, KEY)
        assert await asyncio.to_thread(embedder.embed, ["a", "abc"]) == [[1, 1], [3, 1]]


async def test_a_response_that_reaches_the_output_limit_is_marked_as_cut_short(agent):
    async with Gateway(provider := Gpt6()) as gateway:
        provider.ending = "max_output_tokens"
        answer = await (await agent(**gateway.settings()))(QUESTION)
    assert answer.notes == (agent_sentences("en")("cut_short"),)
