"""Keep a company's own fields, its CRM's list of stages, and what a sync needs to date history."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_WHOLE_NUMBERS = {
    "customers": "employees",
    "conversations": "duration_minutes",
    "orders": "quantity",
    "transcripts": "offset_seconds",
}


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":  # whose integers are as wide already
        for table, column in _WHOLE_NUMBERS.items():
            op.alter_column(table, column, type_=sa.BigInteger())
    for table in ("customers", "contacts", "products", "opportunities", "tasks", "conversations", "orders"):
        op.add_column(table, sa.Column("custom", sa.Text(), nullable=True))
    op.create_table(
        "custom_fields",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=True),
        sa.Column("revision", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("org", "id"),
    )
    op.add_column("organisations", sa.Column("synced_since", sa.Date(), nullable=True))
    op.create_table(
        "past_values",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("history", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("org", "id"),
    )
    op.create_table(
        "synced_ids",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("object", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("org", "object", "id"),
    )
    op.create_table(
        "stated_stages",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("probability", sa.Float(), nullable=True),
        sa.Column("forecast_category", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("org", "position"),
    )
