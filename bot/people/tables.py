"""Tokens, of which only the hashes are kept."""

from sqlalchemy import Column, Index, MetaData, Table, Text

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
)
