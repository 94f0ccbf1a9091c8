"""The records that a memory or a thread is about, so that it leaves with them when they are reassigned."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache

from agent.abilities.memory.memory import Memory
from agent.conversation.events import Answer, Asker
from agent.conversation.threads import DOCUMENTS, RecordIds
from agent.core.scope import Scope
from agent.crm.customers import customer_names, spelling
from agent.crm.deal_names import few_deal_names
from agent.crm.reader import Crm

TRANSCRIPTS = "transcripts"

_OF_A_CUSTOMER = ("opportunities", "conversations", "orders")
_ROWS = 20  # as many as chat shows
_MAX_CUSTOMERS = 200
_MAX_LISTED = 200  # more ids than this take longer to guard than all take to read
_TRANSCRIBED = "SELECT id FROM conversations WHERE id IN (SELECT conversation_id FROM transcripts)"


def words_of(question: str, answer: Answer, rows: int | None = _ROWS) -> str:
    """All in an exchange that could name a record. "It" in the prose is often named only in the table."""
    cells = (cell for each in answer.listings for row in each.result.rows[:rows] for cell in row)
    names = dict.fromkeys(cell[:100] for cell in cells if isinstance(cell, str))
    title = answer.summary.title if answer.summary else ""
    return "\n".join((question, answer.text, title, *(each.source for each in answer.citations), *names))


def named_in(text: str, crm: Crm, asker: Asker) -> RecordIds:
    """The customers and deals that it names, with all that can be seen of those customers' business."""
    customers = sorted(customer_names(crm, asker.scope).mentioned_in(text))
    found = {"customers": customers} if customers else {}
    values = {"customers": customers[:_MAX_CUSTOMERS], "text": text.lower()[:8_000]}
    for table in _OF_A_CUSTOMER:
        tests = []
        if customers and crm.catalog.has(table, "id", "customer_id"):
            tests.append("customer_id IN (:customers)")
        if table == "opportunities" and _may_name_a_deal(text, crm, asker):
            tests.append("INSTR(:text, LOWER(name)) > 0")
        if tests:
            sql = f"SELECT id FROM {table} WHERE {' OR '.join(tests)}"
            if ids := crm.values(sql, asker.scope, asker.today, **values):
                found[table] = ids
    return found


def _may_name_a_deal(text: str, crm: Crm, asker: Asker) -> bool:
    if not crm.catalog.has("opportunities", "id", "name"):
        return False
    if (few := few_deal_names(crm, asker.scope)) is None:
        return True
    said = spelling(text)
    return any(name and spelling(name) in said for _, name in few)


def transcribed(customers: Sequence[str], crm: Crm, asker: Asker) -> list[str]:
    """The calls whose words may have been read: with these customers or with none, or else all."""
    if not (crm.catalog.has("conversations", "id") and crm.catalog.has(TRANSCRIPTS, "conversation_id")):
        return []
    sql = _TRANSCRIBED
    if 0 < len(customers) <= _MAX_CUSTOMERS and crm.catalog.has("conversations", "customer_id"):
        sql += " AND (customer_id IS NULL OR customer_id IN (:customers))"
    return crm.values(sql, asker.scope, asker.today, customers=list(customers))


def held(table: str, crm: Crm, scope: Scope, today: date, among: Sequence[str] | None = None) -> set[str]:
    """The ids that this Scope sees today. A transcript goes by its call's."""
    if table == TRANSCRIPTS and crm.catalog.has(table, "conversation_id"):
        sql = _TRANSCRIBED
    elif table in ("customers", *_OF_A_CUSTOMER) and crm.catalog.has(table, "id"):
        sql = f"SELECT id FROM {table} WHERE id IS NOT NULL"
    else:
        return set()
    values = {"ids": list(among)} if among and len(among) <= _MAX_LISTED else {}
    return set(crm.values(sql + " AND id IN (:ids)" * bool(values), scope, today, **values))


def still_visible(memories: Iterable[Memory], crm: Crm, asker: Asker) -> Iterator[Memory]:
    visible = cache(lambda table: held(table, crm, asker.scope, asker.today))
    for memory in memories:
        if all(
            visible(table).issuperset(ids)
            for table, ids in memory.records.items()
            if table == TRANSCRIPTS or (table != DOCUMENTS and asker.scope.owners is not None)
        ):
            yield memory
