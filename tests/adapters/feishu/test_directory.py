import asyncio
import time

import pytest

from adapters.chat.cache import Cache
from adapters.chat.platform import Profile, Refused, Room

pytestmark = pytest.mark.quick


async def test_a_profile_has_both_emails_and_the_phone(bot):
    full = bot.chat.add_user(
        "Ana", "ana@example.com", enterprise_email="ana@corp.example", phone="+8613800000001"
    )
    phone_only = bot.chat.add_user("Bo", phone="+8613800000002")

    assert await bot.platform.profile(bot.account(full)) == Profile(
        "Ana", ("ana@example.com", "ana@corp.example"), "+8613800000001"
    )
    assert await bot.platform.profile(bot.account(phone_only)) == Profile("Bo", (), "+8613800000002")


@pytest.mark.parametrize("status", ["resigned", "frozen"])
async def test_a_leaver_is_an_outsider_as_soon_as_feishu_says_so(bot, status):
    assert not (await bot.platform.profile(bot.account())).outsider
    await bot.chat.change_user(bot.user, status=status)

    assert (await bot.platform.profile(bot.account())).outsider


async def test_someone_the_contacts_hide_is_an_outsider_until_an_event_shows_a_colleague(bot):
    visitor = bot.chat.add_user("Visitor", "v@example.org", kind="external")
    colleague = bot.chat.add_user("Colleague", "c@example.com", in_range=False)
    assert await bot.platform.profile(bot.account(colleague)) == Profile("", outsider=True)

    for user in (visitor, colleague):
        await bot.chat.say(user, bot.room, "hello", mention=True)

    assert await bot.platform.profile(bot.account(visitor)) == Profile("", outsider=True)
    assert await bot.platform.profile(bot.account(colleague)) == Profile("")


async def test_a_missing_contact_permission_is_an_error_and_not_an_outsider(bot):
    bot.chat.revoke("contact:contact.base:readonly")

    with pytest.raises(Refused, match=r"contact:contact\.base:readonly"):
        await bot.platform.profile(bot.account())


async def test_look_ups_are_remembered_for_a_short_while(start):
    ahead = [0]
    bot = await start(clock=lambda: time.time() + ahead[0])
    for ahead[0] in (0, 10, 301):
        await bot.platform.profile(bot.account())
        await bot.platform.room(bot.place())

    assert (len(bot.calls("user")), len(bot.calls("chat"))) == (2, 2)


async def test_a_group_is_shared_from_the_moment_an_outsider_joins(bot):
    assert await bot.platform.room(bot.place()) == Room.INTERNAL
    await bot.chat.join(bot.chat.add_user("Visitor", kind="external"), bot.room)

    assert await bot.platform.room(bot.place()) == Room.SHARED


async def test_a_changed_group_is_looked_up_again(bot):
    await bot.platform.room(bot.place())
    bot.chat.tenant.chat(bot.room).external = True
    await bot.chat.emit("im.chat.updated_v1", {"chat_id": bot.room})

    assert await bot.platform.room(bot.place()) == Room.SHARED


async def test_a_group_that_feishu_will_not_describe_is_unknown(bot):
    bot.chat.remove_bot(bot.room)

    assert await bot.platform.room(bot.place()) == Room.UNKNOWN
    assert await bot.platform.room(bot.place(bot.chat.add_room(kind="opaque"))) == Room.UNKNOWN


async def test_an_answer_that_was_overtaken_by_a_change_is_not_remembered():
    cache = Cache(60, time.time)

    async def look_up(key):
        await asyncio.sleep(0)
        cache.drop(key)
        return Room.INTERNAL

    assert await cache.load("oc_1", look_up) == Room.INTERNAL
    assert cache.get("oc_1") is None
