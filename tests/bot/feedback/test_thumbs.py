from bot.feedback.ratings import DOWN, UP, Ratings

WON = "How much did I win in 2025?"


def rated(office):
    return [(each.person_id, each.value) for each in Ratings(office.home).all()]


async def test_the_askers_last_thumb_counts_and_only_they_are_told(office):
    await office.start()
    room = office.chat.add_room(office.ann, office.mia)
    [answer] = await office.ask(office.ann, WON, room)
    heard = office.public(room)

    await office.press(office.ann, answer, "👍")
    assert rated(office) == [("ann", UP)]
    await office.press(office.ann, answer, "👎")
    await office.press(office.mia, answer, "👍")

    assert rated(office) == [("ann", DOWN)]
    assert Ratings(office.home).all(UP) == []
    assert office.public(room) == heard
    assert "Noted as unhelpful" in office.private(office.ann, room)
    assert "Noted" not in office.private(office.mia, room)


async def test_choices_and_proposals_have_no_thumbs(office):
    await office.start()
    for question in ("how is Acme doing?", "remind me tomorrow at 9 to call Acme Foods"):
        [reply] = await office.ask(office.ann, question)
        assert reply.buttons and "👍" not in reply.buttons
