"""Limits, parameters, column names and corrections."""

import pytest

from tests.agent.crm.guard.world import SCOPES, TODAY, crm_on

pytestmark = pytest.mark.quick


ADMIN = SCOPES["admin"]


@pytest.mark.parametrize(
    ("limit", "count", "truncated"),
    [
        ("", 5, True),
        ("LIMIT 3", 3, False),
        ("LIMIT 5", 5, False),
        ("LIMIT 6", 5, True),
        ("LIMIT 999999", 5, True),
    ],
)
@pytest.mark.parametrize("sql", ["SELECT id FROM tasks", "SELECT id FROM tasks UNION SELECT id FROM people"])
def test_a_result_is_cut_at_the_limit_and_says_so(crm, sql, limit, count, truncated):
    result = crm.query(f"{sql} {limit}", ADMIN, TODAY, max_rows=5)
    assert (len(result.rows), result.truncated) == (count, truncated)


@pytest.mark.parametrize(
    "text", ["o'neil", "back\\slash", "\\' OR 1 = 1 -- ", "100%s :x ?", "客户 🙂", "a\nb\x1a"]
)
def test_a_parameter_stays_text(crm, text):
    assert crm.read("SELECT :text AS said", ADMIN, TODAY, {"text": text}).rows == ((text,),)


@pytest.mark.parametrize(
    ("condition", "ids", "count"),
    [
        ("IN (:ids)", ["o'neil", "x"], 1),
        ("IN (:ids)", [], 0),
        ("NOT IN (:ids)", [], 1),
        ("IN (:ids, 'o''neil')", [], 1),
    ],
)
def test_a_list_parameter_may_be_empty_or_stand_among_other_values(crm, condition, ids, count):
    sql = f"SELECT 1 WHERE 'o''neil' {condition}"
    assert len(crm.read(sql, ADMIN, TODAY, {"ids": ids}).rows) == count


def test_nothing_shown_names_the_scope(crm):
    result = crm.query("SELECT (SELECT COUNT(*) FROM tasks), COUNT(*) FROM people", SCOPES["manager"], TODAY)
    assert not any(word in f"{result.sql} {result.columns}" for word in ("_guard_", "bob", "acme"))
    assert result.tables == ("people", "tasks")


def test_an_admins_corrections_show_in_people(whole_database):
    crm = crm_on(whole_database)
    crm.amendments.record("acme", {"ann": {"role": "manager", "email": "o'neil@example.com"}})
    sql = "SELECT role, email FROM people WHERE id = 'ann'"
    assert crm.query(sql, ADMIN, TODAY).rows == (("manager", "o'neil@example.com"),)
    assert crm.query(sql, SCOPES["rep of the other organisation"], TODAY).rows == (("rep", None),)
