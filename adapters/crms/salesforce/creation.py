"""New records. Salesforce takes no key for a repeat, so a second try looks for what the first made."""

from collections.abc import Collection
from datetime import datetime, timedelta

from cachetools import LRUCache

from adapters.crms.connector import CrmObject
from adapters.crms.salesforce.errors import Missing, body_of, refusal
from adapters.crms.salesforce.formulas import LEAD, Org
from adapters.crms.salesforce.objects import DEALS, SOURCES
from adapters.crms.salesforce.session import API, LATE, Record, Session, literal
from adapters.crms.wire import Rejected, Throttled, Unreachable

LINK_IS_GONE = "A record that this refers to has been deleted in Salesforce."
UNASSIGNED = {"Sforce-Auto-Assign": "FALSE"}  # or an assignment rule would hand the record to someone else


class Creator:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._made: LRUCache[str, str] = LRUCache(1000)
        self._unanswered: LRUCache[str, list[datetime]] = LRUCache(1000)  # when each key was sent

    def create(
        self, of: CrmObject, body: Record, key: str, tried_at: datetime | None, taken: Collection[str]
    ) -> str:
        if key in self._made:
            return self._made[key]
        now = self._session.clock()
        tries = [*filter(None, [tried_at]), *self._unanswered.get(key, ())]
        may_yet_show = bool(tries) and now - max(tries) < LATE
        taken = {*taken, *self._made.values()}
        found = self._find(of, body, min(tries), taken, not may_yet_show) if tries else None
        if not found and may_yet_show:
            raise Unreachable(
                "Salesforce did not answer, and does not show the new record yet. "
                "It is looked for again, and sent again if it is not there within ten minutes."
            )
        try:
            self._made[key] = found or self._post(of, body)
        except Unreachable as error:
            if not isinstance(error, Throttled):
                self._unanswered[key] = [*tries, now]
            raise
        return self._made[key]

    def _post(self, of: CrmObject, body: Record) -> str:
        path = f"{API}/sobjects/{SOURCES[of.key].sobject}"
        try:
            said = body_of(self._session.request("POST", path, UNASSIGNED, json=body))
        except Missing:
            self._session.get(f"/sobjects/{SOURCES[of.key].sobject}/describe")  # raises if that is missing
            raise Rejected(LINK_IS_GONE) from None
        if isinstance(said, dict) and said.get("success") is False:
            raise refusal(said.get("errors") or [])
        if not (isinstance(said, dict) and said.get("id")):
            raise Unreachable("Salesforce did not say whether it made the record. It is looked for again.")
        return str(said["id"])

    def _find(
        self, of: CrmObject, body: Record, since: datetime, taken: Collection[str], is_last_look: bool
    ) -> str | None:
        """Also in the recycle bin: what someone has deleted since is not to be made again.

        A record under another name counts only at the last look, by when another key has claimed its own.
        """
        source, user = SOURCES[of.key], self._session.user_id()
        identity = [name for name in source.identity.split() if name in of.own["columns"]]
        sent = {name: None for name in identity if name != "OwnerId"} | body
        where = f"CreatedDate >= {literal(since + self._session.ahead - timedelta(seconds=1))}"
        where += f" AND CreatedById = '{user}'" if user else ""
        query = f"SELECT Id,CreatedDate,LastModifiedDate,{','.join(sent)} FROM {source.sobject} WHERE {where}"
        fitting = []
        for record in self._session.query(query, deleted=True):
            differing = {name for name, value in sent.items() if _plain(value) != _plain(record[name])}
            # Many orgs name their deals by a rule, as they are saved.
            is_renamed = differing == {"Name"} and of.key == DEALS
            is_edited = len(differing) == 1 and record["LastModifiedDate"] != record["CreatedDate"]
            fits = differing.isdisjoint(identity) or (is_last_look and (is_renamed or is_edited))
            if fits and record["Id"] not in taken:
                fitting.append((len(differing), str(record["Id"])))
        return min(fitting)[1] if fitting else None


def completed(of: CrmObject, body: Record, org: Org) -> Record:
    """With what Salesforce requires and our records lack. No figure or date is made up."""
    body = {name: value for name, value in body.items() if value is not None}
    if str(body.get("AccountId")).startswith(LEAD):
        raise Rejected("That customer is still a lead. Convert it in Salesforce first.", ("AccountId",))
    if of.key == DEALS and "CloseDate" not in body:
        raise Rejected("Salesforce needs a close date for every deal.", ("CloseDate",))
    required: dict[str, Record] = {
        "Lead": {"LastName": "[not provided]"},  # as its own web forms write
        "Task": {"Status": org.open_status},
        "Task.logged": {"Status": org.done_status, "TaskSubtype": "Call"},
        "Event": {"DurationInMinutes": 0},
    }
    return required.get(of.key, {}) | body


def _plain(value: object) -> object:
    """Salesforce trims text, lowers addresses, rounds numbers and writes times its own way."""
    if isinstance(value, str):
        return " ".join(value.replace(".000+0000", "Z").lower().split())
    return round(value, 2) if isinstance(value, float) else value
