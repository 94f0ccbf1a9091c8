"""What one sync did."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from datetime import datetime

from agent.crm.importing.messages import Message, in_language
from agent.crm.importing.report import SheetReport, UnusualLoss
from agent.text.language import Language
from bot.refreshing.sync.messages import say


@dataclass
class Tally:
    object: str  # its label
    kind: str
    rows: int = 0  # that were read
    added: int = 0
    updated: int = 0
    removed: int = 0


@dataclass
class SyncReport:
    crm: str
    title: str
    synced_at: datetime
    is_whole: bool = False
    objects: list[Tally] = field(default_factory=list)
    written: int = 0
    waiting: int = 0  # approved changes that the CRM does not have yet
    requests: int = 0
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # which `doctor` repeats until the next whole read
    held: list[str] = field(default_factory=list)  # losses that an admin has to confirm
    sheets: list[SheetReport] = field(default_factory=list)

    @property
    def loss(self) -> str:
        """Empty unless an admin has to confirm one."""
        return Message.of(lambda language: " ".join(in_language(each, language) for each in self.held))

    def refuse_if_held(self) -> None:
        if self.held:
            raise UnusualLoss(self.loss)

    def as_json(self) -> dict[str, object]:
        told = {name: value for name, value in asdict(self).items() if name not in ("sheets", "title")}
        return told | {"synced_at": self.synced_at.isoformat(timespec="seconds")}

    def lines(self, language: Language = "en") -> Iterator[str]:
        """Plain text, which holds words from the CRM."""
        changed = [say("tally", **vars(it)) for it in self.objects if it.added or it.updated or it.removed]
        writes = [say("writes", written=self.written, waiting=self.waiting)] * bool(
            self.written or self.waiting
        )
        ending = say("synced" if changed else "unchanged", crm=self.title, requests=self.requests)
        for line in (*changed, *writes, *self.notes, *self.warnings, *[ending] * (not self.held)):
            yield in_language(line, language)
