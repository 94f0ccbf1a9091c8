"""The folders and URLs that exports are fetched from, and how each has fared."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import TypeAdapter
from sqlalchemy import Engine, Row, select
from yarl import URL

from agent.core.errors import InputRefused
from agent.core.rows import fetch
from bot.refreshing.child_process import Failure
from bot.refreshing.importing import SUFFIXES
from bot.refreshing.tables import sources
from bot.state.records import Records
from bot.state.vault import Locked, Vault

_UNITS = {"d": 86400, "h": 3600, "m": 60}
_RETRY_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class Version:
    """One export, as it was when it was last looked at."""

    name: str
    order: tuple[datetime, datetime]  # the greater is the newer
    exported_at: datetime
    size: int = 0
    digest: str = ""
    validators: dict[str, str] = field(default_factory=dict)  # headers that ask a server whether it changed


@dataclass(frozen=True)
class Status:
    added_at: datetime
    checked_at: datetime | None = None
    imported_at: datetime | None = None
    imports: int = 0
    taken: dict[str, Version] = field(default_factory=dict)  # the last of each series of exports
    remark: str = ""
    failure: Failure | None = None
    failing_since: datetime | None = None
    told: bool = False


@dataclass(frozen=True)
class Source:
    org: str
    id: str
    location: str
    seconds: int
    full: bool
    status: Status
    sealed: str | None = field(default=None, repr=False)

    @property
    def is_url(self) -> bool:
        return _is_url(self.location)

    @property
    def shown(self) -> str:
        return _shown(self.location)

    def address(self, vault: Vault) -> str:
        return vault.unseal(self.sealed) if self.sealed else self.location

    @property
    def every(self) -> str:
        return next(
            f"{self.seconds // size}{unit}" for unit, size in _UNITS.items() if not self.seconds % size
        )

    @property
    def state(self) -> str:
        if failure := self.status.failure:
            return "paused" if failure.trouble == "paused" else "failed"
        return "ok" if self.status.imported_at else "waiting"

    def is_due(self, now: datetime) -> bool:
        wait, status = timedelta(seconds=self.seconds), self.status
        if status.failure and status.failure.trouble in ("unreachable", "broken"):
            wait = min(wait, _RETRY_AFTER)
        return status.checked_at is None or not timedelta() <= now - status.checked_at < wait


_STATUS = TypeAdapter(Status)


@dataclass(frozen=True)
class Sources:
    records: Records
    vault: Vault

    def all(self) -> list[Source]:
        return sorted(map(_source, self.records.find(sources)), key=lambda source: source.status.added_at)

    def get(self, source_id: str) -> Source | None:
        return next((source for source in self.all() if source.id == source_id), None)

    def find(self, reference: str) -> Source:
        """By its id, or by what it was added as."""
        if source := self.get(reference) or self.get(_id(self.records.org, _normal(reference))):
            return source
        raise InputRefused("There is no such source. `salescoach sources list` shows their ids.")

    def add(self, given: str, every: str, *, full: bool) -> Source:
        """Adding it again changes its interval, password or `full`, and keeps what it has imported."""
        location = _normal(given)
        _check_exists(location)
        source_id = _id(self.records.org, location)
        settings = {"location": location, "sealed": None, "seconds": _seconds(every), "full": full}
        if _hides_something(location):
            settings |= {"location": _shown(location), "sealed": self.vault.seal(location)}
        status = _STATUS.dump_python(Status(self.records.clock()), mode="json")
        if not self.records.add_once(sources, id=source_id, **settings, status=status):
            self.records.change(sources, settings, id=source_id)
        return self.find(source_id)

    def remove(self, source: Source) -> None:
        self.records.remove(sources, id=source.id)

    def note(self, source: Source, status: Status) -> None:
        self.records.change(sources, {"status": _STATUS.dump_python(status, mode="json")}, id=source.id)

    @contextmanager
    def claim(self, source: Source, home: Path) -> Iterator[Source | None]:
        """The source as it stands now, or None if it is gone or another process has it in hand."""
        (folder := home / "sources").mkdir(exist_ok=True)
        try:
            held = FileLock(folder / f"{source.org}-{source.id}.lock").acquire(blocking=False)
        except Timeout:
            yield None
            return
        with held:
            yield self.get(source.id)


def locked_sources(engine: Engine, vault: Vault) -> list[str]:
    """Those of any organisation that the vault cannot open, as they are shown."""
    locked = []
    for source in map(_source, fetch(engine, select(sources))):
        try:
            source.address(vault)
        except Locked:
            locked.append(source.shown)
    return locked


def _source(row: Row[Any]) -> Source:
    status = _STATUS.validate_python(row.status)
    return Source(row.org, row.id, row.location, row.seconds, row.full, status, row.sealed)


def _shown(location: str) -> str:
    """Of a URL only the host and the file's name, since any other part may be the secret."""
    if not _is_url(location):
        return location
    url = URL(location)
    return f"{url.origin()}/…" + (f"/{url.name}" if url.name.lower().endswith(SUFFIXES) else "")


def _hides_something(location: str) -> bool:
    return _is_url(location) and _shown(location).replace("/…", "") != location


def _is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def _normal(given: str) -> str:
    """No refusal repeats an address, which may hold a password."""
    if "://" not in given and given.strip():
        return str(Path(given).expanduser().resolve())
    try:
        url = URL(given.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputRefused(
            "A source is a folder, a file, or a URL that begins with https:// or http://. "
            "In a password, write # as %23, / as %2F and ? as %3F."
        )
    return url.scheme + given.strip()[len(url.scheme) :]  # as typed, for a signature in it to hold


def _check_exists(location: str) -> None:
    if not (_is_url(location) or Path(location).exists()):
        raise InputRefused("There is no such folder or file. Check the name; a URL begins with https://.")


def _id(org: str, location: str) -> str:
    public = str(URL(location).with_user(None)) if _is_url(location) else location
    return hashlib.sha256(f"{org}\n{public}".encode(errors="replace")).hexdigest()[:6]


def _seconds(every: str) -> int:
    found = re.fullmatch(r"([1-9][0-9]{0,3}) ?([mhd])", every.strip().lower())
    if not found:
        raise InputRefused(
            f"--every cannot be {every!r}. Give minutes, hours or days, such as 15m, 1h or 1d."
        )
    return int(found[1]) * _UNITS[found[2]]
