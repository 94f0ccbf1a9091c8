"""Puts a question's values into its sentences."""

import re
from collections.abc import Iterable, Mapping
from string import Formatter

from agent.conversation.events import Listing
from agent.crm.database import Cell, Result
from agent.crm.labels import Format, words_for
from agent.questions.grammar import sentences
from agent.questions.grammar.composed import Composed
from agent.questions.grammar.descriptions import conditions_of
from agent.questions.grammar.remarks import dated_by, labels_of
from agent.questions.library import FOLDER, shared_headings
from agent.questions.periods import ALL_TIME, Calendar, Period
from agent.questions.question import Heading, Question, fields_of
from agent.questions.request import Request, Slot
from agent.questions.subject import Subject
from agent.risk import words as risk
from agent.text.display import as_text, cell_text, money, number
from agent.text.language import HAN, Language, Sentences

_CODED = ("status", "dimension", "channel")
# A sentence leaves room around a bold name, which a Chinese one does not need.
_SPACE_IN_CHINESE = re.compile(
    rf"(?<={HAN.pattern}) (?=\*\*{HAN.pattern})|(?<={HAN.pattern}\*\*) (?={HAN.pattern})"
)
_TIED = 5  # names
_IN_ORDER: tuple[Slot, ...] = ("stage", "product", "opportunity", "customer", "region")


class Wording:
    def __init__(self, question: Question, language: Language, currency: str | None) -> None:
        self.say = Sentences(FOLDER, language)
        self.risk = risk.Wording(language, currency)
        self._question, self._language, self._currency = question, language, currency

    def circumstances(self, request: Request, subject: Subject, calendar: Calendar) -> dict[str, Cell]:
        """Whose figures they are, and of what: the values that every sentence may use."""

        def form(key: str, **values: str) -> str:
            return str(self.say.entry(key).format(**values))  # with its spaces

        named = (request.named[slot] for slot in _IN_ORDER if slot in request.named)
        parts = form("about.comma").join(form(f"about.{each.slot}", name=each.name) for each in named)
        about, when = parts and form("about.all", parts=parts), ""
        if (period := request.period) and period != ALL_TIME:
            when = form(
                f"periods.{calendar.shape(period)}.in", period=period_in_full(period, calendar, self.say)
            )
            when = form("periods.due", when=when) if self._question.due else when
        elif "period" in self._question.filters and not self._question.is_current:
            when = form("periods.all_time")
        where, labels = "", {}
        if isinstance(self._question, Composed):
            it, say = self._question.combination, sentences(self._language)
            where, labels = conditions_of(it, say, self._currency), labels_of(it, say)
            when = dated_by(it, when, say) if period and period != ALL_TIME else when
        order = "about.order_if_due" if self._question.due else "about.order"
        whole = form(order, about=about, when=when, where=where)
        forms = self.say.entry(f"subjects.{subject.kind}")
        worded: dict[str, Cell] = {key: each.format(name=subject.name) for key, each in forms.items()}
        return worded | labels | {"about": whole, "which": about, "where": where, "when": when or None}

    def fill(self, sentence: str, values: Mapping[str, Cell], *, markdown: bool = True) -> str:
        """`{deals:deal/deals}` gives "1 deal" or "2 deals"."""
        text = ""
        for literal, field, nouns, _ in Formatter().parse(sentence):
            text += literal.removeprefix(".") if text.endswith(".") else literal  # after "Acme Inc."
            if field:
                shown = self.value(field, values[field])
                text += " " * shown.startswith(" ") + as_text(shown) if markdown else shown
                text += f" {nouns.split('/')[0 if values[field] == 1 else -1]}" if nouns else ""
        text = _SPACE_IN_CHINESE.sub("", text) if self._language == "zh" else text
        return text[:1].upper() + text[1:] if sentence.startswith("{who") else text

    def tell(self, key: str, values: Mapping[str, Cell], *, markdown: bool = True) -> str:
        """One of our own sentences, filled."""
        return self.fill(self.say.entry(key), values, markdown=markdown)

    def first_that_fits(self, sentences: tuple[str, ...], values: Mapping[str, Cell]) -> str | None:
        fitting = (
            each for each in sentences if all(values.get(field) is not None for field in fields_of(each))
        )
        return next((self.fill(sentence, values) for sentence in fitting), None)

    def notes(self, values: Mapping[str, Cell]) -> list[str]:
        notes = (note.of(self._language) for note in self._question.notes)
        due = (note for note in notes if all(values.get(field) not in (None, 0) for field in fields_of(note)))
        return [self.fill(note, values, markdown=False) for note in due]

    def tie(self, rows: Result) -> list[str]:
        """The sentence names the first row, which may be no better than the next."""
        if not self._question.leader:
            return []
        (name, measure), records = self._question.leader, rows.records()
        best = records[0][measure] if records else None
        level = [str(row[name]) for row in records if row[name] and row[measure] == best]
        names = self.listed(level[:_TIED]) + "…" * (len(level) > _TIED)
        return [self.say("tied", names=names)] if best is not None and level[1:] else []

    def value(self, column: str, value: Cell) -> str:
        heading = self._heading(column)
        if isinstance(value, int | float) and heading and heading.format == "money":
            return money(value, self._currency)
        if isinstance(value, int | float) and heading and heading.format == "percent":
            return f"{number(round(value, 1))}%"
        if column in _CODED:
            return words_for([value], self._language).get(value) or cell_text(column, value)
        return cell_text(column, round(value, 1) if isinstance(value, float) and value >= 1 else value)

    def listed(self, items: Iterable[str]) -> str:
        return str(self.say.entry("list_comma")).join(items)

    def format_of(self, column: str) -> Format | None:
        heading = self._heading(column)
        return heading.format if heading else None

    def label(self, column: str) -> str:
        heading = self._heading(column)
        return heading.of(self._language) if heading else column

    def listing(self, result: Result, *, shown: bool) -> Listing:
        """A column with nothing in it is left out, so that what is missing does not look like a figure."""
        listing = Listing(result, self._question.title.of(self._language), shown=shown)
        for at, column in enumerate(result.columns):
            if heading := self._heading(column):
                listing.headings[column] = heading.of(self._language)
            if shown and result.rows and all(row[at] is None for row in result.rows):
                listing.formats[column] = "hidden"
            elif heading and heading.format:
                listing.formats[column] = heading.format
        return listing

    def _heading(self, column: str) -> Heading | None:
        return self._question.columns.get(column) or shared_headings().get(column)


def month_name(month: int, say: Sentences) -> str:
    return str(say.entry("months")[month - 1])


def period_name(period: Period, calendar: Calendar, say: Sentences) -> str:
    """A name that reads back as the same period."""
    return _name(calendar.shape(period), period, calendar, say)


def period_in_full(period: Period, calendar: Calendar, say: Sentences) -> str:
    """With its days, where the name alone does not give them."""
    name = period_name(period, calendar, say)
    if calendar.shape(period).startswith("fiscal"):
        return say("periods.with_days", name=name, days=_name("range", period, calendar, say))
    return name


def _name(shape: str, period: Period, calendar: Calendar, say: Sentences) -> str:
    year, quarter = calendar.fiscal_place(period.start)
    return say(
        f"periods.{shape}.name",
        start=period.start,
        last=period.last,
        fy=year if year < 2000 or say.language == "zh" else f"{year % 100:02}",
        quarter=quarter,
        month=month_name(period.start.month, say),
    )
