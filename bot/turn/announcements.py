"""What a command said of the change that it made, for an attempt that has to say it again."""

from dataclasses import dataclass

from sqlalchemy import select

from agent.core.upserts import add_once
from bot.state.records import Records
from bot.state.tables import announcements


@dataclass(frozen=True)
class Announcements:
    records: Records

    def keep(self, event_key: str, text: str) -> None:
        with self.records.engine.begin() as connection:
            add_once(connection, announcements, org=self.records.org, event=event_key, text=text)

    def of(self, event_key: str) -> str | None:
        with self.records.engine.connect() as connection:
            text: str | None = connection.scalar(
                select(announcements.c.text).filter_by(org=self.records.org, event=event_key)
            )
        return text
