"""Add call findings and changes."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "call_findings",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=True),
        sa.Column("finding", sa.Text(), nullable=True),
        sa.Column("resolved", sa.Boolean(), nullable=True),
        sa.Column("quote", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("org", "id"),
    )
    op.create_index(
        "call_findings_by_conversation_id", "call_findings", ["org", "conversation_id"], unique=False
    )
    op.create_table(
        "export_headers",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("headers", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("org", "kind"),
    )
    op.create_table(
        "local_changes",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("is_new", sa.Boolean(), nullable=False),
        sa.Column("ours", sa.JSON(), nullable=False),
        sa.Column("base", sa.JSON(), nullable=False),
        sa.Column("theirs", sa.JSON(), nullable=False),
        sa.Column("sent", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("org", "kind", "id"),
    )
    op.create_table(
        "update_receipts",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("org", "id"),
    )
    op.add_column("conversations", sa.Column("file_name", sa.Text(), nullable=True))
    op.add_column("conversations", sa.Column("file_digest", sa.Text(), nullable=True))
    op.add_column("conversations", sa.Column("analysed_at", sa.DateTime(), nullable=True))
    op.add_column("customers", sa.Column("buying_intent", sa.Text(), nullable=True))
    op.add_column("deal_dimensions", sa.Column("conversation_id", sa.Text(), nullable=True))
