import pytest

from agent.core.scope import Scope

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("person", "scope", "start"),
    [
        ("Ann Reed", None, "You won **$1,450**"),
        ("Mia Stone", None, "Your team won **$10,450**"),
        ("Ada Quill", None, "The organisation won **$89,627**"),
        ("Ada Quill", Scope.of("org", "mia", "ann", "bob"), "The East team won **$10,450**"),
        ("Ada Quill", Scope.of("org", "ann", "lin"), "The people you can see here won **$2,850**"),
        ("Ann Reed", Scope.of("org"), "You can't see any records here."),
    ],
)
def test_my_means_the_whole_scope_and_is_worded_so(crm, chat_with, person, scope, start):
    assert chat_with(crm, person, scope=scope).ask("How much did I win in 2025?").text.startswith(start)


def test_a_manager_or_a_team_can_be_named(crm, chat_with):
    ada = chat_with(crm, "Ada Quill")
    assert ada.ask("How much did Mia win in 2025?").text.startswith("Mia Stone's team won **$10,450**")
    assert ada.ask("West team revenue").text.startswith("The West team won **$79,177**")
    assert ada.ask("Mia's own revenue").text == "Mia Stone won no deals over all time."
    assert ada.ask("revenue by team").listings[0].result.rows == (("West", 3, 79177), ("East", 8, 12516))


@pytest.mark.parametrize(
    "question", ["team ranking", "How much did we win?", "East team revenue", "revenue by rep"]
)
def test_a_rep_who_asks_for_the_team_is_told_they_see_only_their_own(ann, question):
    assert ann.ask(question).text == (
        "You can see only your own records, so this is not the team's. "
        "You won **$1,516** over all time, from 6 deals."
    )


def test_a_manager_who_asks_for_the_company_is_told_it_is_only_a_part(mia):
    assert mia.ask("company-wide revenue").text.startswith(
        "You can see only some people's records here. Your team"
    )


@pytest.mark.parametrize(
    "question",
    [
        "{} at a glance",
        "revenue from {}",
        "How much did {} win?",
        "{}'s pipeline",
        "{}的业绩",
        "open {}",
        '"{}"',
    ],
)
@pytest.mark.parametrize(
    "hidden", ["Secretive Labs", "Secretiv Labs", "Secret Plan", "Bob Reed", "Mia Stone"]
)
def test_what_is_outside_scope_reads_like_what_does_not_exist(ann, question, hidden):
    theirs, nobodys = ann.ask(question.format(hidden)), ann.ask(question.format("Quixotic Works"))
    assert repr(theirs).replace(hidden, "Quixotic Works") == repr(nobodys)
    assert theirs is None or not theirs.listings


def test_a_shared_customer_shows_only_the_askers_own_figures(ann, mia):
    assert dict(ann.ask("Acme").summary.facts)["Won"] == "$1,000"
    assert dict(mia.ask("Acme").summary.facts)["Won"] == "$3,000"


@pytest.mark.parametrize("question", ["and last year?", "open the first one"])
def test_an_answer_from_a_wider_scope_opens_nothing(ann, mia, question):
    ann.previous = mia.ask("Bob's biggest wins")
    assert ann.then(question) is None


def test_an_empty_scope_is_offered_nothing(crm, chat_with):
    chat = chat_with(crm, "Ann Reed", scope=Scope.of("org"))
    assert chat.saved.starters(chat.asker()) == chat.saved.nearest("revenue", chat.asker()) == []
