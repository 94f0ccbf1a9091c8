"""Alembic runs this file for each command."""

from typing import Literal

from alembic import context

from agent.core.tables import Instant


def _render(kind: str, item: object, _: object) -> str | Literal[False]:
    """A migration must not import the product, which will have moved on."""
    return "sa.DateTime()" if kind == "type" and isinstance(item, Instant) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=context.config.attributes["tables"],
    render_item=_render,
)
with context.begin_transaction():
    context.run_migrations()
