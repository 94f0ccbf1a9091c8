from datetime import date

import pytest

from tests.standins.model import Call

SKILL = Call("select_skill", {"name": "market-intelligence"})
RECORD = Call("get_competitor_record", {"competitor": "RIVAL"})


@pytest.mark.quick
async def test_a_deal_counts_once_and_only_within_the_scope(analyst):
    ask = await analyst(SALESCOACH_MODEL="")
    for person, record in (
        ("ann", (1, 2, 1, 33.3, 25)),
        ("cat", (1, 0, 0, 100, 100)),
        ("hana", (2, 2, 1, 50, 50)),
    ):
        answer = await ask("What's our win rate against rival?", person)
        assert answer.answered_by == "saved question"
        assert answer.listings[1].result.rows[0] == pytest.approx(record, abs=0.1)
        assert ("Cobalt" in str(answer)) == (person != "ann")


async def test_a_win_rate_with_a_condition_is_left_to_the_model(analyst, model):
    ask = await analyst()
    model.will("From the model.")
    assert (await ask("win rate against Rival except in May")).answered_by == "model"


async def test_a_competitor_met_only_by_others_is_like_one_that_nobody_met(analyst, model):
    ask = await analyst()
    model.will(SKILL, [Call(RECORD.tool, {"competitor": each}) for each in ("Shadow", "Nobody")], "None.")
    await ask("research them")
    hidden, unknown = model.tool_results()[-2:]
    assert hidden == unknown
    assert "Rival" in hidden
    assert "Shadow" not in hidden


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ("Battle card for Rival", "we won 1 and lost 2: a win rate of 33.3%"),
        ("给我一张Rival的作战卡", "赢率 33.3%"),
    ],
)
async def test_a_plain_battle_card_needs_no_model(contested, request_, words):
    await contested.start()
    messages = await contested.ask(contested.ann, request_)
    shown = "\n".join(each.everything for each in messages).replace("\u2060", "")
    assert words in shown
    assert "=1+1 <!channel> <at id=all></at> <script>" in shown
    assert "$49 a seat" in shown
    assert not any(each.pings for each in messages)


async def test_a_battle_card_joins_our_record_with_dated_links(contested, model, outside):
    outside.pages = [
        ("Rival <!channel> <at id=all></at>", "https://news.example/a", "Now $39.", date(2025, 5, 4))
    ]
    await contested.start(model=True, **outside.search_settings())
    card = Call("create", {"title": "Rival", "content": "We win 33.3% of the time. They now charge $39 [1]."})
    search = Call("web_search", {"query": "Rival pricing 2025"})
    model.will(SKILL, [RECORD, search], card, "We won 1 and lost 2. They now charge $39 [1].")
    messages = await contested.ask(contested.ann, "Battle card for Rival")
    shown = "\n".join(each.everything for each in messages).replace("\u2060", "")
    for words in (
        "We win 33.3%",
        "Rival is cheaper",
        "news.example · published 2025-05-04",
        "Rival <!channel>",
    ):
        assert words in shown
    assert "unverified" not in shown
    assert not any(each.pings or each.fetches for each in messages)
