"""The connected CRM as a destination of the outbox. Each record is one call.

Nothing is written to the copy here. It reads a record back once the CRM has answered, so it never shows
what the CRM lacks, and knows a new record only by the CRM's id.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from adapters.crms.connector import Connector
from agent.abilities.updates.destination import Body, Call, Destination, Event, Post, Sent
from agent.conversation.proposal import LINKS, Change, Kind, Proposal, Result, relinked
from agent.crm.importing.store import Store, open_store
from agent.crm.people import Directory, Person
from bot.home import Home
from bot.refreshing.sync.connection import connection_of
from bot.refreshing.sync.pushing.turns import sole_sender

if TYPE_CHECKING:
    from bot.refreshing.sync.pushing.places import Places

CHANGE = TypeAdapter(Change)


@dataclass(frozen=True)
class CrmDestination(Destination):
    home: Home
    connector: Connector | None = None  # one that is open already,
    reached: str = ""  # and the account that it leads to

    name = "crm"
    targets = ("connected",)
    pauses = (0.5, 1, 2, 5, 10)  # for ever, since a write is compared and checked anew each time

    def fit(self, change: Change) -> Change:
        with self._store() as store:
            places = self._places(store)
            return places.fit(change, store) if places else change

    def can_write(self, kind: Kind, column: str) -> bool:
        with self._store() as store:
            places = self._places(store)
        return not (places and places.obstacle(kind, column))

    def account(self) -> str:
        connection = connection_of(self.home)
        return connection.account if connection else ""

    def bodies(
        self, proposal: Proposal, event: Event, person: Person, directory: Directory, waiting: Sequence[Body]
    ) -> list[Body]:
        earlier = defaultdict(list)
        waiting = [each for each in waiting if each.get("account") == proposal.account]
        for body in (each for each in waiting if each["by"]["id"] == person.id):
            change = CHANGE.validate_python(body["change"])
            change = change.reversed() if "undo" in body else change
            earlier[change.key].append(CHANGE.dump_python(replace(change, before=None), mode="json"))
        bodies, ids = [], proposal.new_ids()
        for position, change in enumerate(proposal.changes):
            linked = {
                column: (kind, change.new[column]) for column, kind in LINKS.items() if change.new.get(column)
            }
            body = {"by": {"id": person.id}, "position": str(position), "account": proposal.account}
            if event == "apply":
                names = {column: proposal.name(*key) for column, key in linked.items()}
                body |= {"names": names, "waiting": earlier[change.key]}
            elif undo := proposal.results.get(str(position), Result()).undo:
                body["undo"] = undo
                change = replace(change, id=ids.get(change.key, change.id), new=relinked(change.new, ids))
            else:
                continue
            links = {column: {"id": change.new[column]} for column in linked}
            body["changes"] = [{"table": change.kind, "record": {"id": change.id}, "links": links}]
            bodies.append(body | {"change": CHANGE.dump_python(change, mode="json")})
        return bodies if event == "apply" else bodies[::-1]

    @contextmanager
    def opened(self, seconds: float) -> Iterator[Post | None]:
        from bot.refreshing.sync.pushing.session import open_session

        with sole_sender(self.home.state, self.home.org, seconds) as is_ours:
            with self._store() as store:
                places = self._places(store) if is_ours else None
            if not places:
                yield None
                return
            account = places.connection.account
            with open_session(self.home, places, self.connector if self.reached == account else None) as post:
                yield lambda call: post(call) if call.body.get("account") == account else _left_behind(call)

    def _store(self) -> AbstractContextManager[Store]:
        return open_store(self.home.built_in, self.home.org)

    def _places(self, store: Store) -> "Places | None":
        from bot.refreshing.sync.pushing.places import Places

        return Places.kept_in(store, self.home.today().isoformat(), self.home.settings.time_zone)


def _left_behind(call: Call) -> Sent:
    why = "moved_unconfirmed" if call.body.get("attempt") else "moved"
    return Sent("refused", None, Result("refused", why))
