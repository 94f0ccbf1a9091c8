"""The made-up company in a home. It is made anew, up to the day, unless that would drop someone's work."""

import asyncio
from datetime import date

from sqlalchemy import create_engine, delete, select

from adapters.web import tables as web
from agent.abilities.updates.tables import crm_metadata, proposals, reminders, update_receipts, webhook_calls
from agent.core.tables import exchanges
from agent.crm import schema
from agent.demo import Cast, generate
from agent.text.language import Language, language_of
from bot.home import DEMO_ORG, Home
from bot.http.a2a import tables as a2a
from bot.operations.erasure import erase_threads
from bot.state.tables import turns

_TELLING_OF_CHANGES = (
    proposals,
    reminders,
    webhook_calls,
    turns,
    web.files,
    web.messages,
    a2a.messages,
    a2a.tasks,
)


def has_changes(home: Home) -> bool:
    """Whether a change was approved or awaits approval, a call added or analysed, or a file imported."""
    calls, organisations = schema.conversations, schema.organisations
    signs = (
        (home.state, proposals, proposals.c.status.in_(("waiting", "applying", "applied"))),
        (home.built_in, update_receipts, update_receipts.c.status == "applied"),  # proposals get pruned
        (home.built_in, calls, calls.c.file_name.is_not(None) | (calls.c.analysed_at != calls.c.started_at)),
        (home.built_in, organisations, organisations.c.refreshed_at.is_not(None)),
    )
    for engine, table, sign in signs:
        with engine.connect() as connection:
            if connection.scalar(select(table.c.org).filter_by(org=DEMO_ORG).where(sign).limit(1)):
                return True
    return False


def as_it_stands(home: Home, today: date, seed: int) -> tuple[Cast, Language]:
    language = language_of(home.crm.organisation(DEMO_ORG).name or "")
    schema.metadata.create_all(elsewhere := create_engine("sqlite://"))
    return generate(elsewhere, DEMO_ORG, language=language, today=today, seed=seed), language


def forget_changes(home: Home) -> None:
    """With the conversations, whose cards would go on calling them saved."""
    with home.state.connect() as connection:
        threads = set(connection.scalars(select(exchanges.c.thread).filter_by(org=DEMO_ORG)))
    asyncio.run(erase_threads(home.records, home.checkpoints(), threads))
    for engine, tables in ((home.state, _TELLING_OF_CHANGES), (home.built_in, crm_metadata.sorted_tables)):
        with engine.begin() as connection:
            for table in tables:
                connection.execute(delete(table).filter_by(org=DEMO_ORG))
