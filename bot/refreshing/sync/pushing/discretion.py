"""A CRM words its refusals for its own admin, so they may name a hidden field or somebody else's record."""

import re
import unicodedata
from collections.abc import Iterator

from adapters.chat.messages import shorten
from adapters.crms.connector import Row
from adapters.crms.wire import Rejected
from agent.abilities.updates.records import VisibleRecords
from agent.abilities.updates.rights import all_among
from agent.conversation.proposal import Key, Kind
from agent.crm.importing.store import Store
from bot.refreshing.sync.connection import Connection

MAX_WORDS = 600  # characters
_TELLING: dict[Kind, tuple[str, ...]] = {
    "customers": ("name",),
    "opportunities": ("name",),
    "contacts": ("name", "email", "phone"),
}
_SHORTEST_ID = 15  # Salesforce also writes its ids without their last three letters


def fit_to_show(
    refusal: Rejected, store: Store, connection: Connection, records: VisibleRecords, current: Row
) -> str | None:
    """On one line, or None if it tells of anything that `records` do not show."""
    text = "".join(filter(str.isprintable, " ".join(str(refusal).split())))
    hidden = {(each.table, each.name) for each in store.fields() if each.hidden}
    for of, mapped in connection.objects():
        for field in of.fields:
            if (mapped.kind, name := mapped.custom.get(field.key)) in hidden or (
                field.sensitive and not name
            ):
                value = current.get(field.key)
                secrets = field.key, field.label, name, value if isinstance(value, str) else None
                if field.key in refusal.fields or any(
                    _names(_plain(text), _plain(it)) for it in secrets if it
                ):
                    return None
    named = list(_records_named(store, text))
    visible = all_among(records, {key for key, _ in named})
    rest = text
    for word in sorted((word for key, word in named if key in visible), key=len, reverse=True):
        if not any(word in other and word != other for key, other in named if key not in visible):
            rest = rest.replace(word, " ")  # the asker's "Acme Renewal" does not tell of another's "Acme"
    if any(_names(rest, word) for key, word in named if key not in visible):
        return None
    return shorten(text, MAX_WORDS)


def _records_named(store: Store, text: str) -> Iterator[tuple[Key, str]]:
    for kind, columns in _TELLING.items():
        for column in (*columns, "id", f"substr(id, 1, {_SHORTEST_ID})"):
            named = f"SELECT id, {column} FROM {kind} WHERE org = :org AND instr(:text, {column}) > 0"
            found = store.run(f"{named} AND retired_on IS NULL", text=text).fetchall()
            yield from (((kind, record_id), word) for record_id, word in found if _names(text, word))


def _names(text: str, word: str) -> bool:
    """As a whole word, in a script that parts its words."""
    return len(word) > 1 and bool(re.search(rf"(?<![A-Za-z0-9]){re.escape(word)}(?![A-Za-z0-9])", text))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
