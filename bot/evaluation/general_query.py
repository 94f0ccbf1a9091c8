"""Takes out of one person's query, on one day, whatever would mislead another person or on another day."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

import sqlglot
from sqlglot import exp

from agent.conversation.events import Asker
from agent.core.errors import InputRefused
from agent.crm.reader import Crm
from agent.loop.figures.mentions import read_figures
from agent.questions.periods import Period

_DATE = re.compile(r"%?(19|20)\d\d($|[-/%Q])")
_WHO = {"people", "customers", "opportunities", "contacts", "customer_risk"}
_NAMING = re.compile(r"(.*_)?(name|email|phone|team|customer|owners)")
_KEY = re.compile(r"(.*_)?id")
_PLAIN_NUMBER = 400  # days in a year, or per cent. A larger one was looked up, unless the question has it
_DAY = timedelta(1)


class Query:
    """Each `free_` method tells whether it found that thing. Only the outermost WHERE can take a filter."""

    def __init__(self, sql: str, crm: Crm, asker: Asker) -> None:
        self.filters: dict[str, str] = {}
        self._crm = crm
        self._asker = asker
        self._tree = sqlglot.parse_one(sql, crm.database.dialect)
        where = self._tree.args.get("where")
        self._conditions = list(_conjuncts(where.this)) if where else []

    def free_owner(self) -> bool:
        for condition in self._conditions:
            column, value = condition.this, condition.args.get("expression")
            is_theirs = isinstance(value, exp.Literal) and value.name == self._asker.person.id
            if isinstance(condition, exp.EQ) and is_theirs and self._is_a_person(column):
                return self._filter("person", column, [condition])
        return False

    def free_period(self, period: Period) -> bool:
        bounds = [(each, *bound) for each in self._conditions for bound in self._bounds(each)]
        for column in {column for _, column, _, _ in bounds}:
            its = [(each, side, day) for each, other, side, day in bounds if other == column]
            days = {(side, day) for _, side, day in its}
            start, tomorrow = ("from", period.start), self._asker.today + _DAY
            fitting = [{start, ("before", period.end)}]
            if period.start < tomorrow <= period.end:  # "this month" may stop at today, or be left open
                fitting += [{start}, {start, ("before", tomorrow)}]
            if days in fitting:
                return self._filter("period", column, [each for each, _, _ in its])
        return False

    def free_count(self, count: int) -> bool:
        limit = self._tree.args.get("limit")
        if found := isinstance(limit, exp.Limit) and limit.text("expression") == str(count):
            self._tree.set("limit", exp.Limit(expression=exp.Placeholder(this="count")))
        return found

    def free_today(self) -> bool:
        todays = [each for each in self._literals() if each.name == self._asker.today.isoformat()]
        for each in todays:
            each.replace(exp.Placeholder(this="today"))
        return bool(todays)

    def check_nothing_is_frozen(self, question: str) -> None:
        for literal in self._literals():
            if fault := self._frozen(literal, question):
                raise InputRefused(
                    f"Its SQL has {literal.sql()}, which {fault}. Write this question by hand, with a "
                    "filter in that place: see docs/operate/customising.md."
                )

    def sql(self) -> str:
        return self._tree.sql("sqlite", pretty=True)

    def _filter(self, slot: str, column: exp.Expr, replaced: list[exp.Expr]) -> bool:
        self.filters[slot] = ".".join(filter(None, (column.text("table"), column.name)))
        self._conditions = [each for each in self._conditions if each not in replaced]
        self._tree.set("where", exp.Where(this=exp.and_(exp.var("{filters}"), *self._conditions)))
        return True

    def _bounds(self, condition: exp.Expr) -> Iterator[tuple[exp.Column, str, date]]:
        if not isinstance(column := condition.this, exp.Column):
            return
        limits = {
            exp.GTE: [("from", "expression", 0)],
            exp.GT: [("from", "expression", 1)],
            exp.LT: [("before", "expression", 0)],
            exp.LTE: [("before", "expression", 1)],
            exp.EQ: [("from", "expression", 0), ("before", "expression", 1)],
            exp.Between: [("from", "low", 0), ("before", "high", 1)],
        }
        for side, key, days in next((each for kind, each in limits.items() if type(condition) is kind), []):
            if day := self._day(condition.args[key]):
                yield column, side, day + days * _DAY

    def _day(self, value: exp.Expr) -> date | None:
        """The database works it out, since it may be "the start of the month before this day"."""
        if value.find(exp.Column) or not any(_DATE.match(each.name) for each in value.find_all(exp.Literal)):
            return None
        sql = f"SELECT {value.sql(self._crm.database.dialect)} AS day"
        try:
            return date.fromisoformat(
                str(self._crm.query(sql, self._asker.scope, self._asker.today).rows[0][0])[:10]
            )
        except ValueError:
            return None

    def _frozen(self, literal: exp.Literal, question: str) -> str | None:
        text = literal.name
        if _DATE.match(text) and (literal.is_string or not _is_stated(literal, question)):
            return "would stay that date for ever"
        test = literal.find_ancestor(exp.Predicate, exp.Case, exp.Select)
        tested = (
            test.this if isinstance(test, exp.Case) else test if isinstance(test, exp.Predicate) else None
        )
        columns = _own_columns(tested)
        if text.strip("%") and any(map(self._picks_records, columns)):
            return "would give everyone that same person, team, customer or record"
        if literal.is_string and any(text in (each.id, each.name) for each in self._asker.directory):
            return "would give everyone that same person"
        if literal.is_number and float(text) > _PLAIN_NUMBER and not _is_stated(literal, question):
            return (
                None if re.fullmatch(r"10+(\.0)?", text) else "is not in the question, and may go out of date"
            )
        return None

    def _literals(self) -> list[exp.Literal]:
        return list(self._tree.find_all(exp.Literal))

    def _tables_of(self, column: exp.Column) -> set[str]:
        """Those that it may belong to."""
        tables = (each for each in self._tree.find_all(exp.Table) if column.table in ("", each.alias_or_name))
        return {each.name for each in tables if self._crm.catalog.has(each.name, column.name)}

    def _joins_of(self, column: exp.Column) -> set[str | None]:
        return {self._crm.catalog.tables[each].joins.get(column.name) for each in self._tables_of(column)}

    def _is_a_person(self, column: exp.Expr) -> bool:
        return (
            isinstance(column, exp.Column)
            and column.name != "manager_id"
            and self._joins_of(column) == {"people.id"}
        )

    def _picks_records(self, column: exp.Column) -> bool:
        tables = self._tables_of(column) or _WHO  # a subquery's column may be anything
        is_a_key = _KEY.fullmatch(column.name) or any(self._joins_of(column))
        return bool(is_a_key or (_NAMING.fullmatch(column.name) and tables & _WHO))


def _conjuncts(condition: exp.Expr) -> Iterator[exp.Expr]:
    if isinstance(inner := condition.unnest(), exp.And):
        yield from (*_conjuncts(inner.this), *_conjuncts(inner.expression))
    else:
        yield inner


def _own_columns(test: exp.Expr | None) -> list[exp.Column]:
    """Not those that it only counts, nor those of a subquery."""
    inside = test.walk(prune=lambda node: isinstance(node, exp.Count | exp.Query)) if test else ()
    return [each for each in inside if isinstance(each, exp.Column)]


def _is_stated(number: exp.Literal, question: str) -> bool:
    return any(figure.value == float(number.name) for figure in read_figures(question))
