"""Note what each thread has read.

A stored citation names no document, so it is traced by its file's name and its words.
"""

from collections import Counter
from functools import cache
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_GONE = "gone"  # no document has this digest


def upgrade() -> None:
    threads = op.create_table(
        "threads",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("thread", sa.Text(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("clearance", sa.Text(), nullable=False),
        sa.Column("read", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("org", "thread"),
    )
    op.create_index("threads_by_conversation", "threads", ["org", "conversation"])
    read = _documents_by_thread()
    named = _records_by_thread()
    numbers: Counter[tuple[str, str]] = Counter()
    rows = []
    for (org, thread), documents in read.items():
        conversation, _, clearance = thread.rpartition("#")
        row = {"conversation": conversation, "number": numbers[org, conversation], "clearance": clearance}
        records = named.get((org, thread), {}) | ({"documents": sorted(documents)} if documents else {})
        rows.append({"org": org, "thread": thread, "read": records, **row})
        numbers[org, conversation] += 1
    op.bulk_insert(threads, rows)
    _mark_memories(read)


def _documents_by_thread() -> dict[tuple[str, str], set[str]]:
    """The thread that was last spoken in comes last."""
    exchanges = sa.table(
        "exchanges", *map(sa.column, ("id", "org", "thread")), sa.column("answer", sa.JSON)
    ).c
    cited = sa.select(exchanges.org, exchanges.thread, exchanges.answer["citations"]).order_by(exchanges.id)
    digest_of = cache(_digest_of)
    read: dict[tuple[str, str], set[str]] = {}
    for org, thread, citations in op.get_bind().execute(cited).all():
        passages = (each for each in citations or () if each["kind"] == "document")
        new = {digest_of(each["source"], each["quote"]) for each in passages}
        read[org, thread] = read.pop((org, thread), set()) | new
    return read


def _records_by_thread() -> dict[tuple[str, str], dict[str, Any]]:
    """As each thread's summary has them."""
    texts = (sa.column(name, sa.Text) for name in ("org", "learned_in", "kind"))
    memories = sa.table("memories", *texts, sa.column("records", sa.JSON))
    summaries = op.get_bind().execute(sa.select(memories).filter_by(kind="summary"))
    return {(row.org, row.learned_in): row.records for row in summaries}


def _digest_of(name: str, quote: str) -> str:
    holder = sa.text(
        "SELECT d.digest FROM knowledge_documents d JOIN knowledge_passages p ON p.document = d.id "
        "WHERE d.name = :name AND p.text = :quote"
    )
    return op.get_bind().scalar(holder, {"name": name, "quote": quote}) or _GONE


def _mark_memories(read: dict[tuple[str, str], set[str]]) -> None:
    """Those in the model's words. A person's own words have no owners."""
    memories = sa.table(
        "memories",
        *map(sa.column, ("org", "id", "learned_in")),
        *(sa.column(name, sa.JSON) for name in ("owners", "records")),
    )
    for row in op.get_bind().execute(sa.select(memories)).all():
        if row.owners != [] and (documents := read.get((row.org, row.learned_in))):
            records: dict[str, Any] = row.records | {"documents": sorted(documents)}
            op.get_bind().execute(memories.update().filter_by(org=row.org, id=row.id).values(records=records))
