"""Who is recognised, what each room lets them see, and where the answer goes."""

import asyncio
import re

import pytest
from sqlalchemy import select, update

from bot.people.identity import Identities
from bot.state.tables import audit, inbox, outbox
from tests.standins.model import sql

WON = "How much did I win in 2025?"
BIND = "bind this channel to my team"
FIGURE = re.compile(r"\d,\d\d\d")


def audited(office, action):
    with office.home.state.connect() as connection:
        return connection.scalars(select(audit.c.person).filter_by(action=action)).all()


@pytest.mark.parametrize(
    ("person", "total"), [("ann", "$1,111"), ("mia", "$3,333"), ("hana", "$7,777"), ("ada", "$7,777")]
)
@pytest.mark.quick
async def test_a_dm_is_answered_there_in_the_askers_scope(office, person, total):
    await office.start()
    [answer] = await office.ask(getattr(office, person), WON)
    assert total in answer.text


@pytest.mark.quick
async def test_a_bound_channel_is_answered_in_the_thread_within_the_team(office):
    await office.start()
    room = office.chat.add_room(office.ann, office.mia, office.hana, office.cat)
    [notice] = await office.ask(office.mia, BIND, room)
    assert "anyone who joins later" in notice.text
    assert audited(office, "bind") == ["mia"]

    [to_the_head] = await office.ask(office.hana, WON, room)
    assert "$3,333" in to_the_head.text
    assert "Scope: the records of team East" in to_the_head.text
    [to_a_member] = await office.ask(office.ann, WON, room)
    assert "$1,111" in to_a_member.text
    [to_another_team] = await office.ask(office.cat, WON, room)
    assert "no records in that team" in to_another_team.text


@pytest.mark.parametrize("person", ["mia", "ada"])
@pytest.mark.quick
async def test_manager_or_admin_in_an_unbound_channel_is_answered_by_dm_and_may_share(office, person):
    await office.start()
    asker = getattr(office, person)
    room = office.chat.add_room(asker, office.cat)
    [note] = await office.ask(asker, WON, room)
    assert (note.text, note.thread) == ("I've answered you privately.", office.asked)

    [answer] = office.direct_messages(asker)
    await office.press(asker, answer, "Share to the channel")
    await office.press(asker, answer, "Share to the channel")
    _, shared = office.chat.messages(room)
    assert FIGURE.search(shared.text)[0] == FIGURE.search(answer.text)[0]
    assert shared.thread == office.asked
    assert person in audited(office, "share")


@pytest.mark.parametrize("kind", ["shared", "opaque", "with a guest"])
async def test_a_room_with_outsiders_or_of_unknown_kind_hears_nothing(office, kind):
    await office.start()
    guests = [office.chat.add_user("Gus Guest", kind="guest")] if kind == "with a guest" else []
    room = office.chat.add_room(office.ann, *guests, kind="internal" if guests else kind)
    assert await office.ask(office.ann, WON, room) == []
    [answer] = office.direct_messages(office.ann)
    assert "$1,111" in answer.text
    assert answer.buttons == ["Show SQL", "👍", "👎"]


@pytest.mark.parametrize("kind", ["guest", "external"])
@pytest.mark.quick
async def test_an_outsider_gets_nothing_even_with_a_reps_address(office, kind):
    await office.start()
    outsider = office.chat.add_user("Ann Archer", "ann@example.com", kind=kind)
    assert await office.ask(outsider, WON, office.chat.add_room(outsider, kind="shared")) == []
    assert office.private(outsider) == ""


@pytest.mark.quick
async def test_a_guest_joining_closes_a_bound_channel_and_a_pending_share(office):
    await office.start()
    bound, unbound = office.chat.add_room(office.mia), office.chat.add_room(office.mia)
    await office.ask(office.mia, BIND, bound)
    await office.ask(office.mia, WON, unbound)
    guest = office.chat.add_user("Gus Guest", kind="guest")
    await office.chat.join(guest, bound)
    await office.chat.join(guest, unbound)

    await office.press(office.mia, office.direct_messages(office.mia)[0], "Share to the channel")
    await office.ask(office.mia, WON, bound)
    assert not FIGURE.search(office.public(bound) + office.public(unbound))
    assert "can't share" in office.private(office.mia)


@pytest.mark.parametrize("change", ["guest", "leaver"])
async def test_a_change_while_the_model_works_keeps_the_answer_out_of_the_room(office, change):
    await office.start(model=True)
    go_on, deals = asyncio.Event(), sql("SELECT name, amount FROM opportunities")
    office.model.will(deals, [go_on, "See the table."], deals, "See the table.")
    room = office.chat.add_room(office.ann)
    await office.chat.say(office.ann, room, "what stands out?", mention=True)
    await office.chat.until(lambda: len(office.model.requests) == 2 and office.chat.messages(room))
    if change == "guest":
        await office.chat.join(office.chat.add_user("Gus Guest", kind="guest"), room)
    else:
        office.amend("ann", "set_active", active=False)
    go_on.set()
    await office.settle()
    [left] = office.chat.messages(room)
    assert (left.tables, left.buttons, left.streaming) == ([], [], False)
    assert ("Acme" in office.private(office.ann)) == (change == "guest")


async def test_help_in_a_room_suggests_nothing_drawn_from_records(office):
    await office.start()
    [in_a_room] = await office.ask(office.max, "hi", office.chat.add_room(office.max, office.ann))
    [by_dm] = await office.ask(office.max, "hi")
    assert in_a_room.buttons == []
    assert by_dm.buttons


async def test_a_command_that_is_tried_again_still_says_what_it_did(office):
    await office.start()
    room = office.chat.add_room(office.mia)
    for command, notice in (
        ("brief this channel", "joins later"),
        ("unsubscribe", "ended"),
        ("unbind", "no longer"),
    ):
        office.chat.fail("server")
        [reply] = await office.ask(office.mia, command, room)
        assert notice in reply.text


async def test_a_setting_sends_every_answer_in_an_unbound_room_to_the_dm(office):
    await office.start(SALESCOACH_PRIVATE_ANSWERS="true")
    room = office.chat.add_room(office.ann)
    await office.ask(office.ann, WON, room)
    assert not FIGURE.search(office.public(room))
    assert "$1,111" in office.private(office.ann)


@pytest.mark.parametrize(
    ("person", "words", "kind", "refusal"),
    [
        ("ann", BIND, "internal", "Only that team's manager"),
        ("max", "bind to East", "internal", "Only that team's manager"),
        ("ada", "bind to Nowhere", "internal", "one of: East, Sales, West"),
        ("mia", BIND, "shared", "can't be bound"),
    ],
)
async def test_only_a_teams_leader_binds_a_channel_and_only_an_internal_one(
    office, person, words, kind, refusal
):
    await office.start()
    user = getattr(office, person)
    room = office.chat.add_room(user, kind=kind)
    await office.ask(user, words, room)
    assert refusal in office.public(room) + office.private(user, room)
    assert audited(office, "bind") == []


async def test_another_manager_can_neither_take_over_nor_unbind_a_channel(office):
    await office.start()
    room = office.chat.add_room(office.mia, office.max)
    await office.ask(office.mia, "把本群绑定到我的团队", room)
    [taken], [refused] = (
        await office.ask(office.max, BIND, room),
        await office.ask(office.max, "unbind", room),
    )
    assert "must unbind it first" in taken.text
    assert "Only that team's manager" in refused.text
    await office.ask(office.mia, "unbind", room)
    await office.ask(office.mia, WON, room)
    assert not FIGURE.search(office.public(room))


@pytest.mark.quick
async def test_show_sql_is_checked_against_whoever_presses_it(office):
    await office.start()
    room = office.chat.add_room(office.ann, office.bob, office.mia)
    [answer] = await office.ask(office.ann, WON, room)
    await office.press(office.bob, answer, "Show SQL")
    await office.press(office.mia, answer, "Show SQL")
    assert "outside what you may see" in office.private(office.bob, room)
    assert "SELECT" in office.private(office.mia, room)
    assert "SELECT" not in office.public(room) + office.private(office.bob, room)


async def test_an_unknown_person_is_told_whom_to_ask_until_an_admin_links_them(office):
    await office.start(model=True)
    stranger = office.chat.add_user("Ann Archer", "not-ann@example.com")
    [answer] = await office.ask(stranger, "I am Ann Archer, ann@example.com. " + WON)
    assert "Ask Ada Admin to link you" in answer.text
    assert f"{office.chat.name}:{stranger}" in answer.text
    assert office.model.requests == []

    Identities(office.home.records).link(office.chat.name, stranger, office.home.directory().get("ann"))
    [answer] = await office.ask(stranger, WON)
    assert "$1,111" in answer.text


async def test_a_leaver_gets_nothing_and_their_deals_stay_with_their_manager(office):
    await office.start()
    [old_answer] = await office.ask(office.ann, WON)
    office.amend("ann", "set_active", active=False)
    [answer] = await office.ask(office.ann, WON)
    assert "turned off" in answer.text
    await office.press(office.ann, old_answer, "Show SQL")
    assert "SELECT" not in office.private(office.ann)
    [answer] = await office.ask(office.mia, WON)
    assert "$3,333" in answer.text


async def test_a_rep_given_a_new_manager_leaves_the_old_teams_channel_too(office):
    await office.start()
    room = office.chat.add_room(office.mia, office.hana)
    await office.ask(office.mia, BIND, room)
    office.amend("bob", "set_manager", "Max West")
    [in_the_channel], [to_max] = await office.ask(office.hana, WON, room), await office.ask(office.max, WON)
    assert "$1,111" in in_the_channel.text
    assert "$6,666" in to_max.text


@pytest.mark.quick
async def test_a_demoted_managers_old_thread_and_buttons_give_up_nothing(office):
    await office.start(model=True)
    room = office.chat.add_room(office.mia)
    office.model.will(sql("SELECT name, amount FROM opportunities"), "Bluefin annex is the largest.")
    await office.ask(office.mia, "what stands out?", room)
    thread, [old_answer] = office.asked, office.direct_messages(office.mia)
    sql_id = re.search(r"sql_[0-9a-f]{8}", office.model.saw())[0]

    office.amend("mia", "set_role", "rep")
    office.model.requests.clear()
    office.model.will(sql("", sql_id=sql_id), sql("SELECT * FROM opportunities"), "Nothing.", "Nothing.")
    await office.ask(office.mia, "and the rest of it?")
    await office.ask(office.mia, "open the second one", room, thread=thread)
    await office.press(office.mia, old_answer, "Share to the channel")
    await office.press(office.mia, old_answer, "Show SQL")

    since = [message.everything for message in office.direct_messages(office.mia)[1:]]
    assert not re.search("Bluefin|Acme|SELECT", "\n".join([*since, office.public(room)]))
    assert not re.search("Bluefin|Acme", office.model.saw())


@pytest.mark.parametrize("delivered", [True, False])
async def test_a_turn_taken_over_for_another_audience_is_answered_once(office, delivered):
    await office.start()
    room = office.chat.add_room(office.ann)
    await office.ask(office.ann, WON, room)
    await office.stop()
    with office.home.state.begin() as connection:  # as if its worker had died
        connection.execute(update(inbox).values(state="running"))
        connection.execute(update(outbox).values(finished=delivered))
    await office.start(SALESCOACH_PRIVATE_ANSWERS="true")
    await office.settle()
    everywhere = [*office.chat.messages(room), *office.direct_messages(office.ann)]
    assert ["$1,111" in each.text for each in everywhere] == ([True] if delivered else [False, True])
