"""Where proposals are kept, in the state database, and what has to commit with the CRM's own rows."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, MetaData, Table, Text

from agent.core.tables import Instant

metadata = MetaData()
crm_metadata = MetaData()  # in the built-in CRM's database

proposals = Table(
    "proposals",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("thread", Text, nullable=False),
    Column("person_id", Text, nullable=False),
    Column("question_id", Text, nullable=False),
    Column("wording", Text, nullable=False),  # a digest of the question, which an edit changes
    Column("proposal", JSON, nullable=False),
    Column("status", Text, nullable=False),
    Column("receipt", Text),
    Column("place", Text),  # where it was last decided on, for the audit log
    Column("proposed_at", Instant, nullable=False),
    Index("proposals_by_thread", "org", "thread"),
    Index("proposals_by_question", "org", "question_id"),
    Index("proposals_by_status", "org", "status"),
    info={"stays": "until its person is erased"},
)
reminders = Table(
    "reminders",
    metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("person_id", Text, nullable=False),  # the reader
    Column("set_by", Text, nullable=False),
    Column("proposal_id", Text, nullable=False),
    Column("reminder", JSON, nullable=False),
    Column("due_at", Instant, nullable=False),
    Column("status", Text, nullable=False),  # set, held until the CRM has its task, dismissed or over
    Index("reminders_by_time", "org", "status", "due_at"),
    info={"expires": lambda row, old: row.status.in_(("over", "dismissed")) & (row.due_at < old.cutoff)},
)
webhook_calls = Table(  # the outbox, named after its first destination
    "webhook_calls",
    metadata,
    Column("id", Integer, primary_key=True),  # the order in which they go
    Column("org", Text, nullable=False),
    Column("proposal_id", Text, nullable=False),
    Column("event", Text, nullable=False),  # apply or undo
    Column("destination", Text, nullable=False, server_default="webhook"),
    Column("body", JSON, nullable=False),  # emptied once the proposal has the result
    Column("result", JSON(none_as_null=True)),  # likewise
    Column("receipt", Text, nullable=False),
    Column("detail", Text),
    Column("attempts", Integer, nullable=False, default=0),
    Column("due_at", Instant, nullable=False),
    Column("to_tell", Boolean, nullable=False, default=False),  # the asker has not heard how it ended
    Index("webhook_calls_by_receipt", "org", "receipt"),
    info={"stays": "for good"},
)

update_receipts = Table(
    "update_receipts",
    crm_metadata,
    Column("org", Text, primary_key=True),
    Column("id", Text, primary_key=True),  # the proposal's
    Column("status", Text, nullable=False),  # applied, stale or undone
    Column("history", JSON, nullable=False),  # the ids that it added to opportunity_changes
)
local_changes = Table(  # what the company's CRM does not have yet. Each JSON value is by column
    "local_changes",
    crm_metadata,
    Column("org", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("is_new", Boolean, nullable=False),
    Column("ours", JSON, nullable=False),
    Column("base", JSON, nullable=False),  # what the company's CRM had when ours was approved
    Column("theirs", JSON, nullable=False),  # what it had in the latest export
    Column("sent", JSON),  # what has left, by the webhook or in a file
)
export_headers = Table(
    "export_headers",
    crm_metadata,
    Column("org", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("headers", JSON, nullable=False),  # by field, as in the latest import
)
