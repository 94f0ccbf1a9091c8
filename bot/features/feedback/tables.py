"""What askers thought of their answers."""

from sqlalchemy import Boolean, Column, Integer, MetaData, Table, Text

from agent.core.tables import Instant

metadata = MetaData()

feedback = Table(
    "feedback",
    metadata,
    Column("org", Text, primary_key=True),
    Column("turn_id", Text, primary_key=True),
    Column("person_id", Text, nullable=False),
    Column("value", Integer, nullable=False),  # 1 for up, 0 for down
    Column("at", Instant, nullable=False),
    Column("scored", Boolean, nullable=False),  # Langfuse has this value
    info={"expires": "at"},
)
