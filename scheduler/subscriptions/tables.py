"""The scheduler's records, in the state database."""

from sqlalchemy import JSON, Column, ColumnElement, Date, Index, MetaData, Table, Text, exists

metadata = MetaData()

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("subscription", JSON, nullable=False),
    Column("trouble", Text),  # why the last one did not go out
    info={"stays": "until it is ended"},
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
    info={
        "expires": lambda row, old: (row.day < old.cutoff.date()) & row.thread.is_not(None) & ~_is_yardstick()
    },
)

snoozes = Table(
    "snoozes",
    metadata,
    Column("org", Text, primary_key=True),
    Column("subscription_id", Text, primary_key=True),
    Column("customer_id", Text, primary_key=True),
    Column("until", Date, nullable=False),
    Column("level", Text, nullable=False),
    info={"expires": lambda row, old: row.until < old.cutoff.date()},
)


def _is_yardstick() -> ColumnElement[bool]:
    """A subscription's last briefing, which the next is compared with."""
    later = runs.alias()
    same = later.c.subscription_id == runs.c.subscription_id
    is_last = ~exists().where(same, later.c.day > runs.c.day, later.c.thread.is_not(None)).correlate(runs)
    return is_last & exists().where(subscriptions.c.id == runs.c.subscription_id).correlate(runs)
