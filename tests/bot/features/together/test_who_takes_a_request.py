"""With every ability listening, a request reaches the one that it is for."""

from datetime import date

from agent.crm import schema
from tests.bot.features.together.conftest import add_call, add_document, insert
from tests.standins.model import Call

FOR_THE_MODEL = (
    "记录和Bluefin Labs的通话",
    "新建Bluefin Labs的商机",
    "周一提醒我给Bluefin Labs打电话",
    "log a call with Bluefin Labs",
    "add a new deal for Bluefin Labs",
    "remember that Bluefin wants a demo, and log this call",
    "remember that I must call Bluefin on Monday",
    "记住Bluefin要演示，把成交日期改到周五",
    "what do you remember about Bluefin, and draft an email",
    "forget the discount and push the close date to Friday",
    "forget Bluefin, my open deals",
    "忘记跟进的客户有哪些",
    "忘记密码怎么办",
    "哪个客户跟我说过净呼吸一周就能到货？",
    "做一张对净呼吸的竞品作战卡",
    "search the playbook for pricing and email it to Bluefin",
    "check the docs for returns and log a task",
)


async def test_a_change_or_a_second_request_is_left_to_the_model(talk, model):
    await talk.start(**model.settings())
    model.otherwise = "Done."
    assert [text for text in FOR_THE_MODEL if (await talk(text, "bob")).answered_by != "model"] == []


async def test_a_question_in_the_same_words_still_needs_no_model(talk):
    await talk.start()
    add_call(talk.home, "bob", "c3", "Rival is cheaper")
    for text in ("Bluefin Labs的通话记录", "本月新建的商机", "哪些客户提到过Rival", "有没有客户提到过Rival"):
        assert (await talk(text, "bob")).answered_by == "saved question", text
    assert "I'll remember" in (await talk("remember that I keep it short and write in English")).text


async def test_with_no_model_a_second_request_is_not_taken_for_part_of_a_name(talk):
    await talk.start()
    for start in ("Prepare me for my meeting with Acme Freight", "Battle card for Rival"):
        assert "without a model" in (await talk(f"{start} and draft an email")).text


async def test_with_no_model_part_of_a_chinese_sentence_is_not_taken_for_a_name(talk):
    await talk.start()
    add_call(talk.home, "ann", "c1", "净呼吸更便宜", "净呼吸")
    for text in ("哪个客户跟我说过净呼吸一周就能到货？", "我之前跟你说过穗禾的老板有什么爱好来着？"):
        assert "答不了" in (await talk(text)).text
    assert "净呼吸更便宜" in (await talk("我的客户都是怎么说净呼吸的？")).text
    assert (await talk("做一张对净呼吸的竞品作战卡")).text.startswith("**净呼吸** 在 1 次通话中")


async def test_them_is_the_same_customer_from_one_ability_to_the_next(talk):
    await talk.start()
    add_call(talk.home, "ann", "c1", "The price is high")
    await talk("Prepare me for my meeting with Acme Freight", thread="t")
    for _ in range(2):
        assert "The price is high" in (await talk("what did they say about price", thread="t")).text
    [draft] = (await talk("draft a follow-up for them", thread="t")).artifacts
    assert draft.title == "Follow-up to Acme Freight"
    for text, form in (("give me a Word version", "docx"), ("要Markdown版", "md"), ("转成网页", "html")):
        assert [each.format for each in (await talk(text, thread="t")).artifacts] == [form]


async def test_a_battle_card_quotes_only_passages_that_name_the_competitor(talk):
    await talk.start()
    add_call(talk.home, "ann", "c1", "净呼吸更便宜", "净呼吸")
    add_document(
        talk.home, "手册.md", "## 净呼吸\n\n没有上门服务。\n\n## 质保\n\n每台净化器保两年，医净Pro也是。"
    )
    cited = (await talk("怎么打败净呼吸")).citations
    assert [each.where for each in cited if each.kind == "document"] == ["净呼吸"]


async def test_a_report_says_so_when_the_pipeline_did_not_move(talk):
    await talk.start()
    change = {
        "field": "stage",
        "old_value": "Discovery",
        "new_value": "Proposal",
        "changed_on": date(2025, 6, 2),
    }
    insert(talk.home, schema.opportunity_changes, id="h", opportunity_id="d2", **change)
    [report] = (await talk("my daily report")).artifacts
    assert "The open pipeline is unchanged at **$14,400**." in report.content


async def test_check_return_cites_the_policy_in_the_knowledge_base(talk, model):
    await talk.start(**model.settings())
    insert(
        talk.home, schema.orders, id="SO-1", customer_id="c1", owner_id="ann", delivered_on=date(2025, 6, 14)
    )
    add_document(
        talk.home, "policy.md", "## Return policy\n\nReturn goods within seven days, for a fee of $15."
    )
    model.will(Call("check_return", {"order_id": "SO-1"}), "Yes, for 3 more days, at a fee of $15 [1].")
    answer = await talk("Ponder a refund")
    assert answer.text == "Yes, for 3 more days, at a fee of $15 [1]."
    assert [(each.source, each.where) for each in answer.citations] == [("policy.md", "Return policy")]
    assert answer.notes == ()
