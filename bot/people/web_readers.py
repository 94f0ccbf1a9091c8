"""The web platform for one organisation. A message is closed to a reader who has lost records."""

from collections.abc import Callable

from sqlalchemy import Engine

from adapters.chat.messages import Account
from adapters.web.board import Board, Reader
from adapters.web.platform import WebPlatform
from agent.conversation.clearances import covered
from agent.core.scope import Scope
from agent.crm.people import Directory
from bot.state.records import Records


def web_platform(records: Records, load_directory: Callable[[], Directory]) -> WebPlatform:
    def reader(person_id: str) -> Reader:
        directory = load_directory()
        person = directory.get(person_id)
        return reader_of(
            records.engine, person_id, directory.scope_of(person) if person else Scope.of(records.org)
        )

    return WebPlatform(Board(records.engine, records.org, records.clock), records.org, reader)


def reader_of(state: Engine, person_id: str, scope: Scope) -> Reader:
    return Reader(person_id, scope.fingerprint, covered(state, person_id, scope))


def web_accounts(platform: WebPlatform, person_id: str) -> list[Account]:
    """Theirs, if they have used it: a notice for anyone else would lie there unread."""
    return [platform.account(person_id)] if platform.board.has_written(person_id) else []
