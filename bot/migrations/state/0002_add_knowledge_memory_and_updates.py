"""Add knowledge memory and updates."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("exchanges", sa.Column("person_id", sa.Text(), nullable=True))
    op.add_column("exchanges", sa.Column("private", sa.Boolean(), nullable=True))
    op.add_column("exchanges", sa.Column("asked_at", sa.DateTime(), nullable=True))
