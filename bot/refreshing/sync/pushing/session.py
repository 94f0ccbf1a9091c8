"""A run of writes over one open connector, whose records the copy then takes in together."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from sqlalchemy import select

from adapters.crms.connector import Connector, CrmObject, Row
from adapters.crms.wire import AllowanceSpent, CrmError, Denied, SchemaChanged
from adapters.crms.writes import Attempt, Write, thawed
from agent.abilities.updates.destination import Call, Post, Sent
from agent.abilities.updates.records import VisibleRecords
from agent.abilities.updates.tables import webhook_calls as calls
from agent.conversation.proposal import Change, Key, Kind, Result
from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.rows import fetch
from agent.core.scope import Scope
from agent.crm.importing.store import open_store
from agent.crm.people import Directory
from bot.home import Home
from bot.refreshing.sync.connection import confirm_account, reach
from bot.refreshing.sync.intake import take_in
from bot.refreshing.sync.pushing.destination import CHANGE, CrmDestination
from bot.refreshing.sync.pushing.places import Places
from bot.refreshing.sync.pushing.push import Push

_COPY_SECONDS = 3  # for which a write that was made waits for a sync to let it into the copy
_BATCH = 25  # records. What was read long ago would hide what a pull has brought since
_WAITS_FOR = {Denied: "denied", InputRefused: "denied", AllowanceSpent: "spent", SchemaChanged: "schema"}


@contextmanager
def open_session(home: Home, places: Places, connector: Connector | None) -> Iterator[Post]:
    with ExitStack() as stack:
        try:
            connector = connector or stack.enter_context(reach(home, places.connection))
            confirm_account(places.connection, connector)
        except (InputRefused, CrmError) as error:
            yield partial(_waiting, error)
            return
        session = Session(home, places, connector, home.directory())
        yield session.post
    session.hand_to_copy()


@dataclass
class Session:
    home: Home
    places: Places
    connector: Connector
    directory: Directory
    found: dict[str, dict[str, Row | None]] = field(default_factory=dict)  # what the copy is to take in
    compared: list[Change] = field(default_factory=list)  # of those, with the CRM's own values

    def hand_to_copy(self) -> bool:
        """False if a sync was in the way."""
        found, compared, self.found, self.compared = self.found, self.compared, {}, []
        with suppress(CrmUnavailable, InputRefused):  # the next pull brings them, or says what is wrong
            return not found or take_in(self.home, self.places.connection, found, _COPY_SECONDS, compared)
        return True

    def post(self, call: Call) -> Sent:
        if sum(map(len, self.found.values())) >= _BATCH:
            self.hand_to_copy()
        body, change = call.body, CHANGE.validate_python(call.body["change"])
        push = self._push(call, change)
        if undo := body.get("undo"):
            if change.before is None:
                step = partial(push.delete, undo["fingerprint"])
            else:
                step = partial(push.restore, thawed(undo["old"]), thawed(undo["new"]))
        elif change.before is None:
            key = f"{self.home.org}-{call.proposal_id}-{change.id}"
            step = partial(push.create, key, body["names"], partial(self._made_since, change.kind))
        else:
            step = partial(push.update, list(map(CHANGE.validate_python, body["waiting"])))
        try:
            result = push.run(step)
        except CrmError as error:
            # A new record that is being looked for says nothing of how other writes would fare.
            return replace(_waiting(error, call), is_outage=bool(change.before or not body.get("attempt")))
        self.compared += [change] * (result.state in ("done", "conflict"))
        if result.has_failed:
            return Sent("refused", None, result)
        # A pull may never notice a record that came and went since the last, so the copy is told first.
        if undo and change.before is None and not self.hand_to_copy():
            return Sent("pending", None, Result("waiting"))
        return Sent("accepted", None if change.before or undo else f"{change.kind}:{result.crm_id}", result)

    def _push(self, call: Call, change: Change) -> Push:
        home, places = self.home, self.places

        def note(attempt: Attempt | None) -> None:
            call.keep(call.body | {"attempt": attempt and attempt.as_json()})

        attempt = Attempt.from_json(call.body["attempt"]) if call.body.get("attempt") else None
        write = Write(self.connector, places.schema, home.clock, places.zone, attempt, note)
        person = self.directory.get(call.body["by"]["id"])
        scope = self.directory.scope_of(person) if person else Scope.of(home.org)
        records = VisibleRecords(home.crm, scope, home.today())
        made = self._made_by(call) if change.before is None else {}
        store = partial(open_store, home.built_in, home.org)
        return Push(change, write, places, records, self.directory, store, made, self._read)

    def _read(self, of: CrmObject, record_id: str, values: Row | None) -> None:
        self.found.setdefault(of.key, {})[record_id] = values and values | {"id": record_id}

    def _made_by(self, call: Call) -> dict[Key, str]:
        its = select(calls.c.body, calls.c.result).filter_by(org=self.home.org, receipt="accepted")
        done = fetch(self.home.state, its.filter_by(proposal_id=call.proposal_id, event=call.event))
        return {(it.body["change"]["kind"], it.body["change"]["id"]): it.result["crm_id"] for it in done}

    def _made_since(self, kind: Kind, moment: datetime) -> set[str]:
        """Of that kind only, since a CRM may give a company and a deal the same id."""
        made = select(calls.c.detail).filter_by(org=self.home.org, destination=CrmDestination.name)
        made = made.filter_by(receipt="accepted").where(
            calls.c.due_at >= moment, calls.c.detail.startswith(f"{kind}:")
        )
        return {detail.partition(":")[2] for (detail,) in fetch(self.home.state, made)}


def _waiting(error: Exception, _: Call) -> Sent:
    why = next((why for kind, why in _WAITS_FOR.items() if isinstance(error, kind)), "unreachable")
    return Sent("pending", str(error), Result("waiting", why), is_outage=True)
