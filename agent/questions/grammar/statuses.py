"""Which deals a question is about, and which of their dates its period tests."""

from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination, Condition, Status
from agent.questions.grammar.terms import need
from agent.questions.interpretation import Reading
from agent.questions.request import Slot

STATES = {"pipeline", "open", "won", "lost", "closed", "open_or_won", "revenue", "make", "buy"}
OF_OPEN_DEALS = {"pipeline", "open", "closing", "overdue", "stepless", "weighted"}


def _status_said(it: Combination, words: set[str], slots: frozenset[Slot]) -> Status | None:
    is_won = bool(words & {"won", "revenue", "make", "buy"})
    need("make" not in words or words & {"amount", "revenue", "quantity"} or (it.groups and "most" in words))
    need("buy" not in words or ("amount" in words and "customer" in slots))
    if words & OF_OPEN_DEALS or "stage" in slots or it.order == "oldest":
        need(words & STATES <= {"pipeline", "open", *["revenue"] * ("closing" in words)})
        need(it.measure not in ("win_rate", "cycle"))
        return "open"
    if "open_or_won" in words:
        need(words & STATES == {"open_or_won"} and not (it.order and it.groups))
        return "open_or_won"
    if it.measure == "win_rate":
        return "closed"
    if "lost" in words:
        need(words.isdisjoint(("revenue", "make", "buy")) and not (is_won and it.order))
        return "closed" if is_won else "lost"
    if is_won:
        return "won"
    if "closed" in words:  # what someone "closed" is what they won
        return "won" if it.order or (it.measure == "total" and "deal" not in words) else "closed"
    return None


def _usual_status(it: Combination, words: set[str], reading: Reading, slots: frozenset[Slot]) -> Status:
    tested = {each.field for each in it.conditions if each.test == "is"}
    if c.LOSS_REASON in (*it.groups, *tested):
        return "lost"
    if it.order in ("top", "bottom") and not it.groups:
        return "open_or_won" if c.STAGE not in tested else "all"
    if c.STAGE not in tested and "opened" not in words:
        if it.measure == "cycle" or (it.measure == "average" and not it.field and it.groups != (c.STAGE,)):
            return "won"
        if it.measure == "total" and (it.order or reading.against):
            return "won"
        if it.groups == (c.STAGE,) and not (it.field or it.dated):
            need("deal" in words or it.measure != "list")
            return "open"
    need(it.measure != "cycle" and _asks_for_deals(it, words, reading, slots))
    return "all"


def in_its_state(it: Combination, words: set[str], reading: Reading, slots: frozenset[Slot]) -> Combination:
    is_closing = "closing" in words or ("close" in words and ("period" in slots or c.MONTH in it.groups))
    said = _status_said(it, words | {"closing"} if is_closing else words, slots)
    status = said or _usual_status(it, words, reading, slots)
    dated = it.dated
    if is_closing or "opened" in words:
        need(not dated and not (is_closing and words & {"opened", "overdue"}))
        dated = c.EXPECTED if is_closing else c.OPENED
    if "opened" in words:  # in "new deals won in March", which is the period's?
        need(words & {"deal", "pipeline"} and words & STATES <= {"pipeline", "open"} and status != "closed")
        need(it.measure in ("list", "count", "total") or "open" in words or it.measure == "average")
        status = "open" if words & (OF_OPEN_DEALS - {"pipeline"}) or "stage" in slots else "all"
    need(words.isdisjoint(("overdue", "stepless", "oldest")) or words & {"deal", "pipeline"})
    need(it.order != "latest" or (status in ("won", "lost") and not dated))
    conditions = (*it.conditions, *[Condition(c.NEXT_STEP, "empty")] * ("stepless" in words))
    return it._replace(status=status, dated=dated, conditions=conditions, overdue="overdue" in words)


def _asks_for_deals(it: Combination, words: set[str], reading: Reading, slots: frozenset[Slot]) -> bool:
    """Where nothing names a state. "What is ARR?" and "Rivalo" are for the documents."""
    if "deal" in words:
        return True
    if it.field:
        is_particular = (
            reading.audience or reading.continues or slots or it.groups or it.conditions or it.order
        )
        return it.field.table == c.DEALS and bool(is_particular or words & {"total", "average", "amount"})
    if it.measure == "list":
        return not it.groups and any(each.field.column == "forecast_category" for each in it.conditions)
    is_of_a_deal = any(each.table == c.DEALS for each in it.fields())
    return "such customers" not in words and (is_of_a_deal or (it.measure == "total" and bool(it.groups)))
