"""What was heard or read, kept so that a repeated event costs nothing and gets the same words."""

from sqlalchemy import Column, MetaData, Table, Text

from agent.core.tables import Instant

metadata = MetaData()

readings = Table(
    "readings",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),  # a hash of the message's id and the attachment's handle
    Column("person_id", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("read_at", Instant, nullable=False),
    info={"expires": "read_at"},
)
