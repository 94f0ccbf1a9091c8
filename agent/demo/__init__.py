"""A made-up company that sells air purifiers, with eighteen months of history up to a given day."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Engine

from agent.crm import schema
from agent.demo.calls import record_follow_up
from agent.demo.company import Company
from agent.demo.deals import record_deal
from agent.demo.orders import record_orders, record_quotas
from agent.demo.stories import plan_deals
from agent.text.language import Language

__all__ = ["Cast", "generate"]


@dataclass(frozen=True)
class Cast:
    """Names for a tour. The customer and the opportunity are the rep's."""

    company: str
    rep: str
    manager: str
    admin: str
    customer: str
    opportunity: str


def generate(engine: Engine, org: str, *, language: Language, today: date, seed: int = 7) -> Cast:
    """Replace the organisation's rows with the company's. The same arguments give the same rows."""
    company = Company(language, today, seed)
    stories = plan_deals(company)
    deals = [record_deal(company, story) for story in stories]
    record_orders(company)
    record_quotas(company)
    record_follow_up(company, deals[0])
    _store(engine, org, company)

    toured = stories[0]
    manager = next(row for row in company.rows["people"] if row["id"] == toured.rep["manager_id"])
    return Cast(
        company=company.words["company"],
        rep=toured.rep["name"],
        manager=manager["name"],
        admin=company.admin["name"],
        customer=toured.customer["name"],
        opportunity=deals[0]["name"],
    )


def _store(engine: Engine, org: str, company: Company) -> None:
    organisation = {"name": company.words["company"], "currency": company.words["currency"], "made_up": True}
    tables = {**company.rows, "organisations": [organisation]}
    with engine.begin() as connection:
        for name, table in schema.metadata.tables.items():
            connection.execute(table.delete().where(table.c.org == org))
            if rows := tables.get(name):
                blank = {column: None for row in rows for column in row}
                connection.execute(table.insert().values(org=org), [blank | row for row in rows])
