"""A customer's text is written from what they may read, whatever the loop's model does."""

import json
from datetime import date, datetime

import pytest

from agent.abilities.artifacts.letters import asks_for_a_letter, reads_as_a_letter
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.lookup import Lookup
from agent.crm.people import Directory
from agent.text.quotes import quoted
from bot.features.artifacts.cards import artifact_parts
from tests import company
from tests.agent.abilities.artifacts.test_drafting import latest, on_it
from tests.command_line import CommandLine
from tests.standins.model import Call, Fault, sql

WRITING = Call("select_skill", {"name": "sales-writing"})
TO_ACME = Call("write_to_customer", {"customer_id": "c1"})
REQUEST = "write an email to Acme Freight about the depot"
EMAIL = "# The depot\n\nHello Zoe,\n\nShall we talk on Friday?"
LEAK = "Hello Zoe,\n\nOur floor is SECRET-floor."


@pytest.fixture
async def ask(writer, model):
    """All that Acme Freight may not read has SECRET in it, or is Acme Foods."""
    ask = await writer(**model.settings())
    ours = {"customer_id": "c1", "owner_id": "ann"}
    ask.add(schema.contacts, id="k1", customer_id="c1", name="Zoe Chen", title="CFO", is_decision_maker=True)
    deal = {"name": "SECRET-deal", "stage": "SECRET-stage", "next_step": "SECRET-step", "amount": 31_337}
    ask.add(schema.opportunities, id="d", status="open", **deal, **ours)
    ask.add(schema.tasks, id="t", title="SECRET-task", **ours)
    ask.add(schema.orders, id="o", product="Gale", amount=4_200, ordered_on=date(2025, 6, 1), **ours)
    calls = {
        ("c1", 16): [
            "rep SECRET-before",
            "customer We need 12 doors.",
            "rep Noted.",
            "customer Bye.",
            "rep SECRET-after",
        ],
        ("c1", 17): ["rep SECRET-debrief"],
        ("c2", 17): ["customer SECRET-other"],
    }
    for (customer, day), lines in calls.items():
        call, at = f"{customer}-{day}", datetime(2025, 6, day, 10)  # noqa: DTZ001
        ask.add(
            schema.conversations,
            id=call,
            started_at=at,
            summary="SECRET-summary",
            **ours | {"customer_id": customer},
        )
        for n, line in enumerate(lines):
            side, text = line.split(" ", 1)
            ask.add(
                schema.transcripts, id=f"{call}-{n}", conversation_id=call, position=n, side=side, text=text
            )
    return ask


def writers_view(model):
    """Of each request that has no tools."""
    return [
        json.dumps(each["messages"], ensure_ascii=False) for each in model.requests if not each.get("tools")
    ]


def is_clean(seen):
    return not any(each in seen for each in ("SECRET", "31337", "Acme Foods", "decision_maker", "risk"))


@pytest.mark.quick
async def test_the_writer_sees_the_reps_words_and_what_the_customer_may_read_and_nothing_else(ask, model):
    await ask("remember that I prefer SECRET-memory")
    await ask("why is Acme Freight at risk?")
    everything = [
        sql("SELECT * FROM opportunities"),
        sql("SELECT * FROM transcripts"),
        sql("SELECT * FROM customers"),
    ]
    smuggling = Call(
        "write_to_customer", TO_ACME.arguments | {"earlier_messages": 0, "notes": "SECRET-argument"}
    )
    model.will(everything, WRITING, smuggling, EMAIL, "Check the day.")
    answer = await ask(quoted("forwarded_chat", "SECRET-chat") + REQUEST)
    [seen], [email] = writers_view(model), answer.artifacts
    assert "SECRET-memory" in model.saw(0) and "SECRET-other" in model.saw(1)
    assert is_clean(seen)
    assert all(
        each in seen for each in (REQUEST, "Zoe Chen", "We need 12 doors.", "Noted.", "4200", "Ann Archer")
    )
    assert (email.title, email.content) == ("The depot", "Hello Zoe,\n\nShall we talk on Friday?")
    assert "for Acme Freight" in artifact_parts(email, "en")[0].subtitle


async def test_a_revision_sees_the_draft_and_no_more_and_so_does_one_of_the_standard_email(ask, model):
    [plain] = (await ask("draft a follow-up to Acme Freight", may_use_model=False)).artifacts
    assert is_clean(plain.title + plain.content)
    edits = [
        on_it("str_replace", old="Hello", new="SECRET"),
        on_it("create", title="Email", content="SECRET"),
    ]
    model.will(WRITING, *edits, on_it("write_to_customer", customer_id="c2"), EMAIL, "Shorter.")
    [edited] = (await ask("make it shorter")).artifacts
    [seen] = writers_view(model)
    assert is_clean(seen) and "Best regards" in seen and "make it shorter" in seen
    assert (edited.id, edited.version) == (plain.id, 2) and is_clean(edited.content)


@pytest.mark.parametrize(
    ("request_", "content"),
    [
        (REQUEST, "Our floor is SECRET-floor."),
        ("something nice that Zoe would like", LEAK),
        ("随便弄点什么", "王总，您好：\n底价"),
    ],
)
async def test_the_loops_model_cannot_write_it_in_a_document(ask, model, request_, content):
    model.will(WRITING, Call("create", {"title": "Note", "content": content}), "I could not.")
    assert (await ask(request_)).artifacts == ()
    assert "write_to_customer" in model.tool_results()[-1]


async def test_nor_in_its_answer(ask, model):
    model.will(f"Here you go:\n\n{LEAK}", LEAK, WRITING, TO_ACME, EMAIL, LEAK)
    for request, drafts in ((REQUEST, 0), ("draft a follow-up to Acme Freight", 1), (REQUEST, 1)):
        answer = await ask(request)
        assert "SECRET" not in answer.text and len(answer.artifacts) == drafts


async def test_nor_hand_the_writer_its_own_document_another_customer_or_a_call_they_were_not_on(ask, model):
    model.will(WRITING, Call("create", {"title": "Plan", "content": "SECRET-plan"}), "Done.")
    await ask("jot down a plan")
    tries = [
        {"customer_id": "c2"},
        {"customer_id": "c1", "call_id": "c2-17"},
        {"customer_id": "c1", "call_id": "c1-17"},
    ]
    model.will(
        on_it("write_to_customer"), [Call("write_to_customer", each) for each in tries], "I could not."
    )
    assert (await ask(REQUEST)).artifacts == ()
    model.will(Call("write_to_customer", {"customer_id": "c4"}), "I could not.")
    assert (await ask("draft an email for them")).artifacts == ()
    assert writers_view(model) == []


async def test_earlier_words_reach_the_writer_unless_they_asked_about_our_records(ask, model):
    await ask("why is Acme Freight at risk?")
    model.will("For whom?", WRITING, Call("write_to_customer", TO_ACME.arguments | {"earlier_messages": 9}))
    model.will(EMAIL, "Here.")
    await ask("draft an email that offers a free pilot")
    await ask("the freight people")
    assert "free pilot" in writers_view(model)[0] and is_clean(writers_view(model)[0])


async def test_a_public_post_is_written_from_no_customers_records(ask, model):
    model.will(
        WRITING, Call("write_to_customer", {"kind": "post", "customer_id": "c1"}), "Air matters.", "Here."
    )
    assert (await ask("write a LinkedIn post on air")).artifacts[0].content == "Air matters."
    assert "Acme" not in writers_view(model)[0]


async def test_only_documents_added_for_customers_reach_the_writer(ask, model, tmp_path):
    salescoach = CommandLine(tmp_path)
    for name, text, space in (
        ("floor", "SECRET-floor is 20%", "general"),
        ("brochure", "is five years", "for-customers"),
    ):
        (tmp_path / f"{name}.md").write_text(f"# Depot warranty\n\nThe depot warranty {text}.")
        salescoach("knowledge", "add", f"{name}.md", "--space", space, SALESCOACH_HOME=str(tmp_path))
    model.will(WRITING, Call("search_knowledge_base", {"query": "depot warranty"}), TO_ACME, EMAIL, "Here.")
    await ask("write an email on the depot warranty")
    assert "SECRET-floor" in model.saw(-1)
    assert is_clean(writers_view(model)[0]) and "five years" in writers_view(model)[0]


async def test_a_figure_is_checked_against_what_the_writer_saw(ask, model):
    text = "Your order was $4,200 for 12 doors. Now $49 each, or $31,337."
    model.will(sql("SELECT amount FROM opportunities"), WRITING, TO_ACME, text, "Here.")
    assert (await ask(f"{REQUEST}, at $49")).artifacts[0].unverified == ("$31,337",)


async def test_the_writers_tokens_count_and_its_failure_gives_the_standard_email(ask, model):
    steps = []
    model.will(
        WRITING, TO_ACME, EMAIL, lambda request: Call("discard", {"ids": [latest(request, "obj")]}), "No."
    )
    assert (await ask(REQUEST, steps=steps)).artifacts == ()
    assert [each.tokens_in > 0 for each in steps if each.name == "writer"] == [True]
    model.will(TO_ACME, Fault())
    assert "Best regards" in (await ask("draft a follow-up to Acme Freight")).artifacts[0].content


@pytest.fixture(scope="module")
def office_of(new_crm):
    crm, engine = new_crm()
    company.fill(engine)
    with engine.begin() as connection:
        connection.execute(
            schema.contacts.insert().values(org=company.ORG, id="k", customer_id="c1", name="Max Roy")
        )
    return Lookup(crm, Scope.whole(company.ORG), company.TODAY), Directory.load(crm, company.ORG)


FOR_OUTSIDE = """Write a follow-up email to Derek at Kestrel after this morning's call
can you draft a short, polite reply to their price objection?
find my riskiest deal and draft an email to them
email Priya about the SOC2 report
Send Acme a thank-you note
write Max an email about the renewal
draft an email to the VP of operations at Acme
turn that into an email for the customer
I need a proposal for Northwind
Write up minutes of yesterday's call
Write a LinkedIn post on office air
给云杉写一封跟进邮件
帮我起草一条微信发给王总
给华辰的李经理写个回复
整理一下昨天的会议纪要"""
FOR_OURSELVES = """write an email to my manager about the forecast
draft a message to Mia on the discount
draft an internal email about Acme
write up the minutes of our team meeting
make a follow-up plan for Acme
create a report on proposal stage deals
give me a list of follow-ups
how many emails did I send this week?
write my weekly report
prepare a talk track for Acme
给我经理写一封邮件汇报进展
写一下今天的日报
生成一个待回复的邮件列表"""


@pytest.mark.parametrize("words", [*FOR_OUTSIDE.splitlines(), *FOR_OURSELVES.splitlines()])
def test_a_request_is_for_outside_unless_it_is_for_one_of_us(office_of, words):
    assert asks_for_a_letter(words, *office_of) == (words in FOR_OUTSIDE)


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("**Subject:** Depot\n\nDear Ms Chen,\n\nThanks.", True),
        ("Hi Max, thanks for your time.", True),
        ("尊敬的王总：\n感谢。", True),
        ("Zoe,\n\nShall we talk?", True),
        ("Shall we talk?\n\nBest regards,\nAnn", True),
        ("您好：\n想约个时间。", True),
        ("Subject: My week\n\nHi Mia,\n\nFine.\n\nThanks,\nAnn", False),
        ("Hi Mia,\n\nHere is my week.", False),
        ("Hi team,\n\nHere is our week.", False),
        ("## Goal\n\nHigh ground first.", False),
    ],
)
def test_a_greeting_of_someone_outside_makes_a_letter(office_of, text, is_one):
    assert reads_as_a_letter(text, *office_of) == is_one
