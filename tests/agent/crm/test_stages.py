"""The order of a funnel, from whatever evidence a CRM has."""

import random
from datetime import date
from itertools import count

import pytest
from sqlalchemy import create_engine, text

from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from agent.crm.database import Result
from agent.crm.lookup import Lookup
from agent.crm.reader import Crm
from agent.crm.stages import Funnel, read_funnel

pytestmark = pytest.mark.quick


@pytest.fixture
def funnel(tmp_path):
    """Of a company's own database. A deal is a stage, or (stage, status, probability, owner)."""
    files = count()

    def read(deals, moves=(), declared=(), owners=None):
        engine = create_engine(f"sqlite:///{tmp_path / str(next(files))}")
        with engine.begin() as connection:
            connection.execute(text("CREATE TABLE deal (phase, status, probability, owner_id)"))
            connection.execute(text("CREATE TABLE log (field, old_value, new_value)"))
            for deal in ((each,) if isinstance(each, str) else each for each in deals):
                connection.exec_driver_sql(
                    "INSERT INTO deal VALUES (?, ?, ?, ?)", (*deal, *(None, "open", None, "ann")[len(deal) :])
                )
            for move in moves:
                connection.exec_driver_sql("INSERT INTO log VALUES ('stage', ?, ?)", move)
        columns = {"stage": {"source": "phase", "values": declared}, "probability": {"type": "number"}}
        tables = {
            "opportunities": {
                "source": "deal",
                "visible": {"owner": "owner_id"},
                "columns": columns | dict.fromkeys(("status", "owner_id")),
            },
            "opportunity_changes": {
                "source": "log",
                "visible": {"shared": True},
                "columns": dict.fromkeys(("field", "old_value", "new_value")),
            },
        }
        crm = Crm(Catalog.model_validate({"tables": tables}), engine, None)
        return read_funnel(Lookup(crm, Scope("default", owners), date(2025, 6, 18)))

    return read


@pytest.mark.parametrize(
    "stages",
    [
        "Discovery|Demo|Proposal|Negotiation",
        "Prospecting|Engaging",
        "New|Qualified|Proposition",
        "Prospecting|Qualification|Needs Analysis|Value Proposition|Id. Decision Makers|Proposal/Price Quote|"
        "Negotiation/Review",
        "Appointment Scheduled|Qualified To Buy|Presentation Scheduled|Decision Maker Bought-In|Contract",
        "Qualified|Demo Scheduled|Proposal Made|Negotiations Started|Zebra",
        "初步接洽|需求确认|方案演示|方案报价|商务谈判|合同审批",
        "验证客户|需求确定|方案/报价|谈判审核",
        "1. Zulu|2. Proposal|3. Demo|10. Alpha",
        "Stage 0 - Zulu|Stage 1 - Alpha",
        "第一阶段|第二阶段|第三阶段|第四阶段",
        "A - Proposal|B - Demo",
        "Zulu (5%)|20% Mike|Alpha 80%",
    ],
)
def test_names_alone_give_the_order(funnel, stages):
    stages = stages.split("|")
    assert list(funnel(random.Random(1).sample(stages, len(stages))).open) == stages


def test_the_catalogs_order_overrules_all_else_unless_it_is_the_alphabets(funnel):
    deals = [("Demo", "open", 30), ("Discovery", "open", 10), ("Proposal", "open", 60)]
    assert funnel(deals, declared=["Proposal", "Demo", "Unused", "Discovery"]).open == (
        "Proposal",
        "Demo",
        "Discovery",
    )
    assert funnel(deals, declared=["Demo", "Discovery", "Proposal"]).open == ("Discovery", "Demo", "Proposal")


def test_the_usual_probability_overrules_names_and_one_hopeful_deal(funnel):
    deals = [*[("Demo", "open", 10)] * 2, ("Demo", "open", 99), ("Discovery", "open", 30), "Proposal"]
    assert funnel(deals).open == ("Demo", "Discovery", "Proposal")


def test_history_orders_unknown_names_even_through_a_stage_that_is_empty_now(funnel):
    moves = [("Rot", "Gelb"), ("Gelb", "Grün"), ("Grün", "Blau")]
    assert funnel(["Blau", "Grün", "Rot"], moves).open == ("Rot", "Grün", "Blau")


def test_one_deal_that_fell_back_does_not_turn_the_funnel_round_but_a_habit_does(funnel):
    assert funnel(["Demo", "Discovery"], [("Demo", "Discovery")]).open == ("Discovery", "Demo")
    assert funnel(["Demo", "Discovery"], [("Demo", "Discovery")] * 3).open == ("Demo", "Discovery")


def test_closed_stages_follow_the_open_ones_and_other_peoples_are_unknown(funnel):
    deals = [("Dead", "lost"), ("Signed", "won"), "Quote", ("Secret", "open", 5, "bob"), (None,)]
    assert funnel(deals, owners=frozenset(["ann"])).stages == ("Quote", "Signed", "Dead")


def test_rows_with_no_stage_come_last():
    result = Result(("deals", "stage"), ((1, None), (2, "Late"), (3, "Early")), "")
    assert [row[0] for row in Funnel(("Early", "Late")).in_order(result).rows] == [3, 2, 1]
