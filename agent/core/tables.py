"""The agent's own records. They live in the state database, not in the CRM."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

metadata = MetaData()


class Instant(TypeDecorator[datetime]):
    """A moment, stored in UTC. SQLite would otherwise drop the zone and keep the local time."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


amendments = Table(
    "amendments",
    metadata,
    Column("org", Text, primary_key=True),
    Column("person_id", Text, primary_key=True),
    Column("changes", JSON, nullable=False),
    info={"stays": "for good", "governs": True},
)

# The Scopes that each person has had, by the fingerprints that things are stored under.
clearances = Table(
    "clearances",
    metadata,
    Column("org", Text, primary_key=True),
    Column("person_id", Text, primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    Column("owners", JSON(none_as_null=True)),  # empty for the whole organisation
    info={"stays": "until its person is erased"},
)

# A conversation has a new thread whenever its person may no longer see all that the last one has read.
threads = Table(
    "threads",
    metadata,
    Column("org", Text, primary_key=True),
    Column("thread", Text, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("number", Integer, nullable=False),  # within the conversation, from 0
    Column("clearance", Text, nullable=False),  # the fingerprint of the widest Scope that it was asked in
    Column("read", JSON, nullable=False),  # the ids of its records by table, and its documents' digests
    Index("threads_by_conversation", "org", "conversation"),
)

exchanges = Table(
    "exchanges",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("thread", Text, nullable=False),
    Column("question_id", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("answer", JSON, nullable=False),
    Column("checkpoint_id", Text),  # where the model's memory stood after it, if the model took part
    Column("person_id", Text),
    Column("private", Boolean),
    Column("asked_at", Instant),
    Index("exchanges_by_thread", "org", "thread", "id"),
)

results = Table(
    "results",
    metadata,
    Column("org", Text, primary_key=True),
    Column("thread", Text, primary_key=True),
    Column("sql_id", Text, primary_key=True),
    Column("sql", Text, nullable=False),
    Column("result", JSON(none_as_null=True)),  # empty until the query has run
)
