"""Reads a question's terms as one combination, only if that has a use for every one of them."""

from contextlib import suppress
from itertools import pairwise

from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination, Condition, Field, Measure, Order
from agent.questions.grammar.fields import Fields
from agent.questions.grammar.statuses import OF_OPEN_DEALS, STATES, in_its_state
from agent.questions.grammar.terms import Terms, Unreadable, need, terms_of
from agent.questions.interpretation import Reading
from agent.questions.request import Slot

_RANKS = {"top", "biggest", "highest", "most", "ranking"}
_SUMS = {"amount", "revenue", "pipeline", "total"}
_ONLY_ASK = {"quantity", "where", "such customers"}
_TAKE: dict[Measure, set[str]] = {  # the concepts that each has a use for, beside those of state and order
    "list": set(),
    "count": {"number"},
    "total": {"amount", "number", "size", "total"},
    "average": {"average", "size", "amount", "total"},
    "win_rate": {"win_rate", "average", "share", "number"},
    "cycle": {"cycle", "duration", "average"},
    "weighted": {"weighted", "amount"},
}


def composed(reading: Reading, slots: frozenset[Slot], fields: Fields) -> Combination | None:
    for table, compose in ((c.DEALS, _of_deals), (c.CUSTOMERS, _of_customers)):
        with suppress(Unreadable):
            return _checked(compose(terms_of(reading, fields, table), reading, slots))
    return None


def amended(earlier: Combination, reading: Reading, fields: Fields) -> Combination | None:
    """By a follow-up that only regroups or narrows it: "by owner", "and over 50k?"."""
    with suppress(Unreadable):
        terms = terms_of(reading, fields, earlier.table)
        groups = (*terms.by, *terms.nouns)
        need(not (terms.words - _ONLY_ASK or terms.numbers or terms.by_number or terms.dated))
        need(not (groups and earlier.order and not earlier.groups))
        conditions = _together(earlier.conditions, tuple(terms.conditions))
        return _checked(earlier.changed(groups=groups or earlier.groups, conditions=conditions))
    return None


def carried_on(earlier: Combination, new: Combination, reading: Reading) -> Combination | None:
    """Another measure of the same deals. After "revenue by team", it may be each team's or the whole."""
    with suppress(Unreadable):
        need(set(earlier.groups) <= {c.STAGE} or earlier.order or set(new.groups) - {c.STAGE})
        changes: dict[str, object] = {"conditions": _together(earlier.conditions, new.conditions)}
        if earlier.dated and earlier.dated not in (c.OPENED, c.EXPECTED):
            changes["dated"] = new.dated or earlier.dated
        if (
            new.field
            and new.status == "all"
            and new.table == earlier.table
            and "deal" not in reading.concepts
        ):
            changes |= {
                "status": earlier.status,
                "overdue": earlier.overdue,
                "dated": new.dated or earlier.dated,
            }
        return _checked(new.changed(**changes))
    return None


def _of_deals(terms: Terms, reading: Reading, slots: frozenset[Slot]) -> Combination:
    words, by, nouns = set(terms.words), list(terms.by), list(terms.nouns)
    is_ranked = bool(words & {*_RANKS, "smallest"})
    if {"reason", "lost"} <= words:
        words, by = words - {"reason"} | {"number"}, [*by, c.LOSS_REASON]
    if "trend" in words:
        words, by = words - {"trend"}, by if {*by, *nouns} & set(c.TIMES) else [*by, c.MONTH]
    if "glance" in words and c.REP in by + nouns and words <= {"glance", "who", *_RANKS}:
        words.add("revenue")  # "rep performance"
    if is_ranked and not (by or nouns):
        nouns += [c.CUSTOMER] if words & {"whom", "such customers"} and "deal" not in words else []
        need(
            not terms.conditions or words - {"who", *_RANKS} or "ranking" in words
        )  # "who is our top partner?"
        nouns += [c.REP] if not nouns and words & {"who", "ranking"} else []
        need(not ("ranking" in words and "deal" in words and words.isdisjoint(("number", "pipeline"))))
    words -= {"glance", *(("who", "whom") if is_ranked and (by or nouns) else ())}

    field = _one(terms.numbers)
    if (
        terms.by_number
        and (field or words & {"win_rate", "cycle", "average", "number", *_SUMS})
        and not is_ranked
    ):
        by.append(terms.by_number)
    elif terms.by_number:
        need(not field and (is_ranked or "deal" in words or by))
        field, is_ranked = terms.by_number, is_ranked or not by
        words |= {"top"} if is_ranked and "smallest" not in words else set()

    measure = _measure(words, field, slots)
    if measure in ("list", "count") and not (is_ranked or by) and nouns and nouns[0].label:
        need(len(nouns) == 1 and measure == "list" and slots & {"customer", "opportunity"})
        field, words = nouns.pop(), words - {"who"} | {"deal"}  # "who is the champion at Acme?"
    # "How many customers did I win?" does not ask for deals by customer.
    has_such_deals = measure == "list" and "deal" in words and (words & STATES or terms.conditions)
    is_plain = all(each in (c.STAGE, *c.TIMES) for each in nouns)
    need(is_ranked or measure not in ("list", "count") or is_plain or has_such_deals)
    need("open_or_won" not in words or not nouns)  # "which reps have not lost a deal?"
    groups = tuple(dict.fromkeys((*nouns, *by)))
    order = _order(words, is_ranked=is_ranked)
    if groups and is_ranked and measure == "list":
        measure = _ranked_by(words, groups[0])
    elif not groups and order:
        need(measure in ("list", "total") and "most" not in words and "number" not in words)
        need(words & {"deal", "won", "lost", "revenue"} or field or order == "oldest")
        measure = "list"
    if measure == "average" and groups:  # "average deals per rep", "average ARR per customer"
        need("revenue" not in words and (field or words & {"size", "amount", "open", "won", "lost"}))
        need("deal" in words or {c.CUSTOMER, *c.TIMES}.isdisjoint(groups))

    it = Combination("all", measure, groups, order, field, tuple(terms.conditions), terms.dated)
    it = in_its_state(it, words, reading, slots)
    ends_in_deals = any(  # 五万以上的赢单, but not "did I win over 50k?"
        one.kind == "condition" and other.value in (("won",), ("lost",))
        for one, other in pairwise(reading.pieces)
    )
    is_of_deals = words & {"deal", "where"} or reading.continues or ends_in_deals
    need(is_of_deals or all(each.field != c.AMOUNT for each in it.conditions))
    need(words <= {"deal", *_ONLY_ASK, *STATES, *OF_OPEN_DEALS, *_TAKE[measure], *_used(it, words)})
    return it.changed()


def _measure(words: set[str], field: Field | None, slots: frozenset[Slot]) -> Measure:
    if "win_rate" in words or {"share", "won", "deal"} <= words:
        need(
            not field
            and words & (STATES | OF_OPEN_DEALS) <= ({"won", "closed"} if "share" in words else set())
        )
        return "win_rate"
    if "cycle" in words or {"duration", "average", "won"} <= words:
        need(not field and words & (STATES | OF_OPEN_DEALS) <= {"won", "lost"})
        return "cycle"
    if "weighted" in words:
        need(not field and words & {"pipeline", "open", "amount", "deal"})
        return "weighted"
    if "average" in words or (
        {"size", "deal"} <= words and words.isdisjoint({*_RANKS, "smallest", "pipeline"})
    ):
        need(
            "deal" in words
            or (words.isdisjoint(("revenue", "pipeline")) and (field or words & {"won", "lost"}))
        )
        return "average"
    if field or words & _SUMS or ("quantity" in words and "deal" not in words):
        need("size" not in words or words & {"pipeline", *_RANKS, "smallest"})
        return "count" if "number" in words and not (field or words & _SUMS - {"pipeline"}) else "total"
    if "size" in words:
        return "total"
    return "count" if words & {"number", "quantity"} else "list"


def _order(words: set[str], *, is_ranked: bool) -> Order | None:
    said: dict[Order, bool] = {
        "top": is_ranked and "smallest" not in words,
        "bottom": "smallest" in words,
        "latest": "recent" in words,
        "oldest": "oldest" in words,
    }
    need(sum(said.values()) <= 1 and not (said["bottom"] and words & _RANKS))
    return next((order for order, is_said in said.items() if is_said), None)


def _ranked_by(words: set[str], group: Field) -> Measure:
    """Where no figure is named. "Who won the biggest deal?" is no ranking of totals."""
    if "deal" in words:
        need("most" in words or (words.isdisjoint(("biggest", "highest")) and words & STATES))
        return "count"
    return "count" if words.isdisjoint(STATES) and (group.label or "most" in words) else "total"


def _used(it: Combination, words: set[str]) -> set[str]:
    used = {*_RANKS, "smallest", "recent", "oldest"} if it.order else set()
    used |= {"amount", "size", "total"} if it.order in ("top", "bottom") and not it.groups else set()
    used |= {"when"} if it.order == "latest" else set()
    used |= {"expected", "close"} if it.dated == c.EXPECTED else set()
    return used | ({"opened"} if it.dated == c.OPENED else set())


def _of_customers(terms: Terms, reading: Reading, slots: frozenset[Slot]) -> Combination:
    words, nouns = (
        terms.words - {"who", "when", "glance"},
        [each for each in terms.nouns if each != c.CUSTOMER],
    )
    field = _one([*terms.numbers, *filter(None, [terms.by_number])])
    is_said = c.CUSTOMER in terms.nouns or "such customers" in words
    order = _order(words, is_ranked=bool(words & _RANKS or terms.by_number))
    need(words <= {"number", "amount", "total", "average", "smallest", *_RANKS, *_ONLY_ASK})
    if nouns and "customer" in slots and not (field or terms.by):
        field = nouns.pop()  # "When does Acme renew?"
    groups = (*nouns, *terms.by)
    need(not nouns or order)
    need(is_said or (field and (slots or groups or reading.audience or words or terms.conditions)))
    need(field or (words.isdisjoint(("amount", "average")) and (not order or (groups and "most" in words))))
    need("when" not in terms.words or (field and field.is_date))
    measure: Measure = "average" if "average" in words else "total" if field else "count"
    if "customer" in slots or (
        not groups and (order or (is_said and not words & {"total", "average", "amount"}))
    ):
        need("average" not in words)
        measure = "list"
    need(c.CUSTOMER not in groups or (len(groups) == 1 and measure == "total"))
    if c.CUSTOMER in groups:
        measure, groups, order = "list", (), order or "top"
    conditions = tuple(terms.conditions)
    return Combination(
        "all", measure, groups, order, field, conditions, terms.dated, table=c.CUSTOMERS
    ).changed()


def _checked(it: Combination) -> Combination:
    is_measured = it.field and (it.measure != "list" or it.order)
    # A customer's figure would count once for each of its deals.
    need(not is_measured or (it.field and it.field.table == it.table and it.field.is_number))
    need(it.table == c.DEALS or all(each.table != c.DEALS for each in it.fields()))
    need(it.table == c.DEALS or it.dated or not it.is_over_time)
    need(not any(each.is_date for each in it.groups))
    need(len(it.groups) <= (1 if it.order else 2) and sum(each in c.TIMES for each in it.groups) <= 1)
    need(not (it.groups and (it.order in ("latest", "oldest") or (it.order and it.measure == "cycle"))))
    # Whoever has no deal is in no group, and yet has the least.
    need(not (it.groups and it.order == "bottom" and it.measure not in ("win_rate", "average")))
    need(it.table == c.DEALS or it.order in (None, "top", "bottom"))
    texts = [each.field for each in it.conditions if each.field.type == "text" and each.test != "filled"]
    need(len(texts) == len(set(texts)))
    return it


def _together(earlier: tuple[Condition, ...], new: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return (*(each for each in earlier if all(each.field != other.field for other in new)), *new)


def _one(fields: list[Field]) -> Field | None:
    need(len(set(fields)) <= 1)
    return fields[0] if fields else None
