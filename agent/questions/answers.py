"""Runs a request's queries and says what they show."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from agent.conversation.events import Answer, Asker
from agent.core.errors import QueryRefused
from agent.crm.database import Cell, Result
from agent.crm.labels import table_name
from agent.crm.lookup import Lookup
from agent.crm.stages import read_funnel
from agent.questions.attainment import attainment
from agent.questions.cards import customer_card, deal_card, with_last_activity
from agent.questions.caveats import with_caveats
from agent.questions.comparison import compared
from agent.questions.dead_deals import dead_deals
from agent.questions.grammar import sentences
from agent.questions.grammar.composed import Composed
from agent.questions.grammar.descriptions import label_of
from agent.questions.grammar.remarks import remarks_on
from agent.questions.library import FOLDER, Library
from agent.questions.movement import movement, slips
from agent.questions.outlook import outlook
from agent.questions.periods import ALL_TIME, Calendar
from agent.questions.queries import Queries, first_rows
from agent.questions.records import Records
from agent.questions.request import Request
from agent.questions.risk_reasons import risk_reasons
from agent.questions.subject import subject_of
from agent.questions.time_frame import has_days_to_come, in_its_tense
from agent.questions.words import Wording, month_name
from agent.risk.table import RiskCrm
from agent.text.display import as_text, paragraphs
from agent.text.language import Sentences

_CARDS = {"customer card": customer_card, "deal card": deal_card}
_COMPUTED = {
    "risk reasons": risk_reasons,
    "dead deals": dead_deals,
    "movement": movement,
    "slips": slips,
    "forecast": outlook,
    "attainment": attainment,
}


@dataclass(frozen=True)
class Answering:
    crm: RiskCrm
    library: Library
    asker: Asker
    calendar: Calendar

    @cached_property
    def records(self) -> Records:
        return Records(self.crm, self.asker)

    @property
    def say(self) -> Sentences:
        return Sentences(FOLDER, self.asker.language)

    def queries(self, request: Request) -> Queries | None:
        """None if the question cannot be asked of these people, as a ranking cannot of one."""
        question = in_its_tense(request, self.library, self.calendar)
        subject = subject_of(request, self.asker)
        if not question or not subject or (subject.owners is not None and "person" not in question.slots):
            return None
        if question.only_in:
            if request.period not in (None, self.calendar.read(question.only_in)):
                return None
            request = replace(request, period=None)
        if question.alone and subject.is_one_person:
            if subject.owners is not None and not subject.limit:
                return None
            question, subject = self.library[question.alone], replace(subject, limit="only_own")
            if not request.named.keys() <= question.slots or (
                request.period and "period" not in question.slots
            ):
                return None
            request = replace(request, count=None)
        if question.period and not request.period:
            request = replace(request, period=self.calendar.read(question.period))
        has_begun = request.period and date.min < request.period.start <= self.asker.today
        if question.computed in ("movement", "slips") and not has_begun:
            return None
        if question.computed == "attainment" and request.period == ALL_TIME:
            return None
        queries = Queries(self.crm, self.asker, question, request, subject, self.calendar.fiscal_year_starts)
        return queries if not request.against or self._can_compare(queries) else None

    def _can_compare(self, queries: Queries) -> bool:
        """Two periods must be counted alike, and in full."""
        question, request = queries.question, queries.request
        if not isinstance(question, Composed) or question.combination.is_over_time or request.count:
            return False
        if "period" not in question.filters:  # how many customers there were last year is not recorded
            return False
        other = self.queries(replace(request, period=request.against, against=None))
        return bool(other and other.question.id == question.id and not question.combination.order)

    def answer(self, queries: Queries) -> tuple[Answer, bool]:
        """The answer, and whether it found anything."""
        question, language = queries.question, self.asker.language
        wording = Wording(question, language, self.crm.organisation(self.asker.scope.org).currency)
        values = wording.circumstances(queries.request, queries.subject, self.calendar)
        is_assessed = question.computed or question.is_about_risk
        try:
            answer, found = (self._assessed if is_assessed else self._from_sql)(queries, wording, values)
        except QueryRefused:
            if not (off := self._off(queries, wording)):
                raise
            return off, False
        if queries.request.against and answer.listings:
            answer, found = self._compared(answer, queries, wording, found=found)
        if also := self._also(queries):
            more, found_more = also
            text, listings = f"{answer.text}\n\n{more.text}", answer.listings + more.listings
            answer = replace(answer, text=text, listings=listings, notes=answer.notes + more.notes)
            found = found or found_more
        if limit := queries.subject.limit:
            answer = replace(answer, text=wording.say(limit, answer=answer.text))
        return answer, found

    def _compared(
        self, now: Answer, queries: Queries, wording: Wording, *, found: bool
    ) -> tuple[Answer, bool]:
        question, request = queries.question, queries.request
        assert isinstance(question, Composed), "no other can be compared"
        other = replace(queries, request=replace(request, period=request.against, against=request.period))
        values = wording.circumstances(other.request, other.subject, self.calendar)
        before, found_before = self._from_sql(other, wording, values)
        if not (found or found_before):
            return replace(now, text=paragraphs(*dict.fromkeys((now.text, before.text)))), False
        return compared(now, before, question, request, wording, self.calendar), True

    def _also(self, queries: Queries) -> tuple[Answer, bool] | None:
        """That nothing is planned is part of the answer only for a period with days to come."""
        other = queries.question.also
        more = self.queries(replace(queries.request, question=other, count=None)) if other else None
        if not more or not more.request.named.keys() <= more.question.slots:
            return None
        answer, found = self.answer(replace(more, subject=replace(more.subject, limit=None)))
        is_due = more.question.ahead and has_days_to_come(more.request.period, self.calendar)
        return (answer, found) if found or (is_due and answer.answered_by != "none") else None

    def _off(self, queries: Queries, wording: Wording) -> Answer | None:
        title, reason = queries.question.title.of(self.asker.language), queries.why_off()
        return Answer(wording.say("off", title=title, reason=as_text(reason)), "none") if reason else None

    def _assessed(
        self, queries: Queries, wording: Wording, values: Mapping[str, Cell]
    ) -> tuple[Answer, bool]:
        """What is missing is looked for first, since it would read as calm, or as nobody being called."""
        if off := self._off(queries, wording):
            return off, False
        if queries.lacks_data():
            return Answer(_missing(queries, wording), "saved question"), False
        if computed := queries.question.computed:
            return _COMPUTED[computed](queries, wording, values)
        if not queries.assessment.on:
            return Answer(wording.say("risk.unknown"), "saved question"), False
        answer, found = self._from_sql(queries, wording, values)
        return with_caveats(answer, queries.assessment, wording, found=found), found

    def _from_sql(
        self, queries: Queries, wording: Wording, circumstances: Mapping[str, Cell]
    ) -> tuple[Answer, bool]:
        question = queries.question
        if isinstance(question, Composed) and question.may_find_all and queries.lacks_data():
            return Answer(_missing(queries, wording), "saved question"), False
        rows = queries.run(question.sql)
        totals = queries.run(question.totals) if question.totals else None
        values = {**first_rows(filter(None, (rows, totals))), **circumstances}
        if isinstance(question, Composed) and question.leader and not _has_a_leader(question, queries, rows):
            values[question.leader[0]] = None
        # A total over no rows is still one row, so its first column says whether anything was counted.
        counted = totals or (rows if question.show == "sentence" else None)
        found = bool(counted.rows and counted.rows[0][0] if counted else rows.rows)

        is_shown = found and bool(rows.rows) and question.show in ("table", "customer card")
        listings = [wording.listing(rows if question.leader else self._in_funnel_order(rows), shown=is_shown)]
        listings += [wording.listing(totals, shown=False)] if totals else []
        notes = [*wording.tie(rows) * (not queries.request.against), *wording.notes(values)] if found else []
        if isinstance(question, Composed):
            notes += self._remarks(question, queries, rows) if found else ()
        if found and ":fiscal_year_starts" in question.sql and self.calendar.fiscal_year_starts > 1:
            notes.append(
                wording.say("fiscal", month=month_name(self.calendar.fiscal_year_starts, wording.say))
            )
        text = (
            self._conclusion(queries, wording, values) if found else self._nothing(queries, wording, values)
        )
        answer = Answer(text, "saved question", tuple(listings), notes=tuple(notes))
        answer = with_last_activity(answer, values.get("started_at"), queries, wording)
        card = _CARDS.get(question.show) if found else None
        return card(answer, values, queries, wording) if card else answer, found

    def _remarks(self, question: Composed, queries: Queries, rows: Result) -> Iterator[str]:
        say, request = sentences(self.asker.language), queries.request
        has_period = request.period not in (None, ALL_TIME)
        yield from remarks_on(question.combination, self.crm.catalog, say, has_period=has_period)
        if rows.columns[0] == "place":
            yield say("remarks.only_winners")
        if not request.count and len(rows.rows) == question.count:
            one_more = replace(queries, request=replace(request, count=len(rows.rows) + 1))
            if one_more.run(question.sql).rows[len(rows.rows) :]:
                yield say("remarks.cut", count=len(rows.rows))

    def _in_funnel_order(self, rows: Result) -> Result:
        if rows.columns[0] != "stage" or len(rows.rows) < 2:
            return rows
        return read_funnel(Lookup(self.crm, self.asker.scope, self.asker.today)).in_order(rows)

    def _conclusion(self, queries: Queries, wording: Wording, values: dict[str, Cell]) -> str:
        question, language = queries.question, self.asker.language
        said = wording.first_that_fits(question.answer.of(language), values) if question.answer else None
        return said or wording.tell("found", values | {"title": question.title.of(language)})

    def _nothing(self, queries: Queries, wording: Wording, values: dict[str, Cell]) -> str:
        question, say = queries.question, wording.say
        if queries.lacks_data():
            return _missing(queries, wording)
        sentences = (question.nothing.of(self.asker.language),) if question.nothing else ()
        return wording.first_that_fits((*sentences, say.entry("nothing")), values) or ""


def _has_a_leader(question: Composed, queries: Queries, rows: Result) -> bool:
    """Not where periods are compared, nor where the empty group, which comes last, is ahead."""
    records, none = rows.records(), sentences(queries.asker.language)("none")
    if not (question.leader and question.combination.groups and records):
        return True
    name, figure = question.leader
    is_beaten = records[-1][name] == none and float(records[-1][figure] or 0) >= float(
        records[0][figure] or 0
    )
    return not (queries.request.against or is_beaten)


def _missing(queries: Queries, wording: Wording) -> str:
    say, needs = wording.say, queries.needs
    what = say.entry("data").get(needs)
    if isinstance(question := queries.question, Composed):
        lacking = (each for each in question.combination.fields() if f"{each.table}.{each.column}" == needs)
        what = what or next((label_of(each, sentences(say.language)) for each in lacking), None)
    return say("missing", what=as_text(what or table_name(str(needs), say.language)))
