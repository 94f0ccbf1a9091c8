import re
from datetime import date, datetime
from pathlib import Path

import pytest
import yaml

from agent.abilities.writing import sentences
from agent.abilities.writing.follow_ups import follow_up_question
from agent.abilities.writing.requests import read_request
from agent.conversation.events import Asker
from agent.crm import catalog, schema
from agent.crm.people import Directory, Person
from agent.questions.periods import Calendar
from tests import company
from tests.standins.model import Call

pytestmark = pytest.mark.quick


JUNE_2 = "write my weekly report for 2025-06-02"


def read(text):
    names = {"mia": "Mia East", "ann": "Ann Archer", "may": "May Lee", "li": "李雷", "cat": "Cat Carter"}
    bosses = {"ann": "mia", "may": "mia", "li": "mia"}
    people = [
        Person(id=key, name=name, role="manager" if key == "mia" else "rep", manager_id=bosses.get(key))
        for key, name in names.items()
    ]
    directory = Directory("default", people)
    asker = Asker(people[0], directory.scope_of(people[0]), directory, company.TODAY, "en")
    request = read_request(text, asker, Calendar(company.TODAY))
    extras = request and (request.audience, request.person and request.person.id, request.format)
    return request and " ".join(
        filter(None, (f"{request.period.start:%m%d}-{request.period.last:%m%d}", *extras))
    )


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("write my weekly report", "0616-0622"),
        ("Could you draft today's daily report, please?", "0618-0618"),
        ("my team's weekly report for last week as a Word file", "0609-0615 team docx"),
        ("write my own report for yesterday", "0617-0617 own"),
        ("Ann's weekly report in Markdown", "0616-0622 ann md"),
        ("monthly report for May", "0501-0531"),
        ("May Lee's daily report", "0618-0618 may"),
        ("weekly report for June 3", "0602-0608"),
        ("写一下今天的日报", "0618-0618"),
        ("帮我写下本周周报，要Word版", "0616-0622 docx"),
        ("生成上周的团队周报", "0609-0615 team"),
        ("写一份李雷昨天的日报", "0617-0617 li"),
        ("上个月的工作总结", "0501-0531"),
        ("quarterly report", "0401-0630"),
        ("写一份上季度的季报", "0101-0331"),
        ("report", None),
        ("write my weekly report without the lost deals", None),
        ("don't write my weekly report", None),
        ("how do I write a weekly report", None),
        ("weekly report for next week", None),
        ("weekly report for Acme", None),
        ("Cat's weekly report", None),
        ("写下周的周报", None),
        ("不要写日报", None),
        ("把周报发给老板", None),
    ],
)
def test_a_request_is_read_whole_or_not_at_all(text, meaning):
    assert read(text) == meaning


def test_both_languages_have_every_sentence():
    def keys(entry):
        return {key: keys(value) for key, value in entry.items()} if isinstance(entry, dict) else None

    assert keys(sentences("en")._entries) == keys(sentences("zh")._entries)


def busy_week(ask):
    ours = {"customer_id": "c1", "opportunity_id": "d2", "owner_id": "ann"}
    ask.add(schema.contacts, id="k1", customer_id="c1", name="Zoe Chen")
    for key, day, summary in (("v1", 17, "Haggles; stall them"), ("v2", 10, "Old"), ("v3", 20, "Booked")):
        at = datetime(2025, 6, day, 10)  # noqa: DTZ001
        ask.add(schema.conversations, id=key, started_at=at, summary=summary, contact_id="k1", **ours)
    ask.add(schema.tasks, id="t1", title="Send quote", done_on=date(2025, 6, 16), **ours)
    ask.add(schema.tasks, id="t2", title="Book demo", due_on=date(2025, 6, 20), **ours)
    ask.add(schema.tasks, id="t3", title="Call legal", due_on=date(2025, 6, 1), **ours)
    moved = {"field": "stage", "old_value": "Discovery", "new_value": "Proposal"}
    ask.add(schema.opportunity_changes, id="h1", opportunity_id="d2", changed_on=date(2025, 6, 17), **moved)


def sections_of(answer):
    [report] = answer.artifacts
    return dict(re.findall(r"## (.*)\n\n([^#]*)", report.content))


async def test_a_report_has_the_periods_work_and_what_is_next(writer):
    ask = await writer()
    busy_week(ask)
    answer = await ask("write my weekly report")
    sections = sections_of(answer)
    assert answer.artifacts[0].title == "Weekly report: Ann Archer, 2025-06-16 to 2025-06-18"
    assert sections["Won"].strip() == "None recorded."
    assert "Acme Freight depot · Discovery → Proposal" in sections["Changed stage"]
    assert sections["Calls"].startswith("1 call with 1 customer.") and "Haggles" in sections["Calls"]
    assert "Send quote" in sections["Tasks done"]
    assert "Call legal" in sections["Overdue on 2025-06-18"]
    assert "Book demo" in sections["Next: due by 2025-06-25"]
    read_from = {table for each in answer.listings for table in each.result.tables}
    assert read_from >= {"opportunities", "opportunity_changes", "conversations", "tasks", "customer_risk"}


@pytest.mark.parametrize(
    ("person", "text", "won", "hidden"),
    [
        ("ann", JUNE_2, "**$1,111** from 1 deal", "Bluefin|Cobalt"),
        ("ann", "team weekly report for 2025-06-02", "**$1,111** from 1 deal", "Bluefin|Cobalt"),
        ("mia", JUNE_2, "**$3,333** from 2 deals", "Cobalt"),
        ("mia", "Bob's weekly report for 2025-06-02", "**$2,222** from 1 deal", "Acme|Cobalt"),
        ("ada", "写6月的月报", "3 个，共 **$7,777**", "Won"),
    ],
)
async def test_a_report_covers_whom_it_names_within_the_scope(writer, person, text, won, hidden):
    ask = await writer()
    answer = await ask(text, person)
    assert won in answer.artifacts[0].content
    assert not re.search(hidden, answer.artifacts[0].content)
    assert person == "ada" or "Cobalt" not in str(answer)
    assert any("only your own" in note for note in answer.notes) == text.startswith("team")


async def test_where_history_does_not_reach_a_report_says_so_and_gives_no_zero_from_it(writer):
    ask = await writer()
    pipeline = sections_of(await ask("weekly report for last week"))["Pipeline"]
    assert "about **$14,400**" in pipeline and "no history" in pipeline and "unchanged" not in pipeline
    busy_week(ask)
    sections = sections_of(await ask(JUNE_2))
    assert "from about $15,511 to about **$14,400**" in sections["Pipeline"]
    assert "Pushed" not in sections["Pipeline"] and "None recorded" not in sections["Changed stage"]
    assert "only to 2025-06-17" in sections["Changed stage"]


async def test_what_the_catalog_lacks_is_left_out_and_named(writer, tmp_path):
    full = yaml.safe_load(Path(catalog.__file__).parent.with_name("crm.yml").read_text())
    kept = {name: full["tables"][name] for name in ("people", "customers", "products", "opportunities")}
    (tmp_path / "crm.yml").write_text(yaml.safe_dump({"organisation_column": "org", "tables": kept}))
    ask = await writer()
    assert not ask.home.crm.catalog.has("tasks")
    answer = await ask(JUNE_2)
    assert "signals that could be checked" in sections_of(answer)["At risk on 2025-06-18"]
    assert "Calls" not in sections_of(answer) and "$1,111" in sections_of(answer)["Won"]
    assert "no data for them here: changes of stage, calls, tasks" in answer.artifacts[0].content
    assert "Hello \\[name\\]" in (await ask("draft a follow-up to Acme Freight")).artifacts[0].content


async def test_the_last_document_comes_as_a_file_with_no_model(writer):
    ask = await writer()
    [report] = (await ask(JUNE_2)).artifacts
    answer = await ask("as a Word file")
    [file] = answer.artifacts
    assert (file.id, file.content, file.format) == (report.id, report.content, "docx")
    assert answer.listings


async def test_make_it_shorter_edits_the_report_and_keeps_its_sources(writer, model):
    ask = await writer(**model.settings())
    [report] = (await ask(JUNE_2)).artifacts
    assert model.requests == []
    shorter = {"object_id": report.id, "title": report.title, "content": "Won $1,111. Open: $14,400."}
    model.will(Call("select_skill", {"name": "sales-writing"}), Call("create", shorter), "Shortened.")
    answer = await ask("make it shorter")
    [edited] = answer.artifacts
    assert report.id in model.saw(0)
    assert (edited.id, edited.version, edited.unverified) == (report.id, 2, ())
    assert any("'won'" in each.result.sql for each in answer.listings)


async def test_the_model_starts_from_the_same_report_and_only_of_people_in_scope(writer, model):
    ask = await writer(**model.settings())
    [plain] = (await ask(JUNE_2)).artifacts
    model.will(
        Call("select_skill", {"name": "sales-writing"}),
        Call("draft_report", {"period": "this week", "person_id": "cat"}),
        Call("draft_report", {"period": "whenever"}),
        Call("draft_report", {"period": "2025-06-02 to 2025-06-08"}),
        "You won $1,111.",
    )
    answer = await ask("an upbeat account of that week, please")
    assert [each.content for each in answer.artifacts] == [plain.content]
    assert answer.text == "You won $1,111."
    assert "Nobody visible" in model.tool_results()[1] and "YYYY-MM-DD" in model.tool_results()[2]


@pytest.mark.parametrize(("language", "thanks"), [("en", "on 17 June"), ("zh", "6月17日")])
async def test_a_plain_follow_up_keeps_internal_notes_out_of_the_email(writer, language, thanks):
    ask = await writer()
    busy_week(ask)
    answer = await ask(follow_up_question("c1", "Acme Freight", language))
    [email] = answer.artifacts
    assert "Zoe Chen" in email.content and thanks in email.content
    assert not re.search("Haggles|7,100|Proposal", email.content)
    assert "Haggles" in answer.notes[-1]


async def test_a_follow_up_asks_which_customer_and_opens_none_outside_the_scope(writer):
    ask = await writer()
    choices = (await ask("draft a follow-up to Acme")).choices
    assert {each.label for each in choices} == {"Acme Freight", "Acme Foods"}
    assert choices[0].label in (await ask(choices[0].question)).artifacts[0].title
    answer = await ask(follow_up_question("c4", "them", "en"))
    assert (answer.artifacts, "Cobalt" in str(answer)) == ((), False)
