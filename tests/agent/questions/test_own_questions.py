import re
from pathlib import Path

import pytest
import yaml

from agent.core.errors import InputRefused
from agent.crm.catalog import Catalog, built_in_catalog
from agent.questions import SavedQuestions

pytestmark = pytest.mark.quick


MANUAL = Path(__file__).parents[3] / "docs/operate/customising.md"
COUNT = {
    "id": "mine",
    "title": "Deals with calls but no tasks",
    "sql": "SELECT COUNT(*) AS n FROM opportunities",
}


def catalog(questions=(), without=()):
    entries = built_in_catalog().model_dump()
    for name in without:
        table, _, column = name.partition(".")
        del (entries["tables"][table]["columns"] if column else entries["tables"])[column or table]
    for table in entries["tables"].values():
        table["joins"] = {key: to for key, to in table["joins"].items() if to.split(".")[0] not in without}
    return Catalog.model_validate({**entries, "questions": questions})


def test_the_example_in_the_manual_works(small_crm, chat_with):
    written = yaml.safe_load(re.search(r"```yaml\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    mia = chat_with(small_crm(catalog(written["questions"])), "Mia Stone")
    assert mia.ask("Could I see Ann's cancelled orders this month?").text == (
        "Ann Reed had **1 order** cancelled in May 2025, worth $300."
    )
    assert mia.then("那上个月呢").text == "Ann Reed在2025年4月没有取消的订单。"
    assert mia.ask("cancelled orders over 100") is None


def test_a_question_with_our_id_replaces_ours(small_crm, chat_with):
    ann = chat_with(small_crm(catalog([{**COUNT, "id": "win_rate", "title": "Win rate"}])), "Ann Reed")
    answer = ann.ask("我的赢率")
    assert answer.listings[0].result.rows == ((10,),)


def test_a_phrasing_with_words_of_its_own_keeps_its_order(small_crm, chat_with):
    ann = chat_with(small_crm(catalog([COUNT])), "Ann Reed")
    assert (
        ann.ask("my opportunities with calls but no tasks").text == "Deals with calls but no tasks, for you:"
    )
    assert ann.ask("deals with tasks but no calls") is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sql": "SELECT FROM WHERE ("}, "its SQL is not valid"),
        ({"sql": "DELETE FROM opportunities"}, "must be one SELECT"),
        ({"sql": "SELECT :region AS n"}, "its SQL uses :region"),
        ({"sql": "SELECT 1 AS n WHERE {filters} OR 1", "filters": {"person": "owner_id"}}, "beside OR"),
        ({"filters": {"customer": "customer_id"}}, "write WHERE {filters}"),
        ({"filters": {"colour": "colour"}}, "filters.colour"),
        ({"answer": "You have {total}."}, "uses {total}"),
        ({"phrasings": "(big deals"}, "brackets"),
        ({"phrasings": "renewals this month"}, "names a period"),
        ({"phrasings": "renewals for {customer}"}, "add that to its filters"),
        ({"phrasings": "show me"}, "no meaningful word"),
        ({"alone": "nothing"}, "not a saved question"),
        ({"show": "deal card"}, "requires: opportunity"),
        ({"titel": "x"}, "titel"),
    ],
)
def test_a_faulty_question_is_refused_by_name_and_cause(new_crm, change, message):
    crm, _ = new_crm(catalog([{**COUNT, **change}]))
    with pytest.raises(InputRefused, match=f"Saved question mine in the catalog: .*{re.escape(message)}"):
        SavedQuestions(crm)


def test_a_question_whose_table_is_lacking_is_off_and_the_rest_go_on(small_crm, chat_with):
    lacking = ["tasks", "products", "customers.short_name", "opportunities.next_step"]
    ann = chat_with(small_crm(catalog(without=lacking)), "Ann Reed")
    off = ann.ask("overdue tasks")
    assert (off.answered_by, off.listings) == ("none", ())
    assert "switched off" in off.text and "no table tasks" in off.text
    assert ann.ask("my pipeline").text == "You have **3 open deals**, worth **$5,000**."
    assert ann.ask("Acme renewal").summary.subtitle == "Acme Corporation"
    assert not any("overdue" in each for each in ann.saved.starters(ann.asker(), 8))
