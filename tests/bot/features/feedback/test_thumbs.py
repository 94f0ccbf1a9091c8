import pytest

from bot.features.feedback.ratings import DOWN, UP, Ratings
from tests.standins.model import sql

WON = "How much did I win in 2025?"


def rated(office):
    return [(each.person_id, each.value) for each in Ratings(office.home.records).all()]


@pytest.mark.quick
async def test_the_askers_last_thumb_counts_and_shows_on_its_button(office):
    await office.start()
    room = office.chat.add_room(office.ann, office.mia)
    [answer] = await office.ask(office.ann, WON, room)

    for thumb, value, shown in (("👍", UP, ["👍 ✓", "👎"]), ("👎", DOWN, ["👍", "👎 ✓"])):
        await office.press(office.ann, answer, thumb)
        [now] = office.chat.messages(room)
        assert (rated(office), now.buttons[-2:], now.text) == ([("ann", value)], shown, answer.text)
        answer = now
    assert office.direct_messages(office.ann) == []

    await office.press(office.mia, answer, "👍")
    assert rated(office) == [("ann", DOWN)]
    assert Ratings(office.home.records).all(UP) == []


async def test_a_thumb_under_a_long_answer_with_a_file_changes_nothing_else(office):
    await office.start(model=True)
    wide = ", ".join(f"name AS n{number}" for number in range(9))
    office.model.will(sql(f"SELECT {wide} FROM opportunities"), "A long paragraph of it.\n\n" * 1500)
    before = await office.ask(office.ann, "Go on and on")
    await office.press(office.ann, next(each for each in before if "👍" in each.buttons), "👍")
    after = office.direct_messages(office.ann)
    assert len(before) > 2 and before[-1].files
    assert [(each.text, each.files) for each in after] == [(each.text, each.files) for each in before]
    assert sum("👍 ✓" in each.buttons for each in after) == 1


async def test_choices_and_proposals_have_no_thumbs(office):
    await office.start()
    for question in ("how is Acme doing?", "remind me tomorrow at 9 to call Acme Foods"):
        [reply] = await office.ask(office.ann, question)
        assert reply.buttons and "👍" not in reply.buttons
