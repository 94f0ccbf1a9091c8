"""The outside Memory System, and the profile in Redis."""

import asyncio

import pytest

from bot.features.memory.feature import examine, outside_knowledge
from tests.standins.memory_system import FAULTS, passage, remembered
from tests.standins.model import Call

NOT_ANNS = [
    remembered("leak of a rival", org_id="rival"),
    remembered("leak of a colleague", user_id="bob"),
    remembered("leak of a wider Scope", owner_ids=["ann", "bob"]),
    remembered("leak of an unstated Scope", owner_ids=None),
    remembered("leak of a deal", records={"opportunities": ["d4"]}),
    remembered("leak of who knows what", records={"x; --": ["1"]}),
]


async def test_what_the_memory_system_returns_is_checked_as_our_own_is(talk, model, system):
    system.profile = [*NOT_ANNS, remembered("be terse", kind="preference", owner_ids=[])]
    system.memories = [*NOT_ANNS, remembered("private plan"), remembered("shared plan", room="slack:T:A")]
    await talk.start(**model.settings(), **system.settings())
    opened = [Call("search_memory", {"memory_id": each["id"]}) for each in system.memories]
    for room in (None, "A"):
        model.will([Call("search_memory", {"query": "plan"}), *opened], "Done.")
        await talk("ponder this", room=room)
        read = model.requests[-1]["messages"][0]["content"] + "".join(model.tool_results())
        assert "leak" not in read and "In full: shared plan" in read
        assert ("private plan" in read) == ("be terse" in read) == (room is None)
    assert system.requests[0] == ("/api/v1/profiles/ann/default", None, "Bearer t0k")
    assert (
        system.requests[1][1].items() >= {"org_id": "default", "user_id": "ann", "owner_ids": ["ann"]}.items()
    )


async def test_its_documents_keep_to_their_organisation_and_teams(talk, system):
    system.passages = [
        passage("rival", org_id="rival"),
        passage("west", teams=["West"]),
        passage("east", teams=["East"]),
        passage("open"),
    ]
    await talk.start(**system.settings())
    for asker, readable in ((talk.asker(), ["east", "open"]), (talk.asker(room="A"), ["open"])):
        found = await asyncio.to_thread(outside_knowledge(talk.home).search, "price", asker)
        assert [hit.quote for hit in found.hits] == readable
    assert [finding.verdict for finding in await examine(talk.home)] == ["ok"]


@pytest.mark.parametrize("fault", FAULTS)
async def test_without_it_the_answer_goes_on_and_says_what_it_lacked(talk, model, system, fault):
    await talk.start(**model.settings(), **system.settings() | {"SALESCOACH_MEMORY_SECONDS": "0.3"})
    system.fault = fault
    await talk("remember that I like marmalade")
    model.will("Here you are.")
    answer = await talk("ponder this")
    assert answer.text == "Here you are." and "marmalade" in model.saw(-1)
    assert "lacks the preferences and memories" in answer.notes[0]
    found = await asyncio.to_thread(outside_knowledge(talk.home).search, "price", talk.asker())
    assert found.hits == () and "lacks the documents" in found.notes[0]
    assert [finding.verdict for finding in await examine(talk.home)] == ["FAIL"]


async def test_the_cached_profile_never_outlives_a_change(talk, system, server_for):
    redis, key = server_for("redis"), "salescoach:profile:default:ann"
    await talk.start(**system.settings(), REDIS_URL=redis.new_database())
    await talk("remember that I like marmalade")
    await talk.remembered()
    stale = redis.execute("GET", key)
    await talk.remembered()
    assert "marmalade" in stale and len(system.requests) == 1
    await talk("forget that")
    assert redis.execute("GET", key) is None
    redis.execute("SET", key, stale)  # as if Redis had missed the change
    await talk.remembered()
    assert "marmalade" not in redis.execute("GET", key)


async def test_redis_being_down_costs_only_the_cache(talk, server_for):
    redis = server_for("redis")
    await talk.start(REDIS_URL=redis.new_database())
    redis.stop()
    try:
        await talk("remember that I like marmalade")
        assert "marmalade" in await talk.remembered()
    finally:
        redis.start()
