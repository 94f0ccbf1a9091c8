"""What each measure works out, for a group and for the whole. An empty value is never read as zero."""

from typing import NamedTuple

from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination

# The names in results and sentences, which a company's field cannot also have.
_NAMES = """
    opportunity_id customer_id owner_id deal customer rep team month quarter year place status amount estimate
    deals customers open_deals won lost closed total_won revenue total open_amount no_amount unpriced
    total_estimate average overall_average win_rate overall_rate days overall_days weighted total_weighted
    unweighted counted total_value won_value open_value lost_value no_value no_group only_open
    who whose has about which when where title field group lacking now before change
"""
NAMES_TAKEN = frozenset(_NAMES.split())

_STATES = {"all": ("won", "open", "lost"), "closed": ("won", "lost"), "open_or_won": ("won", "open")}
_MONEY = ("amount", "revenue", "estimate")
_ALL = "COUNT(*)"
_DAYS = "DATEDIFF(o.closed_on, o.opened_on, DAY)"
_WEIGHTED = "o.amount * o.probability"


class Figures(NamedTuple):
    said: str  # an entry under `said` in the sentence files
    rows: dict[str, str]  # by name, in a table of groups. A chart draws the first rate, money or figure
    totals: dict[str, str]  # the first says whether anything was counted
    leads: str = ""  # the one of `rows` that ranks them
    overall: str = ""  # and its like among the totals
    rank: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()


def amount_of(it: Combination) -> str:
    """Many CRMs set a lost deal's amount to 0, which says nothing of what it was worth."""
    if it.status == "lost":
        return "NULLIF(o.amount, 0)"
    may_be_lost = it.status in ("all", "closed")
    return "CASE WHEN o.status <> 'lost' OR o.amount <> 0 THEN o.amount END" if may_be_lost else "o.amount"


def figures_of(it: Combination, value: tuple[str, str] | None, price: str | None) -> Figures:
    """`value` is the name and the SQL of the number that stands in for the amount."""
    if it.measure == "list" and it.order:
        return _ranked(it, value)
    if it.measure in ("win_rate", "cycle", "weighted"):
        return {"win_rate": _win_rate, "cycle": _cycle, "weighted": _weighted}[it.measure](it)
    if it.measure == "average":
        return _average(it, value)
    if it.measure == "total" and (value or it.is_mixed):
        return _sum(it, *(value or ("amount", amount_of(it))))
    figures = _counted(it, price)
    if it.measure == "count":
        rows = {name: sql for name, sql in figures.rows.items() if name not in _MONEY}
        return figures._replace(
            rows=rows, leads=_counts(it), overall=next(iter(figures.totals)), rank=(_ALL,)
        )
    return figures


def _counted(it: Combination, price: str | None) -> Figures:
    """How many they are, and what they are worth."""
    amount = amount_of(it)
    total, lacking = f"SUM({amount})", f"COUNT(*) - COUNT({amount})"
    rank = (f"COALESCE({total}, 0)",)
    if it.table == c.CUSTOMERS:
        return Figures("customers", {"customers": _ALL}, {"counted": _ALL}, overall="counted")
    if it.dated == c.EXPECTED and it.status == "open" and not it.groups:
        return Figures("closing", {}, {"deals": _ALL, "total": total, "no_amount": lacking}, overall="total")
    if it.status == "open":
        estimate = f"SUM(CASE WHEN o.amount IS NULL THEN {price or 'o.amount'} END)"
        worth = f"COALESCE(o.amount, {price})" if price else amount
        totals = {"open_deals": _ALL, "total": total, "no_amount": lacking, "total_estimate": estimate}
        totals["unpriced"] = f"COUNT(*) - COUNT({worth})"
        rows = {"deals": _ALL, "amount": total, "estimate": estimate}
        return Figures("open", rows, totals, "amount", "total", (f"COALESCE(SUM({worth}), 0)",))
    if it.status in ("won", "lost"):
        name = "revenue" if it.status == "won" else "amount"
        totals = {it.status: _ALL, "total": total, "no_amount": lacking}
        overall = "lost" if it.status == "lost" and it.measure == "list" else "total"
        return Figures(it.status, {"deals": _ALL, name: total}, totals, name, overall, rank)
    outcomes = {"won": _count("won"), "lost": _count("lost"), "revenue": _part("won", "o.amount")}
    if it.status == "closed":
        return Figures("closed", {"deals": _ALL, **outcomes}, {"closed": _ALL, **outcomes}, overall="closed")
    rows = {"deals": _ALL, "open_deals": _count("open"), "won": outcomes["won"], "lost": outcomes["lost"]}
    if it.dated == c.OPENED and not it.groups:
        whole = "CASE WHEN COUNT(*) = COUNT(NULLIF(o.amount, 0)) THEN SUM(o.amount) END"
        return Figures("opened", {}, {"deals": _ALL, "total": whole}, overall="deals")
    totals = {"counted": _ALL, **{name: sql for name, sql in rows.items() if name != "deals"}}
    if it.status == "open_or_won":
        del rows["lost"], totals["lost"]
        return Figures("open_or_won", rows, totals, overall="counted")
    if it.conditions:
        are_open = f"COUNT(*) = {_count('open')} AND COUNT(*) = COUNT(o.amount)"
        totals["only_open"] = f"CASE WHEN {are_open} THEN SUM(o.amount) END"
    return Figures("all", rows, totals, overall="counted")


def _ranked(it: Combination, value: tuple[str, str] | None) -> Figures:
    if it.order in ("latest", "oldest"):
        return Figures(f"{it.order} {it.status}", {}, {}, "opened_on" if it.order == "oldest" else "")
    if value:
        totals = {"counted": f"COUNT({value[1]})", "no_value": f"COUNT(*) - COUNT({value[1]})"}
        return Figures("ranked by field", {}, totals, value[0])
    if it.is_mixed:
        totals = {"deals": f"COUNT({amount_of(it)})", "no_amount": f"COUNT(*) - COUNT({amount_of(it)})"}
        return Figures("ranked", {}, totals, "amount")
    return Figures(f"ranked {it.status}", {}, {}, "amount")


def _sum(it: Combination, name: str, value: str) -> Figures:
    total = f"SUM({value})"
    rows = {name: total, _counts(it): _ALL}
    totals = {"counted": _ALL, "total_value": total, "no_value": f"COUNT(*) - COUNT({value})"}
    for state in _STATES[it.status] if it.is_mixed else ():
        rows[f"{state}_value"] = _part(state, value)
        totals[f"{state}_value"] = f"SUM(CASE WHEN o.status = '{state}' THEN {value} ELSE 0 END)"
    said = f"sum of {it.status}" if it.is_mixed else "sum"
    return Figures(said, rows, totals, name, "total_value", (f"COALESCE({total}, 0)",))


def _average(it: Combination, value: tuple[str, str] | None) -> Figures:
    sql = value[1] if value else amount_of(it)
    mean, counted = f"AVG(1.0 * {sql})", f"COUNT({sql})"
    overall = "overall_average" if it.groups else "average"
    rows = {"average": mean, _counts(it): counted}
    totals = {"counted": counted, overall: mean, "no_value": f"COUNT(*) - {counted}"}
    # A group with no value at all has no place among those that have.
    rank = (
        f"CASE WHEN {counted} = 0 THEN {int(it.order == 'bottom')} ELSE {int(it.order != 'bottom')} END",
        mean,
    )
    return Figures("average of field" if value else "average", rows, totals, "average", overall, rank)


def _win_rate(it: Combination) -> Figures:
    won = _count("won")
    rate = f"100.0 * {won} / NULLIF(COUNT(*), 0)"
    rows = {"won": won, "lost": _count("lost"), "win_rate": rate}
    totals = {"closed": _ALL, "total_won": won, "overall_rate": rate}
    return Figures("win_rate", rows, totals, "win_rate", "overall_rate", (rate, won))


def _cycle(it: Combination) -> Figures:
    mean, overall = f"AVG({_DAYS})", "overall_days" if it.groups else "days"
    dated = ("o.opened_on IS NOT NULL", "o.closed_on IS NOT NULL")
    return Figures(
        "cycle",
        {"days": mean, "deals": _ALL},
        {"counted": _ALL, overall: mean},
        "days",
        overall,
        (mean,),
        dated,
    )


def _weighted(it: Combination) -> Figures:
    weighted, counted = f"SUM({_WEIGHTED} / 100.0)", f"COUNT({_WEIGHTED})"
    rows = {"deals": _ALL, "weighted": weighted, "amount": "SUM(o.amount)"}
    totals = {"open_deals": counted, "total_weighted": weighted, "total": "SUM(o.amount)"}
    totals["unweighted"] = f"COUNT(*) - {counted}"
    return Figures("weighted", rows, totals, "weighted", "total_weighted", (f"COALESCE({weighted}, 0)",))


def _counts(it: Combination) -> str:
    return "customers" if it.table == c.CUSTOMERS else "deals"


def _count(status: str) -> str:
    return f"COUNT(CASE WHEN o.status = '{status}' THEN 1 END)"


def _part(status: str, value: str) -> str:
    return f"SUM(CASE WHEN o.status = '{status}' THEN {value} END)"
