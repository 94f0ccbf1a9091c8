"""Send changes to a connected CRM."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "webhook_calls", sa.Column("destination", sa.Text(), server_default="webhook", nullable=False)
    )
    op.add_column("webhook_calls", sa.Column("result", sa.JSON(none_as_null=True), nullable=True))
