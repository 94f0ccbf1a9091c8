"""Where documents and their passages are kept, in the state database."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text

from agent.core.tables import Instant

metadata = MetaData()

# Each change writes a new revision first: that puts writers in a queue, and tells readers to catch up.
revisions = Table(
    "knowledge_revisions",
    metadata,
    Column("org", Text, primary_key=True),
    Column("revision", Text, nullable=False),
    info={"stays": "for good"},
)

# A space with no row, or no teams, is open to the organisation.
spaces = Table(
    "knowledge_spaces",
    metadata,
    Column("org", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("teams", JSON, nullable=False),
    info={"stays": "for good"},
)

# A row never changes: a new version, space or model comes under a new id.
documents = Table(
    "knowledge_documents",
    metadata,
    Column("id", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("space", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("origin", Text),  # the path that it was read from
    Column("digest", Text, nullable=False),
    Column("size", Integer, nullable=False),  # in passages
    Column("model", Text),  # that made its vectors
    Column("made_up", Boolean, nullable=False),
    Column("added_at", Instant, nullable=False),
    Index("knowledge_documents_by_name", "org", "name"),
    info={"stays": "until it is removed or superseded"},
)

passages = Table(
    "knowledge_passages",
    metadata,
    Column("document", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("section", Text, nullable=False),
    Column("page", Integer),
    Column("text", Text, nullable=False),
    info={"stays": "until its document is removed"},
)

# Packed arrays, so that a process loads a large base without reading or cutting any text.
entries = Table(
    "knowledge_entries",
    metadata,
    Column("document", Text, primary_key=True),
    Column("org", Text, nullable=False),
    Column("postings", LargeBinary, nullable=False),
    Column("lengths", LargeBinary, nullable=False),
    Column("vectors", LargeBinary),
    info={"stays": "until its document is removed"},
)
