"""What a command said of the change that it made, for an attempt that has to say it again."""

from dataclasses import dataclass

from bot.state.records import Records
from bot.state.tables import announcements


@dataclass(frozen=True)
class Announcements:
    records: Records

    def keep(self, event_key: str, text: str) -> None:
        self.records.add_once(announcements, event=event_key, text=text)

    def of(self, event_key: str) -> str | None:
        return next((row.text for row in self.records.find(announcements, event=event_key)), None)
