"""Which days a question means, and which question those days make it."""

from dataclasses import replace

from agent.questions.grammar.combination import EXPECTED
from agent.questions.grammar.composed import Composed
from agent.questions.grammar.named import id_of
from agent.questions.library import Library
from agent.questions.periods import ALL_TIME, STEPS_BACK, Calendar, Period
from agent.questions.question import Question
from agent.questions.request import Request

_WEEK = 7
_MONTH = 31
_YEAR = 366


def asked_of_the_past(question: Question, library: Library) -> Question | None:
    """With a period. What the pipeline was then, or what was due, cannot be told from the deals open now."""
    if question.filters.get("period", "").endswith("expected_close_on"):
        return None
    return library[question.past] if question.past else question


def periods_meant(text: str, question: Question, calendar: Calendar, earlier: Period | None) -> list[Period]:
    """Likeliest first. "January" follows the question's tense, and is the nearest one where it has none."""
    looking_ahead = replace(calendar, ahead=True)
    if earlier and 0 < (earlier.start - calendar.today).days < _YEAR:
        return looking_ahead.readings(text)
    if earlier and not earlier.start <= calendar.today < earlier.end:
        return replace(calendar, ahead=question.ahead, near=earlier.start).readings(text)
    latest, coming = calendar.readings(text), looking_ahead.readings(text)
    if question.computed == "attainment" and not calendar.is_in_doubt(text):
        return replace(calendar, years="fiscal").readings(text)[:1]  # quotas are set by the fiscal year
    if not (latest and coming) or latest[0] == coming[0]:
        return latest or coming
    is_coming_nearer = coming[0].start - calendar.today < calendar.today - latest[0].last
    is_either_way = (
        isinstance(question, Composed) and question.ahead and question.combination.dated != EXPECTED
    )
    if question.past or question.due or is_either_way:
        return [coming[0], latest[0]] if is_coming_nearer else [latest[0], coming[0]]
    if question.ahead:
        return coming if is_coming_nearer else [coming[0], latest[0]]
    return latest


def period_kept(earlier: Request, before: Question, question: Question, calendar: Calendar) -> Period | None:
    """For a follow-up. After "revenue this year", "and my pipeline?" is all of it."""
    period = earlier.period
    if not period or "period" not in question.slots or question.only_in:
        return None
    looked_ahead = before.ahead or before.due or period.start > calendar.today
    return period if looked_ahead or not question.due else None


def has_days_to_come(period: Period | None, calendar: Calendar) -> bool:
    """Today has, and the last 30 days have not."""
    if not period or period == ALL_TIME:
        return False
    return period.last > calendar.today or period.start == calendar.today


def readings_by_tense(request: Request, question: Question, *, is_past: bool) -> list[Request]:
    """With no period, "my biggest deal" is likelier open than won, unless it "was"."""
    meant = (question.past, question.undated) if is_past else (question.undated, question.past)
    return [replace(request, question=each) for each in meant if each]


def readings_of(request: Request, question: Question, calendar: Calendar) -> list[Request]:
    """Likeliest first, where the days are clear and what is asked of them is not."""
    period = request.period
    if not period or not period.start <= calendar.today <= period.last:
        return [request]
    if question.due and (period.end - period.start).days <= _WEEK:  # "my pipeline this week"
        return [replace(request, period=None), replace(request, question=_closing(question), count=None)]
    if question.due and (period.end - period.start).days <= _MONTH:
        return [request, replace(request, period=None)]
    if question.past and question.future and calendar.today < period.last < ALL_TIME.last:
        return [request, replace(request, question=question.past), replace(request, question=question.future)]
    return [request]


def _closing(question: Question) -> str:
    """The same question, of the deals that are expected to close."""
    if not isinstance(question, Composed) or question.id == "pipeline_by_stage":
        return "closing"
    return id_of(question.combination.changed(dated=EXPECTED))


def periods_compared(text: str, period: Period | None, calendar: Calendar) -> tuple[Period, Period] | None:
    """The one asked about, which is by default the current one, and the other. None unless they are alike."""
    if text in STEPS_BACK:
        period = period or calendar.read(f"this {STEPS_BACK[text]}")
        before = calendar.before(period, text) if period and period != ALL_TIME else None
        return (period, before) if period and before else None
    other = replace(calendar, near=period.start).read_joined(text) if period else None
    other = other if other and other.start <= calendar.today else calendar.read_joined(text)
    if not other or ALL_TIME in (period, other) or calendar.is_in_doubt(text):
        return None
    shape = calendar.shape(other)
    is_a_week = other == Calendar(other.start).read("this week")
    period = period or calendar.read(
        "this week" if is_a_week else "today" if shape == "day" else f"this {shape}"
    )
    if not period or period == other or calendar.shape(period) != shape:
        return None
    return (
        (period, other) if shape != "range" or period.end - period.start == other.end - other.start else None
    )


def in_its_tense(request: Request, library: Library, calendar: Calendar) -> Question | None:
    """None where the question cannot be asked of its period, as what was won cannot of next month."""
    question, period, today = library[request.question], request.period, calendar.today
    if not period or period == ALL_TIME:
        return question
    is_rolling = calendar.shape(period) == "range" and period != calendar.read("this week")
    is_over = period.last < today or (is_rolling and period.last == today)  # as the last 30 days are
    is_to_come = period.start > today or (is_rolling and period.start == today)
    if other := (question.future if is_to_come else question.past if is_over else None):
        question = library[other]
        return question if {*request.named, "period"} <= question.slots else None
    return None if (question.due and is_over) or (question.looks_back and is_to_come) else question
