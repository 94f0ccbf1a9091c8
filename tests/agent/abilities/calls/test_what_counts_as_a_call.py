"""Emails and planned meetings are not calls, and a call that was only logged hides no transcript."""

import json
from datetime import datetime

import pytest

from agent.abilities.calls.analysis import CallAnalysis
from agent.crm import schema
from agent.crm.importing import import_files
from agent.crm.lookup import Lookup

pytestmark = pytest.mark.quick


HEADER = "Activity ID,Subject,Activity Type,Date,Activity Status,Assigned,Account Name,Call Duration\n"
ACTIVITIES = [
    ("held", "Kick-off", "Call", "2025-06-02", "Completed"),
    ("mail", "Terms", "Email", "2025-06-16", "Completed"),
    ("untyped", "Email: Re: terms", "", "2025-06-10", ""),
    ("sms", "Running late", "短信", "2025-06-11", ""),
    ("coming", "Contract review", "Meeting", "2025-06-19", ""),
    ("unconfirmed", "Site tour", "Meeting", "2025-06-12", "Scheduled"),
    ("off", "Lunch", "Meeting", "2025-06-13", "No show"),
]


def export(floor, *activities, customer="Acme Freight"):
    rows = (",".join((*each, "Ann Archer", customer, "30")) for each in activities)
    (path := floor.folder / "activities.csv").write_text(HEADER + "\n".join(rows), "utf-8")
    import_files(floor.home.built_in, "default", [path], now=floor.home.clock())


def ids(floor, table, person="ann"):
    asker = floor.asker(person)
    return {
        row["id"] for row in Lookup(floor.home.crm, asker.scope, asker.today).rows(f"SELECT id FROM {table}")
    }


def log_calls(floor, count, summary="Left a message."):
    ours = {"owner_id": "ann", "customer_id": "c1", "summary": summary}
    at = (datetime.fromisoformat(f"2025-06-18 09:0{n}") for n in range(count))
    floor.insert(
        schema.conversations, *({"id": f"chat-{n}", "started_at": each, **ours} for n, each in enumerate(at))
    )


async def test_only_what_took_place_is_a_call(floor):
    export(floor, *ACTIVITIES)
    assert ids(floor, "conversations") == {"held"}
    assert ids(floor, "messages") == {"mail", "untyped", "sms"}
    assert ids(floor, "planned_meetings") == {"coming", "unconfirmed"}
    assert ids(floor, "messages", "bob") == ids(floor, "planned_meetings", "bob") == set()
    assert "**1 call**" in (await floor.ask("How many calls did I make last 30 days?")).text


async def test_a_planned_meeting_is_held_once_an_export_or_a_transcript_says_so(floor):
    export(floor, *ACTIVITIES)
    export(floor, ("unconfirmed", "Site tour", "Meeting", "2025-06-12", "Completed"))
    assert ids(floor, "conversations") == {"held", "unconfirmed"}
    booked = ("booked", "Demo", "Meeting", "2025-06-17", "Scheduled")
    export(floor, booked, ("same day", "Agenda", "Email", "2025-06-17", ""))
    assert floor.add().id == "booked"
    export(floor, booked)
    assert floor.add(talk=[("Ann Archer", "Corrected.")]).id == "booked"
    assert ids(floor, "conversations") == {"held", "unconfirmed", "booked"}


async def test_the_brief_tells_the_planned_meeting_and_the_email_from_the_last_call(floor):
    export(floor, *ACTIVITIES)
    answer = await floor.ask("Prepare me for my meeting with Acme Freight")
    assert "**Planned**\n- 2025-06-19 · Contract review\n" in answer.text
    assert "**Last call (2025-06-02)**" in answer.text
    facts = dict(answer.summary.facts)
    shown = [facts[each] for each in ("Last contact", "Last email", "Next meeting")]
    assert shown == ["2025-06-02", "2025-06-16", "2025-06-19"]


@pytest.mark.parametrize("question", ["Prepare me for my next meeting", "帮我准备明天的会议"])
async def test_a_brief_with_no_name_is_for_the_planned_meeting(floor, question):
    export(floor, *ACTIVITIES)
    assert (await floor.ask(question)).summary.title == "Acme Freight"
    export(floor, ("later", "Pilot", "Meeting", "2025-06-20", ""), customer="Acme Foods")
    labels = [choice.label for choice in (await floor.ask(question)).choices]
    assert labels == ["2025-06-19 Acme Freight", "2025-06-20 Acme Foods"]


@pytest.mark.parametrize(
    "question",
    [
        "Prepare me for my meeting with Acme Freight",
        "How did my last call go?",
        "What did Acme Freight say on the last call?",
        "总结一下上次和Acme Freight的通话",
        "我上次通话怎么样？",
    ],
)
async def test_logged_calls_do_not_hide_the_last_transcript(floor, question):
    floor.add()
    log_calls(floor, 6)
    answer = await floor.ask(question)
    assert "2025-06-18" in answer.text
    assert [each.where for each in answer.citations] == ["Dana Reyes, 0:30", "Dana Reyes, 1:30"]


async def test_a_search_reads_the_notes_of_a_call_with_no_transcript(floor):
    log_calls(floor, 1, "They are trying Aerovane.")
    answer = await floor.ask("Which calls mention Aerovane?")
    assert "“They are trying Aerovane.” — notes of the call" in answer.text
    assert "trying" not in (await floor.ask("Which calls mention Aerovane?", "bob")).text


async def test_the_reps_words_are_never_the_customers_objection(floor, model):
    call = floor.add()
    objection = {"text": "No money.", "quote": "Is there money set aside"}
    model.will(json.dumps({"objections": [objection], "summary": [objection]}))
    outcomes = []
    analysis = CallAnalysis(floor.store, floor.home.settings.for_model(), 16_000, floor.home.clock)
    await analysis.run(floor.store.transcribed(), outcomes.append, 1)
    assert [(each.kept, each.dropped) for each in outcomes] == [(1, 1)]
    stored = {"id": "f", "conversation_id": call.id, "kind": "objection", "finding": "No money."}
    floor.insert(schema.call_findings, stored | {"quote": objection["quote"]})
    answer = await floor.ask("Prepare me for my meeting with Acme Freight")
    assert "No money." in answer.text
    assert "set aside" not in answer.text


async def test_a_colleagues_first_name_is_not_taken_for_the_customer(floor):
    call = floor.add(talk=[("Ann Archer", "Hello."), ("Bob", "Hello too."), ("Dana", "Welcome.")])
    assert [line.side for line in floor.store.lines(call.id)] == ["rep", None, "customer"]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What meetings do I have tomorrow?", ["**1 meeting** planned", "Contract review"]),
        ("When is my next meeting with Acme Freight?", ["2025-06-19"]),
        ("What meetings do I have this month?", ["had **1 call**", "**1 meeting** planned"]),
        ("How many emails did I send this month?", ["**2 emails**"]),
        ("我明天有哪些会议？", ["**1** 场计划中的会议"]),
        ("我本月发了多少邮件？", ["**2** 封"]),
    ],
)
async def test_planned_meetings_and_emails_are_answered_apart_from_calls(floor, question, words):
    export(floor, *ACTIVITIES)
    text = (await floor.ask(question)).text
    assert all(each in text for each in words), text
    assert "Contract" not in repr(await floor.ask(question, "bob"))
