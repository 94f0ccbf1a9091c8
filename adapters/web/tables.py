"""The web's messages. Any worker can write one and any gateway can read it."""

from sqlalchemy import JSON, Boolean, Column, Float, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

messages = Table(
    "web_messages",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("id", Text, nullable=False),
    Column("person_id", Text, nullable=False),
    Column("clearance", Text, nullable=False),  # what its reader could see when it was written
    Column("conversation", Text, nullable=False),
    Column("cause", Text, nullable=False),
    Column("asked_id", Text),  # set on the person's own messages, and the same for each edit of one
    Column("body", JSON, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("replaced", Boolean, nullable=False),  # by an edit of it, or of an earlier message
    Column("written_at", Float, nullable=False),  # in seconds since 1970
    Index("web_messages_by_id", "org", "id", unique=True),
    Index("web_messages_by_conversation", "org", "person_id", "conversation"),
    info={"expires": lambda row, old: (row.written_at < old.cutoff.timestamp()) & ~old.has_event(row.cause)},
)

files = Table(
    "web_files",
    metadata,
    Column("org", Text, primary_key=True),
    Column("message", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("person_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    info={"goes_with": {"web_messages.id": "message"}},
)
