"""Tokens, of which only the hashes are kept, and how much each person has asked."""

from sqlalchemy import Column, Date, Index, Integer, MetaData, Table, Text

from agent.core.tables import Instant

metadata = MetaData()

tokens = Table(
    "tokens",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("person_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("issued_at", Instant, nullable=False),
    Column("expires_at", Instant),
    Index("tokens_by_digest", "digest", unique=True),
    info={"stays": "until it runs out or is revoked", "fleeting": True},
)

usage = Table(
    "usage",
    metadata,
    Column("org", Text, primary_key=True),
    Column("message", Text, primary_key=True),
    Column("person_id", Text, nullable=False),
    Column("sent_at", Instant, nullable=False),
    Column("day", Date, nullable=False),  # the person's own
    Column("tokens", Integer, nullable=False),
    Index("usage_by_person", "org", "person_id", "day"),
    info={"expires": "sent_at", "governs": True},
)
