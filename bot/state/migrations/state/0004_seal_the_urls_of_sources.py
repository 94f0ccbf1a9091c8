"""Seal the URLs of sources."""

import sqlalchemy as sa
from alembic import context, op
from yarl import URL

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("sources", sa.Column("sealed", sa.Text(), nullable=True))
    sources = sa.table("sources", sa.column("location"), sa.column("sealed"))
    for location in op.get_bind().scalars(sa.select(sources.c.location).distinct()).all():
        if location.startswith(("http://", "https://")):
            url = URL(location)
            name = f"/{url.name}" if url.name.lower().endswith((".csv", ".tsv", ".xlsx")) else ""
            if location != f"{url.origin()}{name}":
                sealed = context.config.attributes["vault"].seal(location)
                hidden = {"location": f"{url.origin()}/…{name}", "sealed": sealed}
                op.execute(sources.update().where(sources.c.location == location).values(hidden))
                context.config.attributes["has_sealed"] = True
