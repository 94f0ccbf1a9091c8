"""A closed deal is never silently open. Today is 2026-06-01."""

import pytest

from agent.crm.importing.vocabulary import stage_meaning

pytestmark = pytest.mark.quick


STATUSES = "SELECT status FROM opportunities ORDER BY name"


def export(header, *rows):
    return f"Deal,Stage,{header}\n" + "".join(f"D{number},{row}\n" for number, row in enumerate(rows))


@pytest.mark.parametrize(
    ("said", "stages"),
    [
        ("won", "Abgeschlossen und gewonnen|Fermées et gagnées|Negócio ganho|Cerrado - ganado|受注|Выиграна"),
        ("lost", "Abgeschlossen und verloren|Chiusa e persa|Förlorad|7 - 失注|已关闭并丢失|Unqualified"),
        ("unclear", "Closed - Duplicate|Almost won|Nicht gewonnen|即将赢单"),
        ("doubtful", "Proposal rejected|Quote accepted|报价失败"),
        ("open", "Vertrag gesendet|Proposition|Id. Decision Makers|appointmentscheduled|商务谈判"),
    ],
)
def test_the_name_of_a_stage_is_read_in_any_of_the_usual_languages(said, stages):
    assert {stage: stage_meaning(stage) for stage in stages.split("|")} == dict.fromkeys(
        stages.split("|"), said
    )


@pytest.mark.parametrize(
    ("header", "rows", "statuses"),
    [
        ("Active,Lost Reason", ["Demo,False,Price", "Demo,True,", "Won,False,", "Won,False,Price"], "lowl"),
        ("Active,Probability", ["Demo,False,0", "Demo,True,30"], "lo"),
        ("Active,Lost Reason", ["Demo,,Price", "Demo,True,"], "lo"),
        ("Lost", ["Demo,Yes", "Demo,No"], "lo"),
        ("Is Won", ["Demo,Won", "Demo,Lost", "Demo,Pending"], "wlo"),
        ("Is Closed,Is Closed Lost", ["Zeta,true,true", "Zeta,true,false", "Zeta,false,false"], "lwo"),
        ("Closed Date,Probability", ["Demo,2026-05-01,100", "Demo,2026-05-01,0", "Demo,,20"], "wlo"),
        ("Closed Date,Lost Reason", ["Demo,2026-05-01,Price", "Demo,,"], "lo"),
        ("Won time,Lost time", ["Demo,2026-05-01,", "Demo,,2026-05-01", "Demo,,"], "wlo"),
        ("Probability,Forecast Category", ["Eta,100,Closed", "Rho,0,Omitted", "Tau,20,Pipeline"], "wlo"),
        ("Forecast Category", ["Eta,Closed won", "Rho,Lost", "Tau,Commit"], "wlo"),
        ("输单原因,赢率", ["方案报价,价格,0%", "方案报价,,60%"], "lo"),
        # Reopened, hoped for or parked, where closed deals have stages of their own.
        ("Loss Reason,Probability", ["Demo,Price,30", "Demo,,100", "Won,,100", "Lost,Price,0"], "oowl"),
        ("Probability,Forecast Category", ["Prospecting,0,Omitted", "Demo,30,Pipeline"], "oo"),
        ("Close Date", ["Zeta,2026-09-01", "Eta,2026-10-01"], "oo"),
        ("Amount", ["Zeta,1", "Won,1", "Lost,1"], "owl"),
    ],
)
def test_the_other_columns_decide_where_the_stage_does_not(company, header, rows, statuses):
    company.load(export(header, *rows))
    assert "".join(status[0] for status in company.column(STATUSES)) == statuses


@pytest.mark.parametrize(
    ("header", "rows", "about"),
    [
        ("Amount", ["Zeta,1", "Demo,1"], "Zeta"),
        ("Close Date", ["Zeta,2026-05-01", "Won,2026-05-01"], "Zeta"),
        ("Close Date", ["Zeta,2026-05-01", "Won,2026-05-01", "Lost,2026-05-01", "Demo,2026-09-01"], "Zeta"),
        (
            "Close Date",
            ["Proposal rejected,2026-09-01", "Won,2026-05-01", "Lost,2026-05-01"],
            "Proposal rejected",
        ),
        ("Close Date", ["Zeta,2026-09-01", "Won,2026-05-01"], "Zeta"),
        ("Probability", ["Zeta,100", "Won,100", "Lost,0"], "Zeta"),
        ("Status", ["Demo,Zeta", "Demo,Open"], "Zeta"),
        ("Active", ["Demo,False", "Demo,True"], "Active"),
        ("Lost Reason", ["Demo,Price", "Demo,", "Won,"], "Lost Reason"),
        ("Closed Date", ["Demo,2026-05-01", "Demo,"], "Closed Date"),
        ("Probability", ["Demo,0", "Demo,30"], "0%"),
    ],
)
def test_what_is_unclear_is_asked_and_the_answer_is_kept(company, header, rows, about):
    deals = export(header, *rows)
    assert company.question(deals) == [f"--stage {about}={each}" for each in ("won", "lost", "open")]
    company.load(deals, stages={about: "lost"})
    company.load(deals)
    assert company.column(STATUSES)[0] == "lost"


def test_saying_that_the_other_stages_are_open_does_not_cover_next_weeks_new_one(company):
    company.load(export("Amount", "Eta,1", "Rho,1", "Tau,1"), stages={"Eta": "won", "*": "open"})
    assert company.column(STATUSES) == ["won", "open", "open"]
    assert company.question(export("Amount", "Eta,1", "Rho,1", "Psi,1"))[0] == "--stage Psi=won"


def test_a_stage_that_was_said_to_be_open_can_still_hold_a_lost_deal(company):
    company.load(export("Active,Lost Reason", "Zeta,False,Price", "Zeta,True,"), stages={"Zeta": "open"})
    assert company.column(STATUSES) == ["lost", "open"]


def test_expected_revenue_is_the_amount_only_where_it_is_not_weighted(company):
    company.load("Deal,Stage,Expected Revenue,Amount (USD)\nA,Demo,1,10\n")
    company.load("Opportunity Name,Opportunity Owner,Stage,Expected Revenue\nB,Ann,Demo,1\n")
    company.load("Opportunity,Salesperson,Stage,Expected Revenue\nC,Ann,Demo,7\n")
    assert company.column("SELECT amount FROM opportunities ORDER BY name") == [10, None, 7]
