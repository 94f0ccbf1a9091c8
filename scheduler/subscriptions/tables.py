"""The scheduler's records, in the state database."""

from sqlalchemy import JSON, Column, Date, Index, MetaData, Table, Text

metadata = MetaData()

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("subscription", JSON, nullable=False),
    Column("trouble", Text),  # why the last one did not go out
)

# One row for each subscription and day. Adding it is what claims that day's delivery.
runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("subscription_id", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("worker", Text, nullable=False),
    Column("content", JSON(none_as_null=True)),  # fixed before the first attempt to send it
    Column("thread", Text),  # set once it is sent: the key of the place of replies to it
    Column("place", JSON(none_as_null=True)),  # that place
    Index("runs_by_subscription", "subscription_id", "day"),
    Index("runs_by_thread", "thread"),
)

snoozes = Table(
    "snoozes",
    metadata,
    Column("org", Text, primary_key=True),
    Column("subscription_id", Text, primary_key=True),
    Column("customer_id", Text, primary_key=True),
    Column("until", Date, nullable=False),
    Column("level", Text, nullable=False),
)
