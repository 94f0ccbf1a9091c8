"""Sources and uploads, in the state database."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()

sources = Table(
    "sources",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("location", Text, nullable=False),  # of a sealed URL, what may be shown
    Column("sealed", Text),  # the whole URL, if more of it might be a secret
    Column("seconds", Integer, nullable=False),
    Column("full", Boolean, nullable=False),
    Column("status", JSON, nullable=False),
    info={
        "stays": "until it is removed",
        "withdrawn_by": {"remove source": lambda entry: {"id": entry.detail["source"]}},
    },
)

# One row for each try at importing what an admin sent. The files themselves stay with the platform.
uploads = Table(
    "uploads",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("id", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("message", Text, nullable=False),
    Column("upload", JSON, nullable=False),
    Index("uploads_by_id", "org", "chat", "id", unique=True),
    info={"expires": lambda row, old: row.upload["sent_at"].as_string() < old.cutoff.date().isoformat()},
)
