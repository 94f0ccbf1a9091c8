"""The records that a memory is about, so that it leaves with them when they are reassigned."""

from collections.abc import Iterable, Iterator
from functools import cache

from agent.crm.customers import MAX_CUSTOMERS, customer_names, spelling
from agent.crm.deal_names import few_deal_names
from agent.crm.reader import Crm
from agent.events import Answer, Asker
from agent.memory.memory import Memory, RecordIds

DOCUMENTS = "documents"  # beside the tables: the digests of those that it may have been drawn from

_OF_A_CUSTOMER = ("opportunities", "conversations", "orders")
_ROWS = 20  # as many as chat shows
_MAX_CUSTOMERS = 200


def words_of(question: str, answer: Answer) -> str:
    """All in an exchange that could name a record. "It" in the prose is often named only in the table."""
    cells = (cell for each in answer.listings for row in each.result.rows[:_ROWS] for cell in row)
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
            rows = crm.read(sql, asker.scope, asker.today, values, max_rows=MAX_CUSTOMERS).rows
            found |= {table: [str(record) for (record,) in rows]} if rows else {}
    return found


def _may_name_a_deal(text: str, crm: Crm, asker: Asker) -> bool:
    if not crm.catalog.has("opportunities", "id", "name"):
        return False
    if (few := few_deal_names(crm, asker.scope)) is None:
        return True
    said = spelling(text)
    return any(name and spelling(name) in said for _, name in few)


def together(first: RecordIds, second: RecordIds) -> RecordIds:
    return {table: sorted({*first.get(table, ()), *second.get(table, ())}) for table in {*first, *second}}


def still_visible(memories: Iterable[Memory], crm: Crm, asker: Asker) -> Iterator[Memory]:
    @cache
    def visible(table: str) -> frozenset[str]:
        if table not in ("customers", *_OF_A_CUSTOMER) or not crm.catalog.has(table, "id"):
            return frozenset()
        rows = crm.read(f"SELECT id FROM {table}", asker.scope, asker.today, max_rows=MAX_CUSTOMERS).rows
        return frozenset(str(record) for (record,) in rows)

    for memory in memories:
        if asker.scope.owners is None or all(
            visible(table).issuperset(ids) for table, ids in memory.records.items() if table != DOCUMENTS
        ):
            yield memory
