"""Issuing, checking and revoking the secrets that stand for a person over HTTP."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, delete, insert, select

from agent.crm.people import Directory, Person
from bot.people.tables import tokens
from bot.state.records import Records

PREFIX = "sct_"
LINK_LASTS = timedelta(minutes=10)
DEMO_LINK_LASTS = timedelta(days=1)
SESSION_LASTS = timedelta(days=14)

Kind = Literal["token", "link", "session"]  # a link opens nothing: it is exchanged, once, for a session

_DEMO = "demo"  # the name of a link that is not spent


@dataclass(frozen=True)
class Token:
    id: str
    person_id: str
    kind: Kind
    name: str
    issued_at: datetime
    expires_at: datetime | None


_FIELDS = tokens.c["id", "person_id", "kind", "name", "issued_at", "expires_at"]


@dataclass(frozen=True)
class Tokens:
    records: Records

    def issue(
        self, person: Person, place: str, kind: Kind = "token", name: str = "", lasts: timedelta | None = None
    ) -> str:
        """The secret, which cannot be had again. `place` is where it was asked for, for the audit log."""
        records, secret = self.records, PREFIX + secrets.token_urlsafe(32)
        now = records.clock()
        token = Token(secrets.token_hex(4), person.id, kind, name, now, now + lasts if lasts else None)
        records.audit.record(None, f"issue {kind}", place, token=token.id, to=person.id)
        with records.engine.begin() as connection:
            connection.execute(delete(tokens).where(tokens.c.expires_at <= now))
            connection.execute(
                insert(tokens).values(org=records.org, digest=_digest(secret), **asdict(token))
            )
        return secret

    def link(self, person: Person, place: str, url: str, *, demo: bool = False) -> str:
        """The secret is in the fragment, which a browser sends to no server, log or Referer.

        The demo's can be used again, since it has no chat in which to ask for another.
        """
        name, lasts = (_DEMO, DEMO_LINK_LASTS) if demo else ("", LINK_LASTS)
        return f"{url.rstrip('/')}/console/sign-in#{self.issue(person, place, 'link', name, lasts)}"

    def find(self, secret: str) -> Token | None:
        return next(iter(self.all(tokens.c.digest == _digest(secret), tokens.c.kind != "link")), None)

    def redeem(self, link: str, directory: Callable[[], Directory]) -> str | None:
        """A session's secret for a sign-in link's, the first time only."""
        it = self._valid() & (tokens.c.digest == _digest(link)) & (tokens.c.kind == "link")
        spend = delete(tokens).where(it, tokens.c.name != _DEMO).returning(tokens.c.person_id)
        with self.records.engine.begin() as connection:
            person_id = connection.scalar(spend) or connection.scalar(select(tokens.c.person_id).where(it))
        person = directory().get(person_id) if person_id else None
        if not (person and person.active):
            return None
        return self.issue(person, "console", "session", lasts=SESSION_LASTS)

    def all(self, *conditions: ColumnElement[bool]) -> list[Token]:
        found = select(*_FIELDS).where(self._valid(), *conditions).order_by(tokens.c.issued_at)
        return [Token(*row) for row in self.records.read(found)]

    def revoke(self, token: Token, place: str) -> None:
        self.records.audit.record(None, f"revoke {token.kind}", place, token=token.id, of=token.person_id)
        self.records.remove(tokens, id=token.id)

    def _valid(self) -> ColumnElement[bool]:
        unexpired = tokens.c.expires_at.is_(None) | (tokens.c.expires_at > self.records.clock())
        return (tokens.c.org == self.records.org) & unexpired


def _digest(secret: str) -> str:
    """The secret has 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
