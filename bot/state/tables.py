"""The bot's own records, in the state database."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, MetaData, Table, Text, text

from agent.core.tables import Instant

metadata = MetaData()

OPEN = ("waiting", "running")
_RUNNING = text("state = 'running'")

inbox = Table(
    "inbox",
    metadata,
    Column("id", Integer, primary_key=True),  # the order of arrival
    Column("org", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("platform", Text, nullable=False),
    Column("event", JSON, nullable=False),
    Column("received_at", Instant, nullable=False),
    Column("state", Text, nullable=False),  # waiting, running, done or failed
    Column("worker", Text, nullable=False),
    Column("attempts", Integer, nullable=False),  # starts, but for those that were handed back
    Column("lane", Text, nullable=False, server_default=""),  # events in one lane are handled in order
    Column("conversation", Text),  # the one that its turn is adding to
    Column("stopped", Boolean, nullable=False, server_default="0"),
    Column("failure", Text),  # why it was set aside
    Index("inbox_by_key", "org", "key", unique=True),
    Index("inbox_by_state", "state"),
    Index("inbox_by_lane", "org", "lane", "state"),
    # Whatever races there are between workers, the database itself allows one turn at a time.
    Index("inbox_lane_taken", "org", "lane", unique=True, sqlite_where=_RUNNING, postgresql_where=_RUNNING),
    Index(
        "inbox_conversation_taken",
        "org",
        "conversation",
        unique=True,
        sqlite_where=_RUNNING,
        postgresql_where=_RUNNING,
    ),
    info={
        "expires": lambda row, old: (
            (row.received_at < old.cutoff)
            & row.state.not_in(OPEN)
            & ~old.is_awaited(row.event["id"].as_string())
        )
    },
)

# The processes that share a PostgreSQL database. One whose lease has run out counts as dead.
workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("renewed_at", Instant, nullable=False),  # by the database's clock
    Column("seconds", Integer, nullable=False),
    info={"stays": "until its lease ends", "fleeting": True},
)

# Work that one process does for as long as it lives.
duties = Table(
    "duties",
    metadata,
    Column("org", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("worker", Text, nullable=False),
    info={"stays": "until another worker takes it over", "fleeting": True},
)

# A day of what platforms have said about people and rooms, for the caches of other processes.
news = Table(
    "news",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("platform", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("heard_by", Text, nullable=False),
    Column("heard_at", Instant, nullable=False),
    Index("news_by_time", "org", "heard_at"),
    info={"stays": "until later news clears it"},
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("cause", Text, nullable=False),  # the turn or briefing that the message is for
    Column("intended_at", Instant, nullable=False),
    Column("posted", JSON(none_as_null=True)),
    Column("finished", Boolean, nullable=False),
    Index("outbox_by_cause", "cause"),
    # With no such cause it stays: for a welcome, a reminder or a notice, nothing else stops a repeat.
    info={"goes_with": {"inbox.key": "cause", "turns.id": "cause", "runs.id": "cause"}},
)

# What a command said of the change that it made, for an attempt that has to say it again.
announcements = Table(
    "announcements",
    metadata,
    Column("org", Text, primary_key=True),
    Column("event", Text, primary_key=True),
    Column("text", Text, nullable=False),
    info={"goes_with": {"inbox.key": "event"}},
)

links = Table(
    "links",
    metadata,
    Column("org", Text, primary_key=True),
    Column("platform", Text, primary_key=True),
    Column("account", Text, primary_key=True),
    Column("person_id", Text, nullable=False),
    info={
        "stays": "until it is undone",
        "governs": True,
        "withdrawn_by": {
            "unlink": lambda entry: {"person_id": entry.detail["of"]},
            # Linking takes the account from the person that it had before.
            "link": lambda entry: dict(
                zip(("platform", "account"), entry.detail["account"].split(":", 1), strict=True)
            ),
        },
    },
)

# Colleagues who have written to the bot, so that an admin can link the unknown ones.
accounts = Table(
    "accounts",
    metadata,
    Column("org", Text, primary_key=True),
    Column("platform", Text, primary_key=True),
    Column("account", Text, primary_key=True),
    Column("workspace", Text, nullable=False),
    Column("profile", JSON, nullable=False),
    info={"stays": "for good"},
)

bindings = Table(
    "bindings",
    metadata,
    Column("org", Text, primary_key=True),
    Column("chat", Text, primary_key=True),
    Column("team", Text, nullable=False),
    info={
        "stays": "until it is undone",
        # Binding takes the room from the team that it had before.
        "withdrawn_by": dict.fromkeys(("bind", "unbind"), lambda entry: {"chat": entry.place}),
    },
)

# The conversation that a DM's next top-level message continues.
topics = Table(
    "topics",
    metadata,
    Column("org", Text, primary_key=True),
    Column("chat", Text, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("active_at", Instant, nullable=False),
    info={"expires": "active_at"},
)

# Whose plain follow-ups the bot answers in a channel's thread. Nobody's, once others have joined in.
partners = Table(
    "partners",
    metadata,
    Column("org", Text, primary_key=True),
    Column("thread", Text, primary_key=True),
    Column("account", Text),
    info={"stays": "until its person is erased"},
)

turns = Table(
    "turns",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("posted_in", Text),  # the channel thread in which anyone can read it
    Column("answered_at", Instant, nullable=False),
    Column("turn", JSON, nullable=False),
    Index("turns_by_thread", "org", "posted_in", "answered_at"),
    info={
        "expires": lambda row, old: (
            (row.answered_at < old.cutoff) & ~old.is_awaited(row.turn["message"]["id"].as_string())
        )
    },
)

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Column("person", Text),  # empty for whoever runs the command line
    Column("action", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("detail", JSON, nullable=False),
    Index("audit_by_time", "org", "at"),
    info={"stays": "for good"},
)
