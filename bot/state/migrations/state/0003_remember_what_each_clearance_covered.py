"""Remember what each clearance covered.

Until now only a Scope's fingerprint was kept with a message. Turns and briefings have the Scopes themselves.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    clearances = op.create_table(
        "clearances",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("owners", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("org", "person_id", "fingerprint"),
    )
    used = set(_used())
    known = dict(_named(scope["org"], scope["owners"]) for scope in _kept_scopes())
    known |= dict(_named(org, owners) for org, person, _ in used for owners in (None, [person]))
    rows = [
        {"org": org, "person_id": person, "fingerprint": fingerprint, "owners": known[fingerprint]}
        for org, person, fingerprint in used
        if fingerprint in known
    ]
    op.bulk_insert(clearances, rows)


def _used() -> Iterator[tuple[str, str, str]]:
    """Each organisation, person and fingerprint that something is stored under."""
    for table, column in (("web_messages", "clearance"), ("a2a_tasks", "clearance"), ("exchanges", "thread")):
        found = f"SELECT DISTINCT org, person_id, {column} FROM {table} WHERE person_id IS NOT NULL"
        for org, person, key in op.get_bind().execute(sa.text(found)):
            yield org, person, key.rpartition("#")[2]


def _kept_scopes() -> Iterator[dict[str, Any]]:
    turns = sa.table("turns", sa.column("turn", sa.JSON))
    runs = sa.table("runs", sa.column("content", sa.JSON))
    for scope in (turns.c.turn["audience"]["scope"], runs.c.content["scope"]):
        yield from filter(None, op.get_bind().scalars(sa.select(scope)))


def _named(org: str, owners: list[str] | None) -> tuple[str, list[str] | None]:
    owners = owners and sorted(owners)
    return hashlib.sha256(json.dumps([org, owners]).encode()).hexdigest()[:32], owners
