"""A daily, weekly or monthly report, put together from guarded queries."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from agent.abilities.writing import sentences
from agent.abilities.writing.draft import Draft
from agent.abilities.writing.requests import ReportRequest
from agent.abilities.writing.sections import Written, all_sections, write_section
from agent.conversation.events import Asker
from agent.crm.labels.sheet import Sheet
from agent.questions.caveats import old_data
from agent.questions.computed_tables import queries_behind, table_of
from agent.questions.library import library_of
from agent.questions.movement import beyond_history, figures_of, moved_in
from agent.questions.periods import Calendar, Period
from agent.questions.queries import Queries
from agent.questions.question import Question
from agent.questions.request import Request
from agent.questions.subject import Subject, subject_of
from agent.questions.words import Wording
from agent.risk.movement import PipelineMovement
from agent.risk.table import RiskCrm
from agent.text.display import paragraphs
from agent.text.language import Sentences

_DAY = timedelta(1)
_KINDS = {"day": "daily", "month": "monthly", "quarter": "quarterly", "fiscal quarter": "quarterly"}
_AHEAD = {"daily": 3, "weekly": 7}  # days after today; a daily report on a Friday reaches Monday
_FURTHEST_AHEAD = 30
_FROM_HISTORY = ("resized", "slipped")
_MOVES = ("added", "revenue", "lost_amount", *_FROM_HISTORY)
_BY_REP = ("rep", "opening", "added", "revenue", "lost_amount", "resized", "closing")


class Reports:
    """Its methods block."""

    def __init__(self, crm: RiskCrm, fiscal_year_starts: int = 1) -> None:
        self._crm = crm
        self._fiscal_year_starts = fiscal_year_starts
        self._library = library_of(crm.catalog)

    def calendar(self, asker: Asker) -> Calendar:
        return Calendar(asker.today, self._fiscal_year_starts)

    def write(self, request: ReportRequest, asker: Asker) -> Draft | None:
        """None if its words do not go together, as a rep's name with "team"."""
        named = Request("", {"person": request.person} if request.person else {}, audience=request.audience)
        subject = subject_of(named, asker)
        if subject is None:
            return None
        say, kind = sentences(asker.language), self._kind(request.period, asker)
        period = Period(request.period.start, min(request.period.end, asker.today + _DAY))
        ahead = Period(asker.today, asker.today + timedelta(_AHEAD.get(kind, _FURTHEST_AHEAD) + 1))
        sections = dict(self._sections(asker, subject, period, ahead))
        written = {name: section for name, section in sections.items() if section}
        parts = [
            f"## {say(f'sections.{name}.heading', today=asker.today, until=ahead.last)}\n\n{section.text}"
            for name, section in written.items()
        ]
        if left_out := [say(f"sections.{name}.what") for name in sections if name not in written]:
            parts.append(say("left_out", what=say.entry("comma").join(dict.fromkeys(left_out))))
        queries, wording = self._asking("pipeline_movement", asker, subject, period)
        caveats = (caveat for section in written.values() for caveat in section.caveats)
        return Draft(
            _title(kind, subject, asker, period, say),
            paragraphs(old_data(queries, wording), *parts),
            tuple(source for section in written.values() for source in section.sources),
            (*([wording.say(subject.limit, answer="")] if subject.limit else ()), *caveats),
        )

    def _kind(self, period: Period, asker: Asker) -> str:
        if period == Calendar(period.start).read("this week"):
            return "weekly"
        return _KINDS.get(self.calendar(asker).shape(period), "other")

    def _sections(
        self, asker: Asker, subject: Subject, period: Period, ahead: Period
    ) -> Iterator[tuple[str, Written | None]]:
        queries, wording = self._asking("pipeline_movement", asker, subject, period)
        moved = None if queries.why_off() or queries.lacks_data() else moved_in(queries)
        currency = self._crm.organisation(asker.scope.org).currency
        yield "pipeline", _pipeline(moved, wording, currency) if moved else None
        for section in all_sections():
            covered, gap = {"period": period, "ahead": ahead, None: None}[section.covers], ""
            if section.is_history and moved:  # an export dates the changes of the days before it
                covered = Period(moved.changes_dated[0], moved.changes_dated[1] + _DAY)
                gap = _gap_in_history(moved, sentences(asker.language))
            queries, wording = self._asking(section.question, asker, subject, covered)
            # A company's own version of a question may not be able to tell people or days apart.
            slots = queries.question.slots
            fits = ("person" in slots or subject.owners is None) and ("period" in slots or not covered)
            yield section.name, write_section(section, queries, wording, gap) if fits else None

    def _asking(
        self, which: Question | str, asker: Asker, subject: Subject, period: Period | None
    ) -> tuple[Queries, Wording]:
        question = self._library[which] if isinstance(which, str) else which
        request = Request(question.id, period=period)
        return (
            Queries(self._crm, asker, question, request, subject, self._fiscal_year_starts),
            Wording(question, asker.language, self._crm.organisation(asker.scope.org).currency),
        )


def _title(kind: str, subject: Subject, asker: Asker, period: Period, say: Sentences) -> str:
    name = subject.name or asker.person.name
    days = say("days", first=period.start, last=period.last) if period.start < period.last else period.start
    return say(
        "title", kind=say(f"kinds.{kind}"), whose=say(f"subjects.{subject.kind}", name=name), days=days
    )


def _gap_in_history(moved: PipelineMovement, say: Sentences) -> str:
    if moved.history_since and not moved.history_reaches:
        return say("known_since", since=moved.history_since)
    return say("no_export") if moved.lacks_export else ""


def _pipeline(moved: PipelineMovement, wording: Wording, currency: str | None) -> Written:
    say, total = sentences(wording.say.language), figures_of(moved.total)
    caveat, unknown = beyond_history(moved, wording), moved.unknown
    has_moved = any(total[each] for each in _MOVES)
    said = ["roughly" if caveat else "lead"] if has_moved else ["standing" if caveat else "unchanged"]
    said += [each for each in _FROM_HISTORY if has_moved and each not in unknown]
    total["estimated"] = float(moved.total.estimated)
    told = [wording.fill(say.entry(f"sections.pipeline.{each}"), total) for each in said]
    if moved.total.estimated:
        told.append(wording.tell("movement.estimated", total))
    parts = [say.entry("space").join(told), caveat]
    reps = [{"rep": rep.name or say("nobody"), **figures_of(rep)} for rep in moved.reps]
    if len(reps) > 1:
        table = table_of(
            [{each: rep[each] for each in _BY_REP if each not in unknown} for rep in reps], wording
        )
        parts.append(Sheet.of(table.result, table.labels, say.language, currency).markdown())
    known = (
        [{name: cell for name, cell in row.items() if name not in unknown} for row in rows]
        for rows in ([total], reps)
    )
    tables = (replace(table_of(each, wording), shown=False) for each in known if each)
    return Written(paragraphs(*parts), (*tables, *queries_behind(moved.sources)))
