"""The web platform for one organisation. A message is closed to its reader once their Scope has changed."""

from adapters.messages import Account
from adapters.web.board import Board, Reader
from adapters.web.platform import WebPlatform
from bot.home import Home


def web_platform(home: Home) -> WebPlatform:
    def reader(person_id: str) -> Reader:
        directory = home.directory()
        person = directory.get(person_id)
        return Reader(person_id, directory.scope_of(person).fingerprint if person else "")

    return WebPlatform(Board(home.state, home.org, home.clock), home.org, reader)


def web_accounts(home: Home, person_id: str) -> list[Account]:
    """Theirs, if they have used it: a notice for anyone else would lie there unread."""
    platform = web_platform(home)
    return [platform.account(person_id)] if platform.board.has_written(person_id) else []
