"""Files that admins have sent, kept track of so that a button or a later message can add options."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import select

from adapters.chat.messages import Attachment
from agent.text.language import Language
from bot.refreshing.tables import uploads
from bot.state.records import Records


@dataclass(frozen=True)
class Upload:
    """One try at importing a message's files. With no files, it holds options for the next that come."""

    id: str
    cause: str  # the event that asked for this try
    message: str  # the one that brought the files
    files: tuple[Attachment, ...]
    sent_at: datetime
    words: tuple[str, ...]  # its options
    language: Language
    is_retry: bool = False

    @property
    def lasting_words(self) -> tuple[str, ...]:
        """The options that the next try starts from."""
        return tuple(word for word in self.words if word not in ("--dry-run", "--force"))


_UPLOAD = TypeAdapter(Upload)


@dataclass(frozen=True)
class Uploads:
    records: Records
    chat: str  # the key of a DM

    def keep(self, upload: Upload) -> Upload:
        """As it was first kept, so that a repeat of it runs with the same options."""
        stored = _UPLOAD.dump_python(upload, mode="json")
        self.records.add_once(uploads, chat=self.chat, id=upload.id, message=upload.message, upload=stored)
        return self.latest(id=upload.id) or upload

    def latest(self, **having: str) -> Upload | None:
        found = select(uploads.c.upload).filter_by(org=self.records.org, chat=self.chat, **having)
        latest = self.records.read(found.order_by(uploads.c.number.desc()).limit(1))
        return _UPLOAD.validate_python(latest[0].upload) if latest else None
