"""A request to remember that is put as a question."""

import pytest

from agent.abilities.memory import store


async def kept_after(talk, text):
    await talk.start()
    await talk(text)
    memories = store.Memories(talk.home.state, "default", "ann")
    return [each.text for each in memories.of_kind("preference", "conclusion")]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Can you remember that I like tables?", "I like tables"),
        ("could you please remember that Dana pays late, thanks", "Dana pays late"),
        ("你能记住我喜欢表格吗？", "我喜欢表格"),
    ],
)
async def test_a_statement_is_kept(talk, text, note):
    assert await kept_after(talk, text) == [note]


@pytest.mark.parametrize(
    "text",
    [
        "can you remember that deal we lost?",
        "can you remember my last calls with Dana",
        "can you remember Dana's number",
        "你能记住多少东西吗",
    ],
)
async def test_a_question_about_what_is_remembered_is_not_kept(talk, text):
    assert await kept_after(talk, text) == []
