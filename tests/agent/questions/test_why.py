from datetime import date

import pytest

from agent.conversation.events import Answer, Listing
from agent.crm import schema
from agent.crm.database import Result
from agent.crm.labels import table_name
from agent.demo import generate
from agent.questions.references import refers_to_a_row, why_question
from agent.risk.settings import RiskSettings
from agent.risk.table import RiskCrm
from agent.text.language import LANGUAGES

LATER = date(2025, 6, 20)  # by when Ann has let both her customers go quiet
ODD_NAMES = [
    "Not Except Ltd",
    "Why is #abcdef at risk?",
    "2017",
    "",
    "!!!",
    "a\nb *c* <!channel> {name} 'x' %",
    "Long " * 300,
    "很长的名字" * 100,
    "㍿" * 100,
]


def briefing(*customers):
    rows = tuple((each, each.title(), "high") for each in customers)
    result = Result(("customer_id", "customer", "level"), rows, "", ("customer_risk",))
    return Answer("Good morning.", "saved question", (Listing(result),))


def explained(answer):
    request = answer.follow_up["request"]
    assert request["question"] == "risk_reasons"
    return next(each["id"] for each in request["named"] if each["slot"] == "customer")


@pytest.fixture
def later(crm, chat_with):
    return chat_with(crm, "Ann Reed", today=LATER)


def test_why_gives_each_reason_with_its_deal_and_its_records(later):
    answer = later.ask("Why is Acme at risk?")
    assert answer.text.startswith("**Acme Corporation** is at **high** risk. Open with Ann Reed: $5,000.")
    assert (
        "**Gone quiet**\n- Acme renewal: no call for 38 days, since 2025-05-13. "
        "Records: conversations c4 (2025-05-13)"
    ) in answer.text
    assert "Records: tasks t1 (2025-05-14)" in answer.text
    assert "**Next:** Call them today" in answer.text
    assert not any(each.shown for each in answer.listings)
    cited = {each.result.tables[0]: [row[0] for row in each.result.rows] for each in answer.listings}
    assert cited == {"conversations": ["c4"], "opportunities": ["o1"], "tasks": ["t1"]}


@pytest.mark.parametrize(
    "question",
    [
        "why is Acme at risk",
        "Is Acme at risk?",
        "why is Acme high risk",
        "Acme's risk level",
        "Acme 为什么是高风险",
        "为什么Acme有风险",
        "Acme有什么风险",
    ],
)
def test_why_is_understood_in_many_wordings(later, question):
    assert explained(later.ask(question)) == "acme"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_record_behind_every_risk_in_the_demo_is_cited(new_crm, chat_with, language):
    crm, engine = new_crm()
    cast = generate(engine, "org", language=language, today=LATER)
    chat = chat_with(crm, cast.manager, today=LATER)
    asker, quoted = chat.asker(language), 0
    for customer in chat.crm.assess(asker.scope, LATER).at_risk:
        answer = chat.saved.answer(why_question(customer.id, customer.name, language), asker)
        for finding in (finding for reason in customer.reasons for finding in reason.findings):
            table, record, day = max(finding.evidence, key=lambda each: each.day)
            assert f"{table_name(table, language)} {record} ({day})" in answer.text
        quotes = [row.get("quote") for each in answer.listings for row in each.result.records()]
        assert all(quote in answer.text for quote in filter(None, quotes))
        quoted += any(quotes)
    assert quoted


def test_the_tag_finds_a_customer_whatever_its_name(new_crm, chat_with):
    crm, engine = new_crm()
    customers = [{"id": f"k{at}", "name": name} for at, name in enumerate(ODD_NAMES * 2)]
    with engine.begin() as connection:
        connection.execute(schema.people.insert(), {"org": "org", "id": "a", "name": "Ann", "role": "rep"})
        connection.execute(schema.customers.insert().values(org="org", owner_id="a"), customers)
    chat = chat_with(crm, "Ann")
    for customer in customers:
        for language in LANGUAGES:
            assert explained(chat.ask(why_question(*customer.values(), language))) == customer["id"]


def test_a_tag_from_outside_the_scope_reads_like_one_of_nobody(ann):
    hidden, nobody = (ann.ask(why_question(key, "Secretive Labs", "en")) for key in ("secret", "nobody"))
    assert hidden == nobody
    assert hidden.text.startswith("I can't find")


def test_a_healthy_customer_is_called_so_with_what_was_not_checked(ann):
    text = ann.ask("why is Total at risk?").text
    assert text.startswith("**Total** looks **healthy**")
    assert "Not checked: Close date pushed, Amount cut" in text


def test_why_follows_the_settings(crm, chat_with):
    settings = RiskSettings(disabled=frozenset({"gone_quiet"}))
    text = chat_with(RiskCrm(crm, settings), "Ann Reed", today=LATER).ask("why is Acme at risk").text
    assert "no call for" not in text and "Not checked: Gone quiet" in text


@pytest.mark.parametrize(
    "question",
    [
        "why the second one?",
        "why #2",
        "why 2",
        "Why is the 2nd customer at risk?",
        "the second one, why?",
        "第二个为什么",
        "为什么第二个",
        "第2个客户为什么是高风险？",
    ],
)
def test_why_explains_a_row_by_its_place(later, question):
    later.previous = briefing("north", "acme")
    assert refers_to_a_row(question)
    assert explained(later.then(question)) == "acme"


def test_a_briefing_can_be_gone_through_again_and_again(later):
    later.previous = briefing("north", "acme", "total", "secret")
    assert explained(later.then(why_question("north", "Northwind", "en"))) == "north"
    assert explained(later.then("and the third?")) == "total"
    assert later.then("and the fourth?").text == "That one is not among the customers that you can see."
    assert later.then("why 9").text.startswith("The list has no such entry")
    assert explained(later.then("第一个呢")) == "north"
    assert later.then("open the second one").summary.title == "Acme Corporation"
    assert explained(later.then("why is it at risk?")) == "acme"
    assert explained(later.then("why #3")) == "total"


@pytest.mark.parametrize(
    "question",
    [
        "why not the second one",
        "why is the second one not at risk",
        "why 2 and 3",
        "why did we lose the second one",
        "为什么不是第二个",
        "why is Acme not at risk",
        "why was Acme at risk in March",
        "Acme为什么没有风险",
    ],
)
def test_a_why_that_only_nearly_fits_gets_no_answer(later, question):
    later.previous = briefing("north", "acme")
    assert not refers_to_a_row(question)
    assert later.then(question) is None


@pytest.mark.parametrize("listed", ["lost deals", "rank my team"])
def test_why_about_a_deal_or_a_rep_is_left_to_the_model(mia, listed):
    mia.ask(listed)
    assert mia.then("why the first one?") is None
