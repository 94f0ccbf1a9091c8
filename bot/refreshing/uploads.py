"""Files that admins have sent, kept track of so that a button or a later message can add options."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import Engine, select

from adapters.chat.messages import Attachment, Place
from agent.core.upserts import add_once
from agent.text.language import Language
from bot.refreshing.tables import uploads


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


class Uploads:
    """Those of one DM."""

    def __init__(self, engine: Engine, org: str, place: Place) -> None:
        self._engine = engine
        self._here = {"org": org, "chat": place.under(None).key}

    def keep(self, upload: Upload) -> Upload:
        """As it was first kept, so that a repeat of it runs with the same options."""
        stored = _UPLOAD.dump_python(upload, mode="json")
        with self._engine.begin() as connection:
            add_once(connection, uploads, **self._here, id=upload.id, message=upload.message, upload=stored)
        return self.latest(id=upload.id) or upload

    def latest(self, **having: str) -> Upload | None:
        found = select(uploads.c.upload).filter_by(**self._here, **having).order_by(uploads.c.number.desc())
        with self._engine.connect() as connection:
            stored = connection.scalar(found.limit(1))
        return _UPLOAD.validate_python(stored) if stored else None
