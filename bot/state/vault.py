"""Seals the secrets that have to be stored, with a key that is in no database and no backup."""

import base64
import hashlib
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from agent.core.errors import InputRefused
from bot.state.disk import write_whole

if TYPE_CHECKING:
    from cryptography.fernet import MultiFernet

KEY_FILE = "secret.key"


class Locked(InputRefused):
    """The secret was sealed with a key that is not here."""


class Vault:
    """Keep what `seal` gives in a column of the row that needs it, so that the two commit and go together."""

    def __init__(self, folder: Path, key: str | None = None) -> None:
        """A given key seals. What the folder's own key sealed earlier still opens."""
        self.file, self._given = folder / KEY_FILE, key

    def seal(self, secret: str) -> str:
        if not self._keys():
            self._make_key()
        return self._cipher().encrypt(secret.encode(errors="surrogateescape")).decode()

    def unseal(self, sealed: str) -> str:
        from cryptography.fernet import InvalidToken

        try:
            if self._keys():
                return self._cipher().decrypt(sealed).decode(errors="surrogateescape")
        except InvalidToken:
            pass
        raise Locked(
            f"Its secret was sealed with another key. Copy {KEY_FILE} from the home where it was added to "
            f"{self.file.parent}, or set SALESCOACH_SECRET_KEY to what that file holds."
        )

    def _keys(self) -> list[str]:
        own = self.file.read_text("utf-8").strip() if self.file.exists() else None
        return [key for key in (self._given, own) if key]

    def _make_key(self) -> None:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.file.with_suffix(".lock")):
            if not self._keys():
                write_whole(self.file, f"{secrets.token_urlsafe(32)}\n".encode())

    def _cipher(self) -> "MultiFernet":
        from cryptography.fernet import Fernet, MultiFernet

        digests = (hashlib.sha256(key.encode()).digest() for key in self._keys())
        return MultiFernet([Fernet(base64.urlsafe_b64encode(digest)) for digest in digests])
