import asyncio

import pytest

from adapters.chat.platform import Profile, Room

pytestmark = pytest.mark.quick


async def test_a_profile_holds_only_what_slack_vouches_for(rig):
    typed = {"real_name": "Bo", "email": "ceo@example.com", "phone": "+1 555 0100"}
    bo = rig.slack.add_user("Bo", profile=typed, is_email_confirmed=False)
    profile = await rig.platform.profile(rig.account(bo))
    assert profile == Profile("Bo", time_zone="America/New_York", locale="en-US", email_unconfirmed=True)
    assert (await rig.platform.profile(rig.account())).emails == ("ann@example.com",)


@pytest.mark.parametrize(
    ("fields", "outsider", "room"),
    [
        ({}, False, Room.INTERNAL),
        ({"kind": "bot"}, False, Room.INTERNAL),
        ({"kind": "guest"}, True, Room.SHARED),
        ({"is_ultra_restricted": True}, True, Room.SHARED),
        ({"kind": "external"}, True, Room.SHARED),
        ({"kind": "external", "enterprise_user": {"enterprise_id": "E0AWAY"}}, True, Room.SHARED),
        ({"kind": "guest", "deleted": True}, True, Room.INTERNAL),
    ],
)
async def test_one_outsider_who_can_read_makes_a_room_shared(rig, fields, outsider, room):
    user = rig.slack.add_user("Bo", **fields)
    assert await rig.platform.room(rig.place(rig.slack.add_room(rig.ann, user))) is room
    assert (await rig.platform.profile(rig.account(user))).outsider is outsider


async def test_an_invitation_to_share_counts_as_shared(rig):
    assert await rig.platform.room(rig.place(rig.slack.add_room(rig.ann, kind="pending"))) is Room.SHARED


@pytest.mark.parametrize("change", ["join", "share", "demote", "silent"])
async def test_a_room_is_remembered_until_it_changes_or_a_minute_passes(rig, change):
    guest = rig.slack.add_user("Gus", kind="guest")
    rooms = await asyncio.gather(*(rig.platform.room(rig.place()) for _ in range(5)))
    assert {*rooms, await rig.platform.room(rig.place())} == {Room.INTERNAL}
    assert len(rig.called("conversations.info")) == 1
    match change:
        case "join":
            await rig.slack.join(guest, rig.room)
        case "share":
            await rig.slack.share(rig.room)
        case "demote":
            await rig.slack.change_user(rig.ann, is_restricted=True)
        case "silent":
            rig.slack.state.chats[rig.room].members.append(guest)
            rig.now += 60
    assert await rig.platform.room(rig.place()) is Room.SHARED


async def test_a_guest_who_joins_during_the_lookup_is_not_missed(rig):
    crowd = rig.slack.add_room(*(rig.slack.add_user(f"Rep {n}") for n in range(3_000)))
    lookup = asyncio.create_task(rig.platform.room(rig.place(crowd)))
    while not rig.called("users.list"):  # noqa: ASYNC110 - any longer wait would miss the moment
        await asyncio.sleep(0)
    await rig.slack.join(rig.slack.add_user("Gus", kind="guest"), crowd)
    assert await lookup is Room.UNKNOWN
    assert await rig.platform.room(rig.place(crowd)) is Room.SHARED


@pytest.mark.parametrize(("last", "room"), [("member", Room.INTERNAL), ("guest", Room.SHARED)])
async def test_a_large_channel_is_read_to_its_end_without_spending_the_rate_for_profiles(rig, last, room):
    members = [*(rig.slack.add_user(f"Rep {n}") for n in range(700)), rig.slack.add_user("Zed", kind=last)]
    assert await rig.platform.room(rig.place(rig.slack.add_room(*members))) is room
    assert rig.called("users.info") == []


async def test_a_channel_too_large_to_check_is_unknown(rig):
    crowd = rig.slack.add_room(*(rig.slack.add_user(f"Rep {n}") for n in range(5_001)))
    assert await rig.platform.room(rig.place(crowd)) is Room.UNKNOWN


async def test_rooms_give_up_before_askers_would_wait_for_their_profile(rig):
    rooms = [rig.slack.add_room(*(rig.slack.add_user("Rep") for _ in range(20))) for _ in range(5)]
    kinds = [await rig.platform.room(rig.place(room)) for room in rooms]
    assert kinds == [Room.INTERNAL] * 3 + [Room.UNKNOWN] * 2
    before = rig.now
    await rig.platform.profile(rig.account())
    assert rig.now == before


async def test_new_statuses_neither_void_a_room_nor_spoil_its_lookup(rig):
    members = [rig.slack.add_user(f"Rep {n}") for n in range(1_000)]
    guest, place = rig.slack.add_user("Gus", kind="guest"), rig.place(rig.slack.add_room(*members))
    lookup = asyncio.create_task(rig.platform.room(place))
    for user in (guest, *members[:60], guest):
        await rig.slack.change_user(user, profile={"status_text": "At lunch"})
    assert await lookup is Room.INTERNAL
    calls = len(rig.slack.calls)
    await rig.slack.change_user(members[0], profile={"real_name": "Renamed"})
    assert await rig.platform.room(place) is Room.INTERNAL
    assert len(rig.slack.calls) == calls
    assert (await rig.platform.profile(rig.account(members[0]))).name == "Renamed"


async def test_only_slacks_answer_reopens_a_room_and_never_a_late_event(rig):
    as_member = dict(rig.slack.state.users[rig.ann])
    await rig.slack.change_user(rig.ann, is_restricted=True)
    await rig.slack.emit({"type": "user_change", "user": as_member})
    assert await rig.platform.room(rig.place()) is Room.SHARED
    await rig.slack.change_user(rig.ann, is_restricted=False)
    assert await rig.platform.room(rig.place()) is Room.INTERNAL


async def test_an_answer_from_before_someone_became_a_guest_does_not_undo_it(rig):
    await rig.slack.emit(
        {"type": "user_change", "user": rig.slack.state.users[rig.ann] | {"is_restricted": True}}
    )
    await rig.platform.profile(rig.account())
    assert await rig.platform.room(rig.place()) is Room.SHARED
