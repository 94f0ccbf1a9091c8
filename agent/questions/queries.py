"""A saved question's SQL, with a condition for each slot that is filled and none for the others."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from agent.conversation.events import Asker
from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.database import Cell, Result
from agent.crm.guard import Parameter
from agent.questions.grammar import sentences
from agent.questions.grammar.combination import quoted
from agent.questions.grammar.composed import Composed
from agent.questions.periods import ALL_TIME
from agent.questions.question import Question, names_risk
from agent.questions.request import Request
from agent.questions.subject import Subject
from agent.risk.assessment import Assessment
from agent.risk.table import RiskCrm

# Grouped, so that two products of one name cannot double a deal.
_LIST_PRICES = "(SELECT name, MAX(list_price) AS list_price FROM products GROUP BY name)"
_NO_LIST_PRICES = "(SELECT '' AS name, CAST(NULL AS REAL) AS list_price)"
_DATED_DEALS = """(
  SELECT *, CASE WHEN status = 'open' THEN expected_close_on ELSE closed_on END AS dated_on FROM opportunities
)"""
_IS_MEETING = "{channel} IN ('meeting', 'visit')"
_IN_REGION = "IN (SELECT id FROM customers WHERE region = :region)"
# The least that the catalog must have for a question with no SQL.
_READ_BY: dict[str | None, str] = {
    "risk reasons": "SELECT id, name FROM customers",
    "dead deals": "SELECT id, status, opened_on FROM opportunities",
    "movement": "SELECT id, status, opened_on, closed_on FROM opportunities",
    "slips": "SELECT id, status, opened_on, closed_on, expected_close_on FROM opportunities",
    "forecast": "SELECT id, status, amount, closed_on FROM opportunities",
    "attainment": "SELECT id, status, amount, closed_on FROM opportunities",
}


@dataclass(frozen=True)
class Queries:
    crm: RiskCrm
    asker: Asker
    question: Question
    request: Request
    subject: Subject
    fiscal_year_starts: int

    @property
    def scope(self) -> Scope:
        scope, owners = self.asker.scope, self.subject.owners
        is_narrowed = owners is not None and "person" in self.question.takes
        return scope & Scope.of(scope.org, *owners or ()) if is_narrowed else scope

    @cached_property
    def assessment(self) -> Assessment:
        """Made once for all of the question's queries, and for one customer if it is about no other."""
        is_of_one = self.question.show == "customer card" or self.question.computed == "risk reasons"
        customer = self.request.named["customer"].id if is_of_one else None
        return self.crm.assess(self.scope, self.asker.today, customer)

    def run(self, sql: str) -> Result:
        filled, parameters = self._fill(sql)
        crm = self.crm.holding(self.assessment, self.scope) if names_risk(sql) else self.crm
        return crm.read(filled, self.scope, self.asker.today, parameters)

    def shown(self, sql: str) -> str:
        """In the database's dialect. Raises QueryRefused if the catalog lacks a table or a column."""
        filled, parameters = self._fill(sql)
        return self.crm.worded(filled, self.scope, self.asker.today, parameters)

    def why_off(self) -> str | None:
        question = self.question
        try:
            for sql in filter(None, (question.sql or _READ_BY[question.computed], question.totals)):
                self.shown(sql)
        except QueryRefused as refusal:
            return str(refusal).partition(". ")[0]
        return None

    @property
    def needs(self) -> str | None:
        is_dated = self.question.due and self.request.period not in (None, ALL_TIME)
        return "opportunities.expected_close_on" if is_dated else self.question.needs

    def lacks_data(self) -> bool:
        """Whether the Scope holds nothing at all of what the question needs."""
        table, _, column = (self.needs or "").partition(".")
        if not self.crm.catalog.has(table, *filter(None, [column])):
            return False
        condition = f"WHERE {quoted(column)} IS NOT NULL" if column else ""
        sql = f"SELECT 1 AS found FROM {table} {condition} LIMIT 1"
        return not self.crm.read(sql, self.asker.scope, self.asker.today).rows

    def _no_activity(self, *, in_period: bool) -> str:
        """That none of the deals of `r.customer_id` was last active in the period."""
        if not self.crm.catalog.has("opportunities", "customer_id", "last_activity_on"):
            return "1 = 1"
        period = " AND last_activity_on >= :start AND last_activity_on < :end" if in_period else ""
        active = f"customer_id IS NOT NULL AND last_activity_on <= :today{period}"
        return f"r.customer_id NOT IN (SELECT customer_id FROM opportunities WHERE {active})"

    def _fill(self, sql: str) -> tuple[str, dict[str, Parameter]]:
        request, where = self.request, self.question.where
        conditions = [f"({where})" if re.search(r"(?i)\bOR\b", where) else where] if where else []
        count = request.count or self.question.count
        if count == "all":
            sql = re.sub(r"(?i)\bLIMIT\s+:count", "", sql)
        sql = sql.replace("{language}", "_zh" if self.asker.language == "zh" else "")
        parameters: dict[str, Parameter] = {
            "today": self.asker.today,
            "count": count,
            "fiscal_year_starts": self.fiscal_year_starts,
        }
        if isinstance(self.question, Composed):
            say = sentences(self.asker.language)
            no, yes = (word.capitalize() for word in say.entry("truth"))
            parameters |= {"none": say("none"), "yes": yes, "no": no, **self.question.parameters}
        for slot, column in self.question.filters.items():
            if slot == "period" and request.period and request.period != ALL_TIME:
                conditions.append(f"{column} >= :start AND {column} < :end")
                parameters |= {"start": request.period.start, "end": request.period.end}
            elif slot == "person" and self.subject.owners is not None:
                conditions.append(f"{column} IN (:owners)")
                parameters["owners"] = self.subject.owners
            elif slot in request.named:
                conditions.append(f"{column} {_IN_REGION if slot == 'region' else f'= :{slot}'}")
                parameters[slot] = request.named[slot].id
        sql = sql.replace("{no_activity}", self._no_activity(in_period="start" in parameters))
        if conditions:
            sql = sql.replace("{filters}", " AND ".join(conditions))
        else:
            sql = re.sub(r"(?i)\bWHERE\s+\{filters\}\s+AND\b", "WHERE", sql)
            sql = re.sub(r"(?i)\b(WHERE|AND)\s+\{filters\}", "", sql)
        sql = sql.replace("{dated_deals}", _DATED_DEALS if "start" in parameters else "opportunities")
        channel = "v.channel" if self.crm.catalog.has("conversations", "channel") else "NULLIF('', '')"
        sql = sql.replace("{is_meeting}", _IS_MEETING).replace("{channel}", channel)
        has_prices = self.crm.catalog.has("products", "name", "list_price")
        return sql.replace("{list_prices}", _LIST_PRICES if has_prices else _NO_LIST_PRICES), parameters


def first_rows(results: Iterable[Result]) -> dict[str, Cell]:
    """The cells of each one's first row, by column."""
    return {
        name: cell
        for each in results
        if each.rows
        for name, cell in zip(each.columns, each.rows[0], strict=True)
    }
