from datetime import date

import pytest

from agent.core.scope import Scope

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("cells", [("10", "60", "High"), ("10%", "60 %", ""), ("0.1", "0.6", "")])
def test_a_probability_is_kept_as_a_percentage(company, cells):
    rows = "".join(f"{number},Deal {number},Demo,{cell}\n" for number, cell in enumerate(cells))
    company.load(f"Id,Name,Stage,Probability (%)\n{rows}")
    assert company.column("SELECT probability FROM opportunities ORDER BY id") == [10, 60, None]


def test_deals_with_no_stage_are_not_taken_for_orders(company):
    assert "--kind" in company.refusal(
        ("Opportunities.csv", "OpportunityId,CreatedDate,Amount\n1,2026-01-11,5\n")
    )


def test_a_meeting_is_planned_on_the_day_before_it_whenever_it_was_imported(company):
    company.load("Subject,Activity type,Date,Duration\nReview,Meeting,2026-05-30,45\n")
    planned = "SELECT summary FROM planned_meetings"
    assert company.crm.query(planned, Scope.whole("acme"), date(2026, 5, 29)).rows == (("Review",),)
    assert (
        company.crm.query("SELECT id FROM conversations", Scope.whole("acme"), date(2026, 5, 29)).rows == ()
    )
    assert company.rows(planned) == []


def test_the_report_says_which_columns_are_read_and_not_kept(company):
    [sheet] = company.load("Deal,Stage,Last Modified\nA,Demo,2026-05-30\n").sheets
    assert "Only used to read the other columns, and not kept: Last Modified." in sheet.notes
