"""Where memories are kept, in the state database."""

from sqlalchemy import JSON, Column, Index, MetaData, Table, Text

from agent.core.tables import Instant

metadata = MetaData()

memories = Table(
    "memories",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("person_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("learned_at", Instant, nullable=False),
    Column("room", Text),  # empty if it was learned in private
    Column("owners", JSON(none_as_null=True)),  # the Scope that it was drawn from
    Column("records", JSON, nullable=False),
    Column("learned_in", Text, nullable=False),  # a thread, which it may outlive
    Column("question_id", Text),
    Column("told_at", Instant),  # until then it is not recalled
    Column("thread", Text),  # only a summary has one, and so goes when its thread does
    Index("memories_by_person", "org", "person_id"),
    info={"stays": "until it is forgotten"},
)

# What a thread's summary is made from.
digests = Table(
    "digests",
    metadata,
    Column("org", Text, primary_key=True),
    Column("thread", Text, primary_key=True),
    Column("person_id", Text, nullable=False),
    Column("lines", JSON(none_as_null=True)),  # empty for good, once something in the thread was forgotten
    Column("quiet_since", Instant),  # set while a model has yet to summarise it
    Index("digests_by_quiet", "org", "quiet_since"),
    Index("digests_by_person", "org", "person_id"),
)
