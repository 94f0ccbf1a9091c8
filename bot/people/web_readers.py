"""The web platform for one organisation. A message is closed to a reader who has lost records."""

from adapters.chat.messages import Account
from adapters.web.board import Board, Reader
from adapters.web.platform import WebPlatform
from agent.conversation.clearances import covered
from agent.core.scope import Scope
from bot.home import Home


def web_platform(home: Home) -> WebPlatform:
    def reader(person_id: str) -> Reader:
        directory = home.directory()
        person = directory.get(person_id)
        return reader_of(home, person_id, directory.scope_of(person) if person else Scope.of(home.org))

    return WebPlatform(Board(home.state, home.org, home.clock), home.org, reader)


def reader_of(home: Home, person_id: str, scope: Scope) -> Reader:
    return Reader(person_id, scope.fingerprint, covered(home.state, person_id, scope))


def web_accounts(home: Home, person_id: str) -> list[Account]:
    """Theirs, if they have used it: a notice for anyone else would lie there unread."""
    platform = web_platform(home)
    return [platform.account(person_id)] if platform.board.has_written(person_id) else []
