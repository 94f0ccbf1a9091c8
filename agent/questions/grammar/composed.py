"""A combination as a question, with its SQL, its sentences and its kin in other tenses."""

from collections.abc import Callable, Iterator
from string import Template
from typing import Any, TypeVar

from agent.crm.catalog import Catalog
from agent.questions.grammar import combination as c
from agent.questions.grammar import sentences
from agent.questions.grammar.combination import Combination
from agent.questions.grammar.descriptions import label_of, title_of
from agent.questions.grammar.expressions import name_of, sql_of
from agent.questions.grammar.figures import Figures
from agent.questions.grammar.named import id_of, named_entries
from agent.questions.grammar.statements import Statements
from agent.questions.question import Heading, Question, Translated
from agent.text.language import LANGUAGES, Sentences

LISTED = 10  # of the biggest, the latest or the oldest, when no count is given

_T = TypeVar("_T")
_OF_VALUE = ("total_value", "won_value", "open_value", "lost_value", "average", "overall_average")


class Composed(Question):
    combination: Combination
    figures: Figures
    parameters: dict[str, Any]

    @property
    def may_find_all(self) -> bool:
        """Whether a field that nobody fills in would still give rows, as if it had been."""
        it = self.combination
        is_grouped_by = any(f"{each.table}.{each.column}" == self.needs for each in it.groups)
        return is_grouped_by or any(each.test == "empty" for each in it.conditions)


def question_for(it: Combination, catalog: Catalog) -> Composed:
    statements, named = Statements(it, catalog), named_entries().get(id_of(it), {})
    figures, is_list = statements.figures, it.measure == "list"
    is_due = it.status == "open" and not it.dated and not it.overdue
    leader = _leader(it, figures)
    kin: dict[str, Any] = {key: id_of(other) for key, other in _kin(it)}
    return Composed.model_construct(
        id=id_of(it),
        title=Translated.model_construct(**named["title"])
        if "title" in named
        else _both(lambda say: title_of(it, say)),
        example=Translated.model_construct(**named["example"]) if "example" in named else None,
        starter=named.get("starter", {}),
        filters=_filters(statements),
        takes=("person",) * (it.table == c.CUSTOMERS),
        period="this month" if it.dated in (c.OPENED, c.EXPECTED) and not it.is_over_time else None,
        due=is_due,
        ahead=bool(it.dated and it.dated not in (c.OPENED, c.CLOSED)),
        latest=it.order == "latest",
        count=LISTED if it.order and not it.is_over_time else "all",
        sql=statements.rows,
        totals=statements.totals,
        show="table" if is_list or it.groups else "sentence",
        chart=len(it.groups) == 1 and not it.order and it.groups != (c.CUSTOMER,),
        leader=leader,
        columns=dict(_headings(it)),
        answer=_both(lambda say: _Said(it, figures, leader, say).answers()),
        nothing=_both(lambda say: _Said(it, figures, leader, say).nothing()),
        notes=tuple(
            Translated.model_construct(**dict(zip(LANGUAGES, each, strict=True)))
            for each in zip(
                *(_Said(it, figures, leader, sentences(each)).notes() for each in LANGUAGES), strict=True
            )
        ),
        needs=_needs(it),
        combination=it,
        figures=figures,
        parameters=statements.parameters,
        **kin,
    )


def _filters(statements: Statements) -> dict[str, str]:
    it, date = statements.it, statements.date
    filters = {"region": "c.id"}
    if it.table == c.DEALS:
        filters = {"person": "o.owner_id", "customer": "o.customer_id", "region": "o.customer_id"}
        filters |= {"product": "o.product"} | ({"stage": "o.stage"} if it.status == "open" else {})
    if c.CUSTOMER in it.groups:
        del filters["customer"]
    return filters | ({"period": sql_of(date)} if date and not (it.overdue and not it.dated) else {})


def _kin(it: Combination) -> Iterator[tuple[str, Combination]]:
    if not {c.REP, c.TEAM}.isdisjoint(it.groups):
        yield "alone", it.changed(groups=tuple(set(it.groups) - {c.REP, c.TEAM}), order=None)
    if (
        it.dated
        or it.table != c.DEALS
        or it.measure not in ("list", "count", "total")
        or it.order == "latest"
        or (it.status == "open_or_won" and not it.order)
    ):
        return
    if it.status == "open_or_won":
        yield from (("past", it.changed(status="won")), ("undated", it.changed(status="open")))
    elif it.status == "all":
        yield "past", it.changed(status="closed")
    if it.status not in ("open", "lost"):
        is_bare = not (it.groups or it.order)
        yield "future", it.changed(status="open", dated=c.EXPECTED if is_bare else None)


def _needs(it: Combination) -> str:
    """What may be empty throughout, so that finding nothing, or everything, would mislead."""
    by_measure = {"weighted": "probability", "cycle": "opened_on"}.get(it.measure)
    column = "expected_close_on" if it.overdue else "opened_on" if it.order == "oldest" else by_measure
    empty = (each.field for each in it.conditions if each.test == "empty")
    usual = (c.STAGE, c.PRODUCT, c.AMOUNT)
    field = next(
        (each for each in (*empty, *it.fields()) if each not in usual and each != c.CLOSE_DATE), None
    )
    return f"{c.DEALS}.{column}" if column else f"{field.table}.{field.column}" if field else it.table


def _leader(it: Combination, figures: Figures) -> tuple[str, str] | None:
    if not it.groups:
        return (
            ("customer" if it.table == c.CUSTOMERS else "deal", figures.leads)
            if it.order and figures.leads
            else None
        )
    group = it.groups[0]
    is_unranked = (it.is_over_time or group == c.STAGE or group.is_number) and not it.order
    is_in_parts = it.groups[1:] or group == c.QUARTER
    return None if is_unranked or is_in_parts or it.measure == "cycle" else (name_of(group), figures.leads)


def _headings(it: Combination) -> Iterator[tuple[str, Heading]]:
    def heading(words: Callable[[Sentences], str], unit: str = "") -> Heading:
        en, zh = (text[:1].upper() + text[1:] for text in (words(sentences("en")), words(sentences("zh"))))
        return Heading.model_construct(
            en=en, zh=zh, format=unit if unit in ("money", "percent", "truth", "hidden") else None
        )

    def ours(key: str, unit: str = "") -> Heading:
        return heading(lambda say: say(f"headings.{key}", field=label_of(value, say)), unit)

    value = it.field or c.AMOUNT
    for field in {*it.fields(), c.CLOSE_DATE} - {c.OPENED, c.EXPECTED, c.CLOSED}:
        unit = "truth" if field.type == "boolean" and field not in it.groups else field.unit
        yield name_of(field), heading(lambda say, field=field: label_of(field, say), unit)  # type: ignore[misc]
    yield from ((key, ours(key, value.unit)) for key in _OF_VALUE if it.field or key != "average")
    yield from ((key, ours(key)) for key in ("counted", "no_value", "no_group", "overall_days"))
    yield from (("only_open", ours("only_open", "money")), ("status", ours("status", "hidden")))
    if c.YEAR in it.groups:
        yield "year", ours("calendar_year")
    if c.MONTH in it.groups and it.status == "open" and not it.dated:
        yield "month", ours("closing_month")


class _Said:
    """Its sentences in one language. `$name` is filled here, and `{name}` from the rows."""

    def __init__(
        self, it: Combination, figures: Figures, leader: tuple[str, str] | None, say: Sentences
    ) -> None:
        self._it, self._say, self._has_leader = it, say, bool(leader and it.groups)
        self._entry = say.entry("said")[figures.said]
        one, many = say.entry("nouns")["customers" if it.table == c.CUSTOMERS else it.status]
        name, figure = leader or ("", "")
        self._parts = {
            "deal": one, "deals": many, "leader": f"{{{name}}}", "figure": f"{{{figure}}}",
            "overall": f"{{{figures.overall}}}",
            **say.entry("extremes")["bottom" if it.order == "bottom" else "top"],
        }  # fmt: skip

    def answers(self) -> tuple[str, ...]:
        it, entry, found = self._it, self._entry, list[str]()
        special = "reasons" if it.groups == (c.LOSS_REASON,) else "top" if it.order else ""
        own = (entry.get(f"{special} {it.measure}") or entry.get(it.measure)) if self._has_leader else None
        for sentence in entry["answer"]:
            # Who leads is not said where an estimate has a part in it.
            if self._has_leader and not own and "estimate" not in sentence:
                found.append(sentence + self._say.entry(f"leads.{it.measure}"))
            found.append(sentence)
        return tuple(map(self._filled, (*filter(None, [own]), *found)))

    def nothing(self) -> str:
        return self._filled(self._entry.get("nothing") or self._say.entry("nothing"))

    def notes(self) -> Iterator[str]:
        keys = [*self._entry.get("notes", ()), "unlisted" if self._it.order else "no_group"]
        return (self._filled(self._say.entry("notes")[key]) for key in keys)

    def _filled(self, sentence: str) -> str:
        return Template(sentence).substitute(self._parts)


def _both(make: Callable[[Sentences], _T]) -> Translated[_T]:
    return Translated.model_construct(en=make(sentences("en")), zh=make(sentences("zh")))
