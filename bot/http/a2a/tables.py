"""Which questions are A2A tasks. The answers are on the web's board, where any worker can write them."""

from sqlalchemy import JSON, Column, Index, Integer, MetaData, Table, Text

from agent.core.tables import Instant

metadata = MetaData()

tasks = Table(
    "a2a_tasks",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("person_id", Text, nullable=False),
    Column("clearance", Text, nullable=False),  # the Scope that it was asked in
    Column("conversation", Text, nullable=False),  # the protocol's context
    Column("asked_id", Text, nullable=False),  # its question's, which an edit or a resumption shares
    Column("cause", Text, nullable=False),  # its question's key in the inbox
    Column("state", Text, nullable=False),  # as last seen
    Column("changed_at", Instant, nullable=False),
    Index("a2a_tasks_by_person", "org", "person_id", "changed_at"),
    info={"expires": lambda row, old: (row.changed_at < old.cutoff) & ~old.is_awaited(row.asked_id)},
)

messages = Table(
    "a2a_messages",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("id", Text, nullable=False),
    Column("person_id", Text, nullable=False),
    Column("task", Text, nullable=False),
    Column("said", JSON, nullable=False),  # the client's own id for it, and its text
    Column("presses", JSON, nullable=False),  # the keys in the inbox of those that it stands for
    Column("sent_at", Instant, nullable=False),
    Index("a2a_messages_by_id", "org", "id", unique=True),
    Index("a2a_messages_by_task", "org", "task"),
    info={"goes_with": {"a2a_tasks.id": "task"}},
)
