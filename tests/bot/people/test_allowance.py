"""One person cannot starve the rest."""

import pytest

SAVED = "How much did I win in 2025?"


@pytest.mark.quick
async def test_past_their_questions_for_the_minute_a_person_is_told_and_others_are_answered(office):
    await office.start(SALESCOACH_QUESTIONS_PER_MINUTE="2")
    answers = [(await office.ask(office.ann, SAVED))[0].text for _ in range(3)]
    assert ["$1,111" in each for each in answers] == [True, True, False]
    assert "more than 2 questions" in answers[-1]
    assert "$2,222" in (await office.ask(office.bob, SAVED))[0].text


async def test_past_their_tokens_for_the_day_a_person_still_has_saved_questions(office, model):
    await office.start(model=True, SALESCOACH_DAILY_TOKENS="100")
    model.otherwise = "Because."
    assert (await office.ask(office.ann, "why so quiet?"))[0].text == "Because."
    await office.start()  # it is not a count in one process
    assert "today's allowance" in (await office.ask(office.ann, "why so loud?"))[0].text
    assert "$1,111" in (await office.ask(office.ann, SAVED))[0].text
    assert (await office.ask(office.bob, "why so quiet?"))[0].text == "Because."


async def test_a_message_over_the_set_size_is_refused(office):
    await office.start(SALESCOACH_QUESTION_CHARACTERS="20")
    assert "over 20 characters" in (await office.ask(office.ann, SAVED))[0].text
