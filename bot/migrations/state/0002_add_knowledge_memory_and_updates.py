"""Add knowledge memory and updates."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "usage",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("tokens", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("org", "message"),
    )
    op.create_index("usage_by_person", "usage", ["org", "person_id", "day"], unique=False)
    op.add_column("exchanges", sa.Column("person_id", sa.Text(), nullable=True))
    op.add_column("exchanges", sa.Column("private", sa.Boolean(), nullable=True))
    op.add_column("exchanges", sa.Column("asked_at", sa.DateTime(), nullable=True))
