"""What a command said of the change that it made, for an attempt that has to say it again."""

from sqlalchemy import Engine, select

from agent.core.upserts import add_once
from bot.state.tables import announcements


class Announcements:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def keep(self, org: str, event_key: str, text: str) -> None:
        with self._engine.begin() as connection:
            add_once(connection, announcements, org=org, event=event_key, text=text)

    def of(self, org: str, event_key: str) -> str | None:
        with self._engine.connect() as connection:
            text: str | None = connection.scalar(
                select(announcements.c.text).filter_by(org=org, event=event_key)
            )
        return text
