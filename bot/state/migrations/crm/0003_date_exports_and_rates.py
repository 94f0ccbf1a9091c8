"""Date exports and exchange rates, and add probabilities, last activity, team quotas and planned meetings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_IMPORTED = (
    "people",
    "customers",
    "contacts",
    "products",
    "opportunities",
    "tasks",
    "conversations",
    "orders",
    "quotas",
)


def upgrade() -> None:
    op.add_column("opportunities", sa.Column("probability", sa.Float(), nullable=True))
    op.add_column("opportunities", sa.Column("last_activity_on", sa.Date(), nullable=True))
    op.add_column("opportunities", sa.Column("first_exported_at", sa.DateTime(), nullable=True))
    op.add_column("quotas", sa.Column("covers", sa.Text(), nullable=True))
    op.add_column("conversations", sa.Column("is_planned", sa.Boolean(), nullable=True))
    for table in _IMPORTED:
        op.add_column(table, sa.Column("exported_at", sa.DateTime(), nullable=True))
    op.create_table(
        "exports",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("exported_at", sa.DateTime(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("is_full", sa.Boolean(), nullable=False),
        sa.Column("columns", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("org", "kind", "exported_at"),
    )
    op.create_table(
        "left_out_columns",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("header", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("org", "kind", "header"),
    )
    op.create_table(
        "exchange_rates",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("starts_on", sa.Date(), nullable=False),
        sa.Column("rate", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("org", "currency", "starts_on"),
    )
    op.create_table(
        "unaudited_imports",
        sa.Column("org", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("entry", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("org", "id"),
    )
    if op.get_bind().dialect.name != "sqlite":
        return  # a server's copy starts empty
    # Rates were kept with each set of headers. The one written last now holds for the organisation.
    op.execute(
        "INSERT OR REPLACE INTO exchange_rates SELECT org, rate.key, '0001-01-01', rate.value "
        "FROM import_choices, json_each(choices, '$.rates') AS rate ORDER BY import_choices.rowid"
    )
    op.execute("UPDATE import_choices SET choices = json_remove(choices, '$.rates')")
    # Only the time of importing was kept. The deals are at least as new as the latest of them.
    op.execute(
        "UPDATE opportunities AS deal SET exported_at = latest.day || ' 00:00:00.000000' FROM ("
        "SELECT org, date(max(opened_on), '-1 day') AS day FROM opportunities JOIN organisations USING (org) "
        "WHERE opened_on <= refreshed_at GROUP BY org) AS latest WHERE latest.org = deal.org"
    )
